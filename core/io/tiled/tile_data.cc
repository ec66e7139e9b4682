#include "core/io/tiled/tile_data.h"

#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <memory>
#include <new>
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

namespace tusk::internal::io::tiled {
namespace {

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
    return static_cast<int>(node.Whole(name, least, kMost));
  };
  return {&node, placed ? read("x", -kMost) : 0, placed ? read("y", -kMost) : 0, read("width", 0),
          read("height", 0)};
}

// Appends an id as four little-endian bytes. Some exporters write those with the top bit as
// negative.
void AppendGid(std::optional<double> value, std::string& bytes) {
  if (!value || *value != std::floor(*value) || *value < INT32_MIN || *value > UINT32_MAX) {
    Refuse("cell " + std::to_string(bytes.size() / 4 + 1), "not a tile id");
  }
  const auto gid = static_cast<std::uint32_t>(static_cast<std::int64_t>(*value));
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(gid >> shift);
}

// The ids in `data` as bytes, which are still compressed if they were saved so.
std::string ToBytes(const Node& data, const std::string& encoding) {
  std::string bytes;
  if (encoding.empty()) {
    for (const double value : data.numbers) AppendGid(value, bytes);
    if (data.kind == Node::Kind::kArray && !data.children.empty())
      Refuse("the cells must all be numbers");
    for (const Node* tile : data.Items("tiles", "tile"))
      AppendGid(tile->Number("gid").value_or(0), bytes);
  } else if (encoding == "csv") {
    for (std::string_view text = Trimmed(data.text); !text.empty(); text = Trimmed(text)) {
      AppendGid(TakeNumber(text), bytes);
      text = Trimmed(text);
      if (text.starts_with(',')) text.remove_prefix(1);
    }
  } else if (encoding == "base64") {
    std::string text = data.text;
    std::erase_if(text, IsSpace);
    if (!absl::Base64Unescape(text, &bytes)) Refuse("the cells are not valid base64");
  } else {
    Refuse("unknown encoding " + Quoted(encoding) + "; known: csv, base64");
  }
  return bytes;
}

[[noreturn]] void RefuseDamaged() {
  Refuse("the compressed cells are damaged, cut short, or more than the layer's size");
}

// Writes the next bytes of a stream into a buffer, and returns how many: all, unless the stream
// ends.
using ByteSource = std::function<std::size_t(void* out, std::size_t size)>;

ByteSource Inflater(std::string_view packed) {
  const std::shared_ptr<z_stream> stream(new z_stream{}, [](z_stream* ended) {
    inflateEnd(ended);
    delete ended;
  });
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  if (inflateInit2(stream.get(), kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  stream->next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream->avail_in = static_cast<uInt>(packed.size());
  return [stream](void* out, std::size_t size) {
    stream->next_out = static_cast<Bytef*>(out);
    stream->avail_out = static_cast<uInt>(size);
    const int status = inflate(stream.get(), Z_NO_FLUSH);
    if (status != Z_STREAM_END && (status != Z_OK || stream->avail_out > 0)) RefuseDamaged();
    return size - stream->avail_out;
  };
}

ByteSource ZstdDecoder(std::string_view packed) {
  const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (context == nullptr) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, 28);  // As large as any layer.
  return [context, in = ZSTD_inBuffer{packed.data(), packed.size(), 0}, pending = std::size_t{0}](
             void* to, std::size_t size) mutable {
    ZSTD_outBuffer out{to, size, 0};
    while (out.pos < size && (in.pos < in.size || pending != 0)) {
      const std::size_t before = in.pos + out.pos;
      pending = ZSTD_decompressStream(context.get(), &out, &in);
      if (ZSTD_isError(pending) != 0 || (pending != 0 && in.pos + out.pos == before))
        RefuseDamaged();
    }
    return out.pos;
  };
}

ByteSource Unpacker(std::string_view packed, const std::string& compression) {
  if (compression == "zlib" || compression == "gzip") return Inflater(packed);
  if (compression == "zstd") return ZstdDecoder(packed);
  if (!compression.empty())
    Refuse("unknown compression " + Quoted(compression) + "; known: zlib, gzip, zstd");
  return [packed](void* out, std::size_t size) mutable {
    size = packed.copy(static_cast<char*>(out), size);
    packed.remove_prefix(size);
    return size;
  };
}

// The chunks of an infinite map's layer, or the whole layer as one.
std::vector<Chunk> ChunksOf(const Node& layer, bool infinite) {
  std::vector<Chunk> chunks;
  for (const Node* chunk : Header(layer).Items("chunks", "chunk")) {
    chunks.push_back(ReadChunk(*chunk, true));
  }
  const Node* data = layer.Find("data");
  const bool blank = data == nullptr || (infinite && Trimmed(data->text).empty() &&
                                         data->numbers.empty() && data->Find("tile") == nullptr);
  if (chunks.empty() && !blank) chunks.push_back(ReadChunk(layer, false));
  return chunks;
}

void Decode(const Chunk& chunk, const Node& header, Grid& band,
            const std::function<void()>& visit) {
  constexpr int kRows = 16;  // As many as a Grid merges at once.
  const Node* inner = chunk.node->Find("data");
  const Node& data = inner == nullptr ? *chunk.node : *inner;
  const std::string encoding =
      data.kind == Node::Kind::kArray ? "" : Lowered(header.Text("encoding"));
  const std::string compression = encoding == "base64" ? Lowered(header.Text("compression")) : "";
  const std::string bytes = ToBytes(data, encoding);
  const ByteSource read = Unpacker(bytes, compression);
  const auto refuse_size = [&](std::size_t found) {
    Refuse("found " + Counted(found / 4, "cell") + " where " + std::to_string(chunk.width) +
           " by " + std::to_string(chunk.height) + " are expected");
  };
  std::size_t done = 0;
  band.first_x = chunk.x;
  band.width = chunk.width;
  for (int row = 0; row < chunk.height && chunk.width > 0; row += kRows) {
    band.first_y = chunk.y + row;
    band.height = std::min(kRows, chunk.height - row);
    band.values.resize(static_cast<std::size_t>(band.width) * band.height);
    const std::size_t size = read(band.values.data(), band.values.size() * 4);
    done += size;
    if (size < band.values.size() * 4) refuse_size(done);
    for (std::uint32_t& gid : band.values) boost::endian::little_to_native_inplace(gid);
    visit();
  }
  if (char extra = 0; read(&extra, 1) > 0)
    compression.empty() ? refuse_size(bytes.size() + 3) : RefuseDamaged();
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

void ForEachBand(const Node& layer, bool infinite, Grid& band, const std::function<void()>& visit) {
  for (const Chunk& chunk : ChunksOf(layer, infinite)) Decode(chunk, Header(layer), band, visit);
}

}  // namespace tusk::internal::io::tiled
