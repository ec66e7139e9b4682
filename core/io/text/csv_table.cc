#include "core/io/text/csv_table.h"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {
namespace {

constexpr std::size_t kMostTitleLines = 200;
constexpr std::size_t kRowsToFindDecimalMark = 2000;

// Trims white space, and the no-break spaces that come with cells pasted from web pages.
std::string_view Bare(std::string_view field) {
  constexpr std::string_view kNoBreak = "\xC2\xA0";
  field = Trimmed(field);
  while (field.starts_with(kNoBreak)) field = Trimmed(field.substr(2));
  while (field.ends_with(kNoBreak)) field = Trimmed(field.substr(0, field.size() - 2));
  return field;
}

// Many MUDs write a room's number as "#3001", so a '#' alone does not make a comment.
bool IsComment(std::string_view text, char separator) {
  if (!text.starts_with('#')) return false;
  const std::string_view line = TakeLine(text);
  return line.starts_with("# ") || line.starts_with("##") || line.find(separator) == line.npos;
}

// Appends the next row's fields, by the grammar of RFC 4180. It also allows spaces round a quoted
// field, quotes inside a plain one, and ="007", by which Excel keeps leading zeros.
void ParseRow(CsvRows& rows) {
  namespace x3 = boost::spirit::x3;
  const auto opening = *x3::lit(' ') >> -x3::lit('=') >> '"';
  const auto content = x3::raw[*(~x3::char_('"') | "\"\"")];
  const auto plain = x3::raw[*(~x3::char_(rows.separator) - '\n')];
  const char* at = rows.rest.data();
  const char* const end = at + rows.rest.size();
  do {
    boost::iterator_range<const char*> field;
    const bool quoted = x3::parse(at, end, opening);
    if (!quoted) {
      x3::parse(at, end, plain, field);
    } else if (!x3::parse(at, end, content >> '"' >> *x3::lit(' '), field)) {
      Refuse(rows.place(), "a quote is never closed");
    }
    if (rows.fields.size() == 16384) Refuse(rows.place(), "more than 16384 columns");
    std::string& text = rows.fields.emplace_back(Bare({field.begin(), field.end()}));
    if (quoted) absl::StrReplaceAll({{"\"\"", "\""}}, &text);
    if (quoted) rows.next_line += std::count(field.begin(), field.end(), '\n');
  } while (x3::parse(at, end, x3::lit(rows.separator)));
  if (!x3::parse(at, end, x3::lit('\n') | x3::eoi)) {
    Refuse(rows.place(), "text follows the closing quote of " + Quoted(rows.fields.back()));
  }
  rows.rest = {at, end};
}

// Letter case, a leading '#' and a unit in brackets make no difference: "X (ly)" is "x".
bool IsHeading(std::string_view found, std::string_view wanted) {
  if (SameWord(found, wanted)) return true;
  if (found.starts_with('#')) found.remove_prefix(1);
  if (found.ends_with(')') || found.ends_with(']'))
    found = found.substr(0, found.find_first_of("(["));
  return SameWord(Trimmed(found), wanted);
}

// Whether `mark` could be the thousands separator of `number`, as the comma is in -1,234,567.5.
bool CouldGroupThousands(std::string_view number, char mark) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::string_view whole = number.substr(0, number.find(mark == ',' ? '.' : ','));
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : !absl::ascii_isdigit(whole[i]))
      return false;
  }
  return number.find(mark, whole.size()) == std::string_view::npos;
}

// The decimal mark of `number`, or 0 if it has none or is ambiguous, as 1,234 is.
char DecimalMarkShownBy(std::string_view number) {
  const std::size_t last = number.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  return CouldGroupThousands(number, number[last]) ? '\0' : number[last];
}

std::string Listed(std::vector<std::string> headings) {
  headings.resize(std::min<std::size_t>(headings.size(), 40));
  for (std::string& heading : headings) heading = Quoted(heading);
  return Joined(headings);
}

std::string_view CellOf(const CsvRows& row, const CsvColumn& column) {
  return column.field < row.fields.size() ? row.fields[column.field] : std::string_view();
}

}  // namespace

bool CsvRows::Next() {
  fields.clear();
  while (fields.empty() && !rest.empty()) {
    line = next_line++;
    IsComment(rest, separator) ? void(TakeLine(rest)) : ParseRow(*this);
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
  }
  return !fields.empty();
}

CsvTable::CsvTable(std::string_view text, std::vector<CsvColumn> columns)
    : columns_(std::move(columns)) {
  FindHeader(text);
  for (const CsvColumn& column : columns_) {
    const auto is_alike = [&](const std::string& other) {
      return IsHeading(other, column.heading);
    };
    if (std::ranges::count(headings_, column.heading) != 1 &&
        std::ranges::count_if(headings_, is_alike) > 1) {
      Refuse("the header has more than one column " + Quoted(column.heading));
    }
  }
  FindDecimalMark();
}

