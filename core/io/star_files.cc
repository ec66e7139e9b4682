// Catalogs, from CSV and from packed files.
#include <algorithm>
#include <array>
#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <boost/version.hpp>
#include <cstdint>
#include <fstream>
#include <memory>
#include <system_error>
#include <utility>

#include "core/base/read_bytes.h"
#include "core/base/utf8.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/csv_table.h"
#include "core/io/whole_file.h"
#include "core/stars/packed_file.h"
#include "tusk/graph_files.h"
#include "tusk/text_file.h"

namespace tusk {
namespace internal::io {
namespace {

// Room for tens of millions of rows, where the address space allows.
constexpr std::size_t kMostCsvBytes = std::size_t{sizeof(std::size_t) > 4 ? 4096 : 512} << 20U;

StarList ReadRows(std::string_view text, const StarColumns& columns,
                  const OnProgress& on_progress) {
  enum : std::uint8_t { kId, kX, kY, kZ, kName };
  CsvTable table(text, {{columns.id, "id", true},
                        {columns.x, "x", true, CsvColumn::kNumber},
                        {columns.y, "y", true, CsvColumn::kNumber},
                        {columns.z, "z", true, CsvColumn::kNumber},
                        {columns.name, "name", false}});
  StarList stars;
  for (Star star; table.Next();) {
    if (on_progress && stars.size() % 65536 == 0) {
      on_progress("reading stars", 1 - static_cast<double>(table.row().rest.size()) /
                                           static_cast<double>(text.size()));
    }
    star.id = table.Text(kId, true);
    star.position = {*table.Number(kX, true), *table.Number(kY, true), *table.Number(kZ, true)};
    star.name = table.Text(kName, false);
    if (const Result<> added = stars.Add(star); !added)
      Refuse(table.row().place(), added.error().message);
  }
  return stars;
}

Result<StarCatalog> FromCsv(Result<std::string> text, std::string_view name,
                            const StarColumns& columns, const OnProgress& on_progress) {
  if (!text) return text.error();
  return ToResult(name, [&] {
    StarList stars = ReadRows(*text, columns, on_progress);
    std::string().swap(*text);  // Frees the text, since building needs the memory.
    return OrRefuse(StarCatalog::Build(std::move(stars), on_progress));
  });
}

StarCatalog CopyPacked(std::string_view bytes) {
  const auto copy = std::make_shared<const Words>(WordsOf<char>(bytes));
  return OrRefuse(StarCatalog::FromPacked(BytesOf(*copy).first(bytes.size()), copy));
}

[[maybe_unused]] StarCatalog CopyPackedFile(const std::filesystem::path& path) {
  return CopyPacked(
      OrRefuse(ReadBytes(path, kMostCsvBytes, [](std::string_view) { return true; })));
}

StarCatalog MapPackedFile(const std::filesystem::path& path) try {
#ifdef __EMSCRIPTEN__  // It has no shared memory, which Boost would link with.
  return CopyPackedFile(path);
#else
  namespace ipc = boost::interprocess;
#if BOOST_VERSION >= 107600
  const ipc::file_mapping file(path.c_str(), ipc::read_only);
#else
#ifdef _WIN32
  // This Boost has no wide names, and the narrow ones are in the game's code page.
  const std::string name = ToUtf8(path);
  if (std::ranges::any_of(name, [](unsigned char byte) { return byte > 0x7F; }))
    return CopyPackedFile(path);
#endif
  const ipc::file_mapping file(path.string().c_str(), ipc::read_only);
#endif
  const auto region = std::make_shared<const ipc::mapped_region>(file, ipc::read_only);
  return OrRefuse(StarCatalog::FromPacked(
      {static_cast<const std::byte*>(region->get_address()), region->get_size()}, region));
#endif
} catch (const boost::interprocess::interprocess_exception& failure) {
  Refuse("cannot be mapped into memory", failure.what());
}

bool IsPackedFile(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  std::array<char, 8> start{};
  std::ifstream file(path, std::ios::binary);
  file.read(start.data(), start.size());
  return LooksPacked(std::as_bytes(std::span(start).first(file.gcount())));
}

}  // namespace
}  // namespace internal::io

Result<StarCatalog> ReadStars(const std::filesystem::path& path, const StarColumns& columns,
                              const OnProgress& on_progress) {
  const std::string name = internal::ToUtf8(path);
  if (!internal::io::IsPackedFile(path)) {
    return internal::io::FromCsv(ReadTextFile(path, internal::io::kMostCsvBytes), name, columns,
                                 on_progress);
  }
  return internal::io::ToResult(name, [&] { return internal::io::MapPackedFile(path); });
}

Result<StarCatalog> ParseStars(std::string_view bytes, std::string_view name,
                               const StarColumns& columns) {
  if (!internal::LooksPacked(std::as_bytes(std::span(bytes)))) {
    return internal::io::FromCsv(DecodeText(std::string(bytes), name), name, columns, {});
  }
  return internal::io::ToResult(name, [&] { return internal::io::CopyPacked(bytes); });
}

Result<> WriteStars(const StarCatalog& catalog, const std::filesystem::path& path) {
  const auto bytes = internal::ItemsOf<char>(catalog.packed());
  return internal::io::WriteWholeFile(path, [bytes](const internal::io::Append& append) {
    append({bytes.data(), bytes.size()});
  });
}

}  // namespace tusk
