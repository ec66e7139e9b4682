#include "core/io/csv_table.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "absl/strings/str_replace.h"
#include "core/io/bad_input.h"
#include "core/io/words.h"

namespace tusk::internal::io {
namespace {

constexpr std::size_t kMostTitleLines = 200;
constexpr std::size_t kRowsToFindDecimalMark = 2000;

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// Letter case, a leading '#' and a unit in brackets make no difference: "X (ly)" is "x".
bool IsHeading(std::string_view found, std::string_view wanted) {
  if (SameWord(found, wanted)) return true;
  if (found.starts_with('#')) found.remove_prefix(1);
  if (found.ends_with(')') || found.ends_with(']'))
    found = found.substr(0, found.find_first_of("(["));
  return SameWord(Trimmed(found), wanted);
}

// Whether `mark` could part the thousands in `number`, as in -1,234,567.5.
bool CouldPartThousands(std::string_view number, char mark) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::string_view whole = number.substr(0, number.find(mark == ',' ? '.' : ','));
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : !IsDigit(whole[i])) return false;
  }
  return number.find(mark, whole.size()) == std::string_view::npos;
}

// '.' or ',' if `number` can be read only one way, or else 0.
char DecimalMarkShownBy(std::string_view number) {
  const std::size_t last = number.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  return CouldPartThousands(number, number[last]) ? '\0' : number[last];
}

std::string Listed(const std::vector<std::string>& headings) {
  constexpr std::size_t kMostListed = 40;
  std::vector<std::string> quoted;
  for (std::size_t i = 0; i < std::min(headings.size(), kMostListed); ++i) {
    quoted.push_back(Quoted(headings[i]));
  }
  return Joined(quoted);
}

}  // namespace

CsvTable::CsvTable(std::string_view text, std::vector<CsvColumn> columns)
    : columns_(std::move(columns)) {
  FindHeader(text);
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const std::string& heading = columns_[column].heading;
    const auto is_alike = [&](const std::string& other) { return IsHeading(other, heading); };
    if (std::count(headings_.begin(), headings_.end(), heading) != 1 &&
        std::count_if(headings_.begin(), headings_.end(), is_alike) > 1) {
      Refuse("", "the header has more than one column " + Quoted(heading));
    }
  }
  FindDecimalMark();
}

void CsvTable::FindHeader(std::string_view text) {
  const auto required = static_cast<std::size_t>(
      std::count_if(columns_.begin(), columns_.end(), [](auto& c) { return c.required; }));
  // The likeliest header, for the message: the most columns that fit, then the most columns.
  std::pair<std::size_t, std::size_t> best_score;
  std::pair<std::string_view, char> best;
  for (std::size_t number = 1; number <= kMostTitleLines && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    for (const char separator : {',', ';', '\t', '|'}) {
      const std::size_t matches = TryHeader(line, separator);
      if (matches == required) {
        separator_ = separator;
        rows_ = CsvRows(text, separator, number + 1);
        return;
      }
      if (const std::pair score(matches, headings_.size()); score > best_score) {
        best_score = score;
        best = {line, separator};
      }
    }
  }
  if (best.first.empty()) Refuse("", "the file is empty");
  RefuseHeader(best.first, best.second);
}

std::size_t CsvTable::TryHeader(std::string_view line, char separator) {
  headings_.clear();
  try {
    CsvRows row(line.substr(line.starts_with("# ") ? 2 : 0), separator);
    if (row.Next()) headings_.assign(row.fields().begin(), row.fields().end());
  } catch (const BadInput&) {
    headings_.clear();  // A title may hold any quotes.
  }
  fields_.clear();
  std::size_t matches = 0;
  for (const CsvColumn& column : columns_) {
    auto at = std::find(headings_.begin(), headings_.end(), column.heading);
    if (at == headings_.end()) {
      at = std::find_if(headings_.begin(), at,
                        [&](auto& h) { return IsHeading(h, column.heading); });
    }
    fields_.push_back(at == headings_.end() ? kAbsent : at - headings_.begin());
    if (at != headings_.end() && column.required) ++matches;
  }
  return matches;
}

