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
  // Any of them ends a field. With a space, a run counts as one.
  std::string_view separators = ",";
  std::size_t next_line = 1;
  // For lists that people type, and otherwise empty. A row is split by the first of these that
  // gives `width` fields, and a '#' after a separator or space begins a comment.
  std::vector<std::string_view> alternatives{};
  std::size_t width = 0;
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
  // A kList may also be typed by hand: spaces can separate its fields, and with no header the
  // columns come in order.
  enum Form : bool { kTable, kList };

  CsvTable(std::string_view text, std::vector<CsvColumn> columns, Form form = kTable);

  bool Next();
  const CsvRows& row() const { return rows_; }

  bool Has(std::size_t column) const { return columns_[column].field < headings_.size(); }
  // How many lines above a list with no header were skipped as its title.
  std::size_t title_lines() const { return title_lines_; }
  // The file's other headings, quoted.
  std::vector<std::string> Unused() const;

  // Both refuse an empty cell if it is `needed`.
  std::string_view Text(std::size_t column, bool needed) const;
  std::optional<double> Number(std::size_t column, bool needed) const;
  // A cell of the current row as a number, with the file's decimal mark, or nothing.
  std::optional<double> ReadNumber(std::string_view cell) const;

 private:
  void FindHeader(std::string_view text);
  bool FindHeaderOfList(std::string_view text);
  // Whether the current row is text above a list of numbers.
  bool IsTitle() const;
  // Takes the next row as the header, and returns the headings of the required columns that it
  // lacks.
  std::vector<std::string> TryHeader(CsvRows row);
  void FindDecimalMark();

  std::vector<CsvColumn> columns_;
  std::vector<std::string> headings_;
  CsvRows rows_;
  std::size_t title_lines_ = 0;
  char decimal_mark_ = 0;  // 0 if no number in the file settles it.
};

}  // namespace tusk::internal::io
