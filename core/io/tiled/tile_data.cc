#include "core/io/tiled/tile_data.h"

#include <absl/strings/escaping.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/io/bad_input.h"
#include "core/io/map_limits.h"
#include "core/io/tiled/document.h"
#include "core/io/words.h"

namespace tusk::internal::io::tiled {
namespace {

using Gids = std::vector<std::uint32_t>;

// JSON says on the layer what XML says on its <data>.
const Node& Header(const Node& layer) {
  const Node* data = layer.Find("data");
  return data != nullptr && data->kind == Node::Kind::kObject ? *data : layer;
}

Chunk ReadChunk(const Node& node, bool placed) {
  constexpr auto kMost = static_cast<std::int64_t>(kMaxCells);
  const auto read = [&](std::string_view name, std::int64_t least) {
    return static_cast<int>(Whole(node, name, least, kMost));
  };
  return {&node, placed ? read("x", -kMost) : 0, placed ? read("y", -kMost) : 0, read("width", 0),
          read("height", 0)};
}

// Some exporters write ids with the top flip bit as negative numbers.
std::uint32_t ToGid(std::optional<double> value, std::size_t index) {
  if (!value || *value != std::floor(*value) || *value < INT32_MIN || *value > UINT32_MAX) {
    Refuse("cell " + std::to_string(index + 1), "not a tile id");
  }
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(*value));
}

Gids FromCsv(std::string_view text) {
  Gids gids;
  for (text = Trimmed(text); !text.empty(); text = Trimmed(text)) {
    gids.push_back(ToGid(TakeNumber(text), gids.size()));
    text = Trimmed(text);
    if (text.starts_with(',')) text.remove_prefix(1);
  }
  return gids;
}

std::string Inflate(std::string_view packed, std::size_t size) {
  std::string bytes(size, '\0');
  z_stream stream{};
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) Refuse("", "zlib could not start");
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(size);
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END) {
    Refuse("", "the compressed cells are damaged, cut short, or more than the layer's size");
  }
  bytes.resize(size - stream.avail_out);
  return bytes;
}

std::string Unzstd(std::string_view packed, std::size_t size) {
  std::string bytes(size, '\0');
  const std::size_t written = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
  if (ZSTD_isError(written) != 0) {
    Refuse("", std::string("the compressed cells are damaged, or more than the layer's size: ") +
                   ZSTD_getErrorName(written));
  }
  bytes.resize(written);
  return bytes;
}

Gids FromBase64(std::string text, const std::string& compression, std::size_t cells) {
  std::erase_if(text, IsSpace);
  std::string bytes;
  if (!absl::Base64Unescape(text, &bytes)) Refuse("", "the cells are not valid base64");
  if (compression == "zlib" || compression == "gzip") {
    bytes = Inflate(bytes, cells * 4);
  } else if (compression == "zstd") {
    bytes = Unzstd(bytes, cells * 4);
  } else if (!compression.empty()) {
    Refuse("", "unknown compression " + Quoted(compression) + "; known: zlib, gzip, zstd");
  }
  if (bytes.size() % 4 != 0) Refuse("", "the cells are cut short");
  Gids gids(bytes.size() / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    gids[i / 4] |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << (i % 4 * 8);
  }
  return gids;
}

Gids FromList(const Node& data) {
  Gids gids;
  for (const double value : data.numbers) gids.push_back(ToGid(value, gids.size()));
  if (data.kind == Node::Kind::kArray && !data.children.empty()) {
    Refuse("", "the cells must all be numbers");
  }
  for (const Node* tile : Items(data, "tiles", "tile")) {
    gids.push_back(ToGid(tile->Number("gid").value_or(0), gids.size()));
  }
  return gids;
}

}  // namespace

std::vector<Chunk> ChunksOf(const Node& layer, bool infinite) {
  std::vector<Chunk> chunks;
  for (const Node* chunk : Items(Header(layer), "chunks", "chunk")) {
    chunks.push_back(ReadChunk(*chunk, true));
  }
  const Node* data = layer.Find("data");
  const bool blank = data == nullptr || (infinite && Trimmed(data->text).empty() &&
                                         data->numbers.empty() && data->Find("tile") == nullptr);
  if (chunks.empty() && !blank) chunks.push_back(ReadChunk(layer, false));
  return chunks;
}

Encoding EncodingOf(const Node& layer) {
  const Node& header = Header(layer);
  return {Lowered(header.Text("encoding")), Lowered(header.Text("compression"))};
}

std::vector<std::uint32_t> Decode(const Chunk& chunk, const Encoding& encoding) {
  const Node* inner = chunk.node->Find("data");
  const Node& data = inner == nullptr ? *chunk.node : *inner;
  const std::size_t cells = static_cast<std::size_t>(chunk.width) * chunk.height;
  Gids gids;
  if (encoding.name.empty() || data.kind == Node::Kind::kArray) {
    gids = FromList(data);
  } else if (encoding.name == "csv") {
    gids = FromCsv(data.text);
  } else if (encoding.name == "base64") {
    gids = FromBase64(data.text, encoding.compression, cells);
  } else {
    Refuse("", "unknown encoding " + Quoted(encoding.name) + "; known: csv, base64");
  }
  if (gids.size() != cells) {
    Refuse("", "found " + Counted(gids.size(), "cell") + " where " + std::to_string(chunk.width) +
                   " by " + std::to_string(chunk.height) + " are expected");
  }
  return gids;
}

}  // namespace tusk::internal::io::tiled
