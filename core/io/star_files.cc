// Catalogs, from CSV and from packed files.
#include <array>
#include <cstdint>
#include <fstream>
#include <memory>
#include <system_error>
#include <utility>

#include "core/base/utf8.h"
#include "core/io/bad_input.h"
#include "core/io/csv_table.h"
#include "core/io/mapped_file.h"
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
      on_progress("reading stars",
                  1 - static_cast<double>(table.bytes_left()) / static_cast<double>(text.size()));
    }
    star.id = table.Text(kId, true);
    star.position = {*table.Number(kX, true), *table.Number(kY, true), *table.Number(kZ, true)};
    star.name = table.Text(kName, false);
    if (const Result<> added = stars.Add(star); !added)
      Refuse(table.place(), added.error().message);
  }
  return stars;
}

Result<StarCatalog> Named(std::string_view name, Result<StarCatalog> catalog) {
  if (catalog) return catalog;
  return Error{std::string(name) + ": " + catalog.error().message};
}

Result<StarCatalog> FromCsv(Result<std::string> text, std::string_view name,
                            const StarColumns& columns, const OnProgress& on_progress) {
  if (!text) return text.error();
  Result<Result<StarCatalog>> built = ToResult([&] {
    StarList stars = ReadRows(*text, columns, on_progress);
    std::string().swap(*text);  // Building needs the memory.
    return StarCatalog::Build(std::move(stars), on_progress);
  });
  return Named(name, built ? *std::move(built) : built.error());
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
  const Result<internal::io::MappedFile> file = internal::io::MapFile(path);
  return internal::io::Named(
      name, file ? StarCatalog::FromPacked(file->bytes, file->owner) : file.error());
}

Result<StarCatalog> ParseStars(std::string_view bytes, std::string_view name,
                               const StarColumns& columns) {
  if (!internal::LooksPacked(std::as_bytes(std::span(bytes)))) {
    return internal::io::FromCsv(DecodeText(std::string(bytes), name), name, columns, {});
  }
  const auto copy = std::make_shared<const internal::Words>(internal::WordsOf<char>(bytes));
  return internal::io::Named(
      name, StarCatalog::FromPacked(internal::BytesOf(*copy).first(bytes.size()), copy));
}

Result<> WriteStars(const StarCatalog& catalog, const std::filesystem::path& path) {
  const auto bytes = internal::ItemsOf<char>(catalog.packed());
  return internal::io::WriteWholeFile(path, [bytes](const internal::io::Append& append) {
    append({bytes.data(), bytes.size()});
  });
}

}  // namespace tusk
