// Splits CSV text into rows of fields.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::internal::io {

// The text is as DecodeText leaves it. Fields are trimmed and unquoted.
class CsvRows {
 public:
  CsvRows(std::string_view text, char separator, std::size_t first_line = 1)
      : rest_(text), separator_(separator), next_line_(first_line) {}

  // Moves to the next row that is neither blank nor a comment. Refuses a quote that is left open.
  bool Next();

  // Without the empty ones at the end. They last until the next row.
  const std::vector<std::string_view>& fields() const { return fields_; }
  // Where the row begins.
  std::size_t line() const { return line_; }
  std::string place() const { return "line " + std::to_string(line_); }
  std::size_t bytes_left() const { return rest_.size(); }

 private:
  void ReadRow();
  std::string_view TakeField();
  std::string_view TakeQuoted();

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 0;
  std::size_t next_line_;
  std::vector<std::string_view> fields_;
  std::deque<std::string> unquoted_;
};

}  // namespace tusk::internal::io
