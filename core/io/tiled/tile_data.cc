#include "core/io/tiled/tile_data.h"

#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "core/geometry/vec.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "core/io/tiled/document.h"

namespace tusk::internal::io::tiled {
namespace {

using Gids = std::vector<std::uint32_t>;

// A rectangle of cells, and the node that holds them.
struct Chunk {
  const Node* node;
  int x, y, width, height;
};

// The node with the encoding and the chunks: <data> in XML, and the layer itself in JSON.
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

// Returns how many bytes it wrote, or SIZE_MAX if `packed` is damaged or too much for `out`.
std::size_t Inflate(std::string_view packed, std::span<std::byte> out) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  const bool whole =
      inflateInit2(&stream, kZlibOrGzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return whole ? stream.total_out : SIZE_MAX;
}

Gids FromBase64(std::string text, const std::string& compression, std::size_t cells) {
  std::erase_if(text, IsSpace);
  std::string packed;
  if (!absl::Base64Unescape(text, &packed)) Refuse("the cells are not valid base64");
  // One to spare, since zlib wants a buffer even for no cells.
  Gids gids((compression.empty() ? packed.size() / 4 : cells) + 1);
  const std::span<std::byte> out = std::as_writable_bytes(std::span(gids));
  std::size_t size = packed.size();
  if (compression == "zlib" || compression == "gzip") {
    size = Inflate(packed, out);
  } else if (compression == "zstd") {
    size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  } else if (compression.empty()) {
    std::memcpy(out.data(), packed.data(), size);
  } else {
    Refuse("unknown compression " + Quoted(compression) + "; known: zlib, gzip, zstd");
  }
  // Errors of zstd are huge sizes too.
  if (size > out.size())
    Refuse("the compressed cells are damaged, cut short, or more than the layer's size");
  if (size % 4 != 0) Refuse("the cells are cut short");
  gids.resize(size / 4);
  for (std::uint32_t& gid : gids) boost::endian::little_to_native_inplace(gid);
  return gids;
}

Gids FromList(const Node& data) {
  Gids gids;
  for (const double value : data.numbers) gids.push_back(ToGid(value, gids.size()));
  if (data.kind == Node::Kind::kArray && !data.children.empty()) {
    Refuse("the cells must all be numbers");
  }
  for (const Node* tile : Items(data, "tiles", "tile")) {
    gids.push_back(ToGid(tile->Number("gid").value_or(0), gids.size()));
  }
  return gids;
}

// The chunks of an infinite map's layer, or the whole layer as one.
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

Gids Decode(const Chunk& chunk, const std::string& encoding, const std::string& compression) {
  const Node* inner = chunk.node->Find("data");
  const Node& data = inner == nullptr ? *chunk.node : *inner;
  const std::size_t cells = static_cast<std::size_t>(chunk.width) * chunk.height;
  Gids gids;
  if (encoding.empty() || data.kind == Node::Kind::kArray) {
    gids = FromList(data);
  } else if (encoding == "csv") {
    gids = FromCsv(data.text);
  } else if (encoding == "base64") {
    gids = FromBase64(data.text, compression, cells);
  } else {
    Refuse("unknown encoding " + Quoted(encoding) + "; known: csv, base64");
  }
  if (gids.size() != cells) {
    Refuse("found " + Counted(gids.size(), "cell") + " where " + std::to_string(chunk.width) +
           " by " + std::to_string(chunk.height) + " are expected");
  }
  return gids;
}

}  // namespace

Box CellsOf(const Node& layer, bool infinite) {
  Box cells = kEmptyBox;
  for (const Chunk& chunk : ChunksOf(layer, infinite)) {
    const Point corner{1.0 * chunk.x, 1.0 * chunk.y};
    cells = Union(cells, {corner, corner + Point{1.0 * chunk.width, 1.0 * chunk.height}});
  }
  return cells;
}

void DecodeCells(const Node& layer, bool infinite, Grid& grid, std::size_t& decoded) {
  const std::string encoding = Lowered(Header(layer).Text("encoding"));
  const std::string compression = Lowered(Header(layer).Text("compression"));
  for (const Chunk& chunk : ChunksOf(layer, infinite)) {
    CheckLimit(decoded += static_cast<std::size_t>(chunk.width) * chunk.height, kMaxCells,
               "cells in chunks");
    const Gids gids = Decode(chunk, encoding, compression);
    for (std::ptrdiff_t y = 0; y < chunk.height && chunk.width > 0; ++y) {
      const std::ptrdiff_t row = chunk.y + y - grid.first_y;
      std::copy_n(gids.begin() + y * chunk.width, chunk.width,
                  grid.values.begin() + row * grid.width + (chunk.x - grid.first_x));
    }
  }
}

}  // namespace tusk::internal::io::tiled