void CsvTable::RefuseHeader(std::string_view line, char separator) {
  TryHeader(line, separator);
  std::vector<std::string> missing;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (columns_[column].required && !Has(column)) missing.push_back(columns_[column].heading);
  }
  Refuse("", "the header has no column " + Listed(missing) + "; it has " + Listed(headings_) +
                 (headings_.size() == 1 ? " (part columns with commas, semicolons or tabs)" : ""));
}

void CsvTable::FindDecimalMark() {
  CsvRows rows = rows_;
  for (std::size_t row = 0; row < kRowsToFindDecimalMark && rows.Next(); ++row) {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      if (columns_[column].kind != CsvColumn::kNumber) continue;
      decimal_mark_ = DecimalMarkShownBy(Cell(rows, column));
      if (decimal_mark_ != 0) return;
    }
  }
}

bool CsvTable::Next() {
  // Files that were joined end to end repeat their header.
  const auto is_header = [this] {
    return std::equal(headings_.begin(), headings_.end(), rows_.fields().begin(),
                      rows_.fields().end());
  };
  do {
    if (!rows_.Next()) return false;
  } while (is_header());
  if (rows_.fields().size() > headings_.size()) {
    Refuse(place(), Counted(rows_.fields().size(), "column") + " under a header of " +
                        std::to_string(headings_.size()) + "; a value with " +
                        Quoted({&separator_, 1}) + " in it needs quotes");
  }
  return true;
}

std::vector<std::string> CsvTable::Unused() const {
  std::vector<std::string> unused;
  for (std::size_t field = 0; field < headings_.size(); ++field) {
    if (!headings_[field].empty() && std::count(fields_.begin(), fields_.end(), field) == 0) {
      unused.push_back(Quoted(headings_[field]));
    }
  }
  return unused;
}

std::string_view CsvTable::Cell(const CsvRows& rows, std::size_t column) const {
  return fields_[column] < rows.fields().size() ? rows.fields()[fields_[column]] : "";
}

std::string_view CsvTable::Text(std::size_t column, bool needed) const {
  const std::string_view cell = Cell(rows_, column);
  if (needed && cell.empty()) Refuse(place(), "no value for " + Quoted(columns_[column].heading));
  return cell;
}

std::optional<double> CsvTable::Number(std::size_t column, bool needed) const {
  const std::string_view cell = Text(column, needed);
  if (cell.empty()) return std::nullopt;
  if (const std::optional<double> number = ReadNumber(cell)) return number;
  std::string cause = Quoted(columns_[column].heading) + " is " + Quoted(cell) + ", not a number";
  if (decimal_mark_ == ',' && cell.find('.') != std::string_view::npos) {
    cause += " with a decimal comma, as the others are";
  } else if (decimal_mark_ != ',' && cell.find(',') != std::string_view::npos) {
    cause += " with a decimal point and no doubt about its comma";
  }
  Refuse(place(), cause);
}

std::optional<double> CsvTable::ReadNumber(std::string_view cell) const {
  // Costs are mostly small whole numbers, and those need no thought.
  std::uint32_t whole = 0;
  const char* end = cell.data() + cell.size();
  if (const auto read = std::from_chars(cell.data(), end, whole);
      read.ptr == end && read.ec == std::errc()) {
    return whole;
  }
  if (decimal_mark_ != ',') {
    if (const std::optional<double> number = ToNumber(cell)) return number;
  }
  // A typographic minus, and the spaces or apostrophes that part thousands.
  std::string number = absl::StrReplaceAll(
      absl::string_view(cell.data(), cell.size()),
      {{"\xE2\x88\x92", "-"}, {"\xC2\xA0", " "}, {"\xE2\x80\xAF", " "}, {"'", " "}});
  char mark = decimal_mark_ != 0 ? decimal_mark_ : DecimalMarkShownBy(number);
  // With nothing else to go by, 1,234 is a fraction only where semicolons point to decimal commas.
  if (mark == 0 && number.find(',') != std::string::npos && separator_ != ';') return std::nullopt;
  if (mark == 0) mark = number.find('.') == std::string::npos ? ',' : '.';
  const char thousands = mark == ',' ? '.' : ',';
  std::replace(number.begin(), number.end(), ' ', thousands);
  if (number.find(thousands) != std::string::npos && !CouldPartThousands(number, thousands)) {
    return std::nullopt;
  }
  std::erase(number, thousands);
  std::replace(number.begin(), number.end(), ',', '.');
  return ToNumber(number);
}

}  // namespace tusk::internal::io
