// A CSV table as people save one: any common separator, decimal commas, a title above the header.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/csv_rows.h"

namespace tusk::internal::io {

struct CsvColumn {
  enum Kind : bool { kText, kNumber };

  // `chosen` is the user's own heading, or empty. A column that was chosen is required.
  CsvColumn(const std::string& chosen, const char* usual, bool is_required, Kind of_kind = kText)
      : heading(chosen.empty() ? usual : chosen),
        required(is_required || !chosen.empty()),
        kind(of_kind) {}

  std::string heading;
  bool required;
  Kind kind;
};

// Every call throws BadInput on what it cannot read. Columns are named by their place in `columns`.
class CsvTable {
 public:
  CsvTable(std::string_view text, std::vector<CsvColumn> columns);

  bool Next();
  std::size_t line() const { return rows_.line(); }
  std::string place() const { return rows_.place(); }
  std::size_t bytes_left() const { return rows_.bytes_left(); }

  bool Has(std::size_t column) const { return fields_[column] != kAbsent; }
  // The file's other headings.
  std::vector<std::string> Unused() const;

  // Both refuse an empty cell in a column that is `needed`.
  std::string_view Text(std::size_t column, bool needed) const;
  std::optional<double> Number(std::size_t column, bool needed) const;

 private:
  static constexpr std::size_t kAbsent = static_cast<std::size_t>(-1);

  void FindHeader(std::string_view text);
  // Returns how many required columns `line` has.
  std::size_t TryHeader(std::string_view line, char separator);
  [[noreturn]] void RefuseHeader(std::string_view line, char separator);
  void FindDecimalMark();
  std::string_view Cell(const CsvRows& rows, std::size_t column) const;
  std::optional<double> ReadNumber(std::string_view cell) const;

  std::vector<CsvColumn> columns_;
  std::vector<std::string> headings_;
  std::vector<std::size_t> fields_;  // For each column.
  CsvRows rows_{"", ','};
  char separator_ = ',';
  char decimal_mark_ = 0;  // If the file shows it.
};

}  // namespace tusk::internal::io
