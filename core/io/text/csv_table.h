// A CSV table as people save one: any common separator, decimal commas, a title above the header.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::internal::io {

// Splits text, as DecodeText leaves it, into rows of trimmed and unquoted fields.
struct CsvRows {
  // Moves to the next row that is neither blank nor a comment. Returns false at the end.
  bool Next();
  std::string place() const { return "line " + std::to_string(line); }

  std::string_view rest{};
  char separator = ',';
  std::size_t next_line = 1;
  std::size_t line = 0;               // Where the row begins.
  std::vector<std::string> fields{};  // Without the empty ones at the end.
};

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
  std::size_t field = std::string::npos;  // Its place in the header, once found.
};

// Finds the header that has `columns`, then reads the rows under it. Calls name a column by its
// index in `columns`.
class CsvTable {
 public:
  CsvTable(std::string_view text, std::vector<CsvColumn> columns);

  bool Next();
  const CsvRows& row() const { return rows_; }

  bool Has(std::size_t column) const { return columns_[column].field < headings_.size(); }
  // The file's other headings, quoted.
  std::vector<std::string> Unused() const;

  // Both refuse an empty cell if it is `needed`.
  std::string_view Text(std::size_t column, bool needed) const;
  std::optional<double> Number(std::size_t column, bool needed) const;

 private:
  void FindHeader(std::string_view text);
  // Takes `line` as the header, and returns the headings of the required columns that it lacks.
  std::vector<std::string> TryHeader(std::string_view line, char separator);
  void FindDecimalMark();
  std::optional<double> ReadNumber(std::string_view cell) const;

  std::vector<CsvColumn> columns_;
  std::vector<std::string> headings_;
  CsvRows rows_;
  char decimal_mark_ = 0;  // 0 if no number in the file settles it.
};

}  // namespace tusk::internal::io
