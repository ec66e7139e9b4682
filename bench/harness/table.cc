#include "bench/harness/table.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

namespace tusk::bench {
namespace {

// In characters rather than bytes.
std::size_t WidthOf(const std::string& cell) {
  return static_cast<std::size_t>(std::count_if(
      cell.begin(), cell.end(), [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; }));
}

std::string WithUnit(double value, const std::string& text, const char* unit) {
  return std::isnan(value) ? text : text + unit;
}

}  // namespace

void Table::Add(std::vector<std::string> row) {
  row.resize(rows_[0].size());
  rows_.push_back(std::move(row));
}

std::string Table::Text() const {
  std::vector<std::string> lines(rows_.size(), "|");
  std::string rule = "|";
  for (std::size_t column = 0; column < rows_[0].size(); ++column) {
    std::size_t width = 1;
    for (const auto& row : rows_) width = std::max(width, WidthOf(row[column]));
    const auto first = std::find_if(rows_.begin() + 1, rows_.end(),
                                    [column](const auto& row) { return !row[column].empty(); });
    const bool left =
        first == rows_.end() || std::isalpha(static_cast<unsigned char>((*first)[column][0])) != 0;
    rule += std::string(width + 1, '-') + (left ? "-|" : ":|");
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const std::string& cell = rows_[i][column];
      const std::string padding(width - WidthOf(cell), ' ');
      lines[i].append(" ").append(left ? cell + padding : padding + cell).append(" |");
    }
  }
  lines.insert(lines.begin() + 1, rule);
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

void Table::Print(std::string_view caption) const {
  std::cout << caption << "\n\n" << Text() << std::endl;
}

std::string Fixed(double value, int decimals) {
  if (std::isnan(value)) return "-";
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string Figure(double value) {
  const double size = std::abs(value);
  if (size == 0 || !std::isfinite(size)) return Fixed(value, 0);
  return Fixed(value, std::clamp(2 - static_cast<int>(std::floor(std::log10(size))), 0, 6));
}

std::string Times(double ratio) { return WithUnit(ratio, Fixed(ratio, 2), "x"); }

std::string Percent(double share) { return WithUnit(share, Fixed(100 * share, 1), "%"); }

std::string Mebibytes(double bytes) { return Figure(bytes / (1U << 20U)); }

std::string Hash(std::uint64_t hash) {
  std::ostringstream text;
  text << "0x" << std::hex << std::setfill('0') << std::setw(8) << (hash >> 32U);
  return text.str();
}

}  // namespace tusk::bench