void CsvTable::FindHeader(std::string_view text) {
  // If no line will do, the message is about the one that lacks the fewest columns, then the
  // widest.
  std::string refusal = "the file is empty";
  std::pair<std::ptrdiff_t, std::size_t> best_score(-std::ssize(columns_) - 1, 0);
  for (std::size_t number = 1; number <= kMostTitleLines && !text.empty(); ++number) {
    const std::string_view line = TakeLine(text);
    for (const char separator : {',', ';', '\t', '|'}) {
      const std::vector<std::string> missing = TryHeader(line, separator);
      rows_ = {text, separator, number + 1};
      if (missing.empty()) return;
      const std::pair score(-std::ssize(missing), headings_.size());
      if (headings_.empty() || score <= best_score) continue;
      best_score = score;
      refusal = "the header has no column " + Listed(missing) + "; it has " + Listed(headings_) +
                (headings_.size() == 1 ? " (part columns with commas, semicolons or tabs)" : "");
    }
  }
  Refuse(refusal);
}

std::vector<std::string> CsvTable::TryHeader(std::string_view line, char separator) {
  CsvRows row{line.substr(line.starts_with("# ") ? 2 : 0), separator};
  // A title may hold stray quotes, so a line that does not parse is merely not the header.
  if (!ToResult("", [&] { return row.Next(); })) row.fields.clear();
  headings_ = std::move(row.fields);
  std::vector<std::string> missing;
  for (CsvColumn& column : columns_) {
    auto at = std::ranges::find(headings_, column.heading);
    if (at == headings_.end()) {
      at = std::ranges::find_if(headings_, [&](auto& h) { return IsHeading(h, column.heading); });
    }
    column.field = at - headings_.begin();
    if (at == headings_.end() && column.required) missing.push_back(column.heading);
  }
  return missing;
}

void CsvTable::FindDecimalMark() {
  CsvRows rows = rows_;
  for (std::size_t row = 0; row < kRowsToFindDecimalMark && rows.Next(); ++row) {
    for (const CsvColumn& column : columns_) {
      if (column.kind == CsvColumn::kNumber)
        decimal_mark_ = DecimalMarkShownBy(CellOf(rows, column));
      if (decimal_mark_ != 0) return;
    }
  }
}

bool CsvTable::Next() {
  do {
    if (!rows_.Next()) return false;
  } while (rows_.fields == headings_);  // Files that were joined end to end repeat their header.
  if (rows_.fields.size() > headings_.size()) {
    Refuse(rows_.place(), Counted(rows_.fields.size(), "column") + " under a header of " +
                              std::to_string(headings_.size()) + "; a value with " +
                              Quoted({&rows_.separator, 1}) + " in it needs quotes");
  }
  return true;
}

std::vector<std::string> CsvTable::Unused() const {
  std::vector<std::string> unused;
  for (std::size_t field = 0; field < headings_.size(); ++field) {
    if (!headings_[field].empty() && std::ranges::count(columns_, field, &CsvColumn::field) == 0) {
      unused.push_back(Quoted(headings_[field]));
    }
  }
  return unused;
}

std::string_view CsvTable::Text(std::size_t column, bool needed) const {
  const std::string_view cell = CellOf(rows_, columns_[column]);
  if (needed && cell.empty())
    Refuse(rows_.place(), "no value for " + Quoted(columns_[column].heading));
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
  Refuse(rows_.place(), cause);
}

std::optional<double> CsvTable::ReadNumber(std::string_view cell) const {
  if (decimal_mark_ != ',' || cell.find('.') == cell.npos) {
    if (const std::optional<double> number = ToNumber(cell)) return number;
  }
  // Replaces a typographic minus, and the spaces or apostrophes that group thousands.
  std::string number = absl::StrReplaceAll(
      absl::string_view(cell.data(), cell.size()),
      {{"\xE2\x88\x92", "-"}, {"\xC2\xA0", " "}, {"\xE2\x80\xAF", " "}, {"'", " "}});
  char mark = decimal_mark_ != 0 ? decimal_mark_ : DecimalMarkShownBy(number);
  // An ambiguous 1,234 is read as a fraction only in a file with semicolons, which implies decimal
  // commas.
  if (mark == 0 && number.find(',') != std::string::npos && rows_.separator != ';')
    return std::nullopt;
  if (mark == 0) mark = number.find('.') == std::string::npos ? ',' : '.';
  const char thousands = mark == ',' ? '.' : ',';
  std::replace(number.begin(), number.end(), ' ', thousands);
  if (number.find(thousands) != std::string::npos && !CouldGroupThousands(number, thousands)) {
    return std::nullopt;
  }
  std::erase(number, thousands);
  std::replace(number.begin(), number.end(), ',', '.');
  return ToNumber(number);
}

}  // namespace tusk::internal::io
