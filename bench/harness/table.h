// Results as Markdown tables that also line up in a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::bench {

class Table {
 public:
  explicit Table(std::vector<std::string> headings) : rows_{std::move(headings)} {}

  // Cells that are missing at the end are left empty.
  void Add(std::vector<std::string> row);
  // A column is aligned right unless its first cell that is not empty begins with a letter.
  std::string Text() const;
  // To standard output, under a caption.
  void Print(std::string_view caption) const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

// Cells. NaN gives a dash.
std::string Fixed(double value, int decimals);
std::string Figure(double value);  // At least three significant digits.
std::string Times(double ratio);
std::string Percent(double share);
std::string Mebibytes(double bytes);
std::string Hash(std::uint64_t hash);

}  // namespace tusk::bench
