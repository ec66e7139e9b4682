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

// Many MUDs write a room's number as "#3001", so in a table a '#' alone does not make a comment.
bool IsComment(std::string_view text, std::string_view separators) {
  if (!text.starts_with('#')) return false;
  const std::string_view line = TakeLine(text);
  return line.starts_with("# ") || line.starts_with("##") ||
         line.find_first_of(separators) == line.npos;
}

constexpr std::string_view kPadding = " \t,;";

// Where the comment begins in a plain field of a list, or npos. A spreadsheet's error must not pass
// for a comment, and so lose its row.
std::size_t FindComment(std::string_view field) {
  for (const char* error : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}) {
    if (field.starts_with(error)) return field.npos;
  }
  std::size_t at = field.find('#');
  while (at != field.npos && at > 0 && kPadding.find(field[at - 1]) == field.npos)
    at = field.find('#', at + 1);
  return at;
}

// Reads the next row's fields, by the grammar of RFC 4180, and returns what is wrong with it or "".
// It allows spaces round a quoted field, quotes inside a plain one, and ="007", by which Excel
// keeps leading zeros.
std::string ParseRow(CsvRows& rows) {
  namespace x3 = boost::spirit::x3;
  const bool is_list = rows.width > 0;
  const bool spaced = rows.separators[0] == ' ';
  const auto listed = [&](auto& got) {
    x3::_pass(got) = std::ranges::count(rows.separators, x3::_attr(got)) > 0;
  };
  const auto separator = x3::omit[x3::char_[listed]];
  const auto opening = *x3::lit(' ') >> -x3::lit('=') >> '"';
  const auto closing = x3::raw[*(~x3::char_('"') | "\"\"")] >> '"' >> *(x3::lit(' ') - separator);
  const auto plain = x3::raw[*(~x3::char_('\n') - separator)];
  const char* at = rows.rest.data();
  const char* const end = at + rows.rest.size();
  rows.fields.clear();
  do {
    boost::iterator_range<const char*> range;
    const bool quoted = x3::parse(at, end, opening);
    if (quoted ? !x3::parse(at, end, closing, range) : !x3::parse(at, end, plain, range))
      return "a quote is never closed";
    std::string_view field(range.begin(), range.end());
    if (quoted && is_list)
      x3::parse(at, end, *(x3::char_(" \t,;") - separator) >> -('#' >> *~x3::char_('\n')));
    if (quoted && !x3::parse(at, end, &(separator | '\n' | x3::eoi)))
      return "text follows the closing quote of " + Quoted(field);
    if (quoted) rows.next_line += std::ranges::count(field, '\n');
    if (is_list && !quoted) {
      if (FindComment(field) != field.npos) at = std::find(at, end, '\n');
      field = field.substr(0, FindComment(field));
      field.remove_prefix(std::min(field.find_first_not_of(kPadding), field.size()));
      field = field.substr(0, field.find_last_not_of(kPadding) + 1);
    }
    if (rows.fields.size() == 16384) return "more than 16384 columns";
    if (quoted || !spaced || !field.empty()) rows.fields.emplace_back(Bare(field));
    if (quoted) absl::StrReplaceAll({{"\"\"", "\""}}, &rows.fields.back());
  } while (x3::parse(at, end, separator));
  rows.rest = {at == end ? at : at + 1, end};
  return "";
}

// Leaves too few fields if no way of splitting gives enough.
void ParseListRow(CsvRows& rows) {
  const std::string_view start = rows.rest;
  for (const std::string_view separators : rows.alternatives) {
    rows.separators = separators;
    rows.rest = start;
    // A fault in the further columns does not matter, since they are ignored.
    const bool faulty = !ParseRow(rows).empty();
    if (faulty) TakeLine(rows.rest = start);
    if (faulty && rows.fields.empty()) rows.fields.emplace_back("\"");
    while (!rows.fields.empty() && rows.fields.back().empty()) rows.fields.pop_back();
    rows.next_line = rows.line + std::count(start.data(), rows.rest.data(), '\n');
    if (rows.fields.size() >= rows.width) return;
  }
  // A spreadsheet that has the whole line in one cell saves it in quotes.
  if (rows.fields.size() != 1 || rows.fields[0].find('"') != start.npos || !start.starts_with('"'))
    return;
  CsvRows cell{rows.fields[0], "", 1, rows.alternatives, rows.width};
  ParseListRow(cell);
  rows.fields = std::move(cell.fields);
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

std::string_view CellOf(const CsvRows& row, const CsvColumn& column) {
  return column.field < row.fields.size() ? row.fields[column.field] : std::string_view();
}

}  // namespace

bool CsvRows::Next() {
  fields.clear();
  while (fields.empty() && !rest.empty()) {
    line = next_line++;
    if (width > 0) {
      ParseListRow(*this);
    } else if (IsComment(rest, separators)) {
      TakeLine(rest);
    } else if (const std::string fault = ParseRow(*this); !fault.empty()) {
      Refuse(place(), fault);
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
  }
  return !fields.empty();
}

CsvTable::CsvTable(std::string_view text, std::vector<CsvColumn> columns, Form form)
    : columns_(std::move(columns)) {
  if (form == kTable) {
    FindHeader(text);
  } else if (!FindHeaderOfList(text)) {
    for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].field = i;
    const CsvRows top = rows_;
    CsvRows start = top;
    for (; title_lines_ < kMostTitleLines && rows_.Next() && IsTitle(); ++title_lines_)
      start = rows_;
    if (rows_.fields.empty()) title_lines_ = 0;  // With nothing under them, they were no title.
    rows_ = title_lines_ == 0 ? top : start;
  }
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
  // Or else a row that lacks a number would be split at its decimal commas.
  if (decimal_mark_ == ',') std::erase(rows_.alternatives, " \t,");
}

void CsvTable::FindHeader(std::string_view text) {
  // If no line will do, the message is about the one that lacks the fewest columns, then the
  // widest.
  std::string refusal = "the file is empty";
  std::pair<std::ptrdiff_t, std::size_t> best_score(-std::ssize(columns_) - 1, 0);
  for (std::size_t number = 1; number <= kMostTitleLines && !text.empty(); ++number) {
    const std::string_view line = TakeLine(text);
    for (const std::string_view separator : {",", ";", "\t", "|"}) {
      const std::vector<std::string> missing =
          TryHeader({line.substr(line.starts_with("# ") ? 2 : 0), separator});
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

// Leaves `rows_` under the header, or else at the top.
bool CsvTable::FindHeaderOfList(std::string_view text) {
  // Names may hold spaces, and numbers commas, so each kind tries those last.
  std::vector<std::string_view> ways = {";", "\t", "|", " \t", ",", " \t,"};
  if (std::ranges::count(columns_, CsvColumn::kNumber, &CsvColumn::kind) == 0)
    std::swap(ways[3], ways[4]);
  std::size_t first = 1;
  if (std::string_view rest = text; SameWord(text.substr(0, 4), "sep=")) {  // Excel's hint.
    const std::string_view hint = TakeLine(rest).substr(4, 1);
    if (!hint.empty()) ways.insert(ways.begin(), hint);
    text = rest;
    ++first;
  }
  rows_ = {text, "", first, ways, columns_.size()};
  // A title such as "Trips from here to there" could pass for a header, so take the narrowest.
  CsvRows best;
  for (std::size_t number = first; number <= kMostTitleLines && !text.empty(); ++number) {
    const std::string_view line = TakeLine(text);
    for (const std::string_view way : ways) {
      const CsvRows row{line, way, number, {way}, 1};
      if (!TryHeader(row).empty() || (best.width > 0 && headings_.size() >= best.fields.size()))
        continue;
      best = row;
      best.fields = headings_;
      rows_.rest = text;
    }
    // Once numbers begin, no header can follow.
    CsvRows row{line, "", number, ways, columns_.size()};
    const auto is_number = [](const std::string& field) { return ToNumber(field).has_value(); };
    if (row.Next() && row.fields.size() >= row.width && std::ranges::all_of(row.fields, is_number))
      break;
  }
  TryHeader(best);
  if (best.width == 0) return false;
  rows_.next_line = best.next_line + 1;
  rows_.alternatives.insert(rows_.alternatives.begin(), best.separators);
  rows_.width = std::ranges::max(columns_, {}, &CsvColumn::field).field + 1;
  return true;
}

bool CsvTable::IsTitle() const {
  int wanted = 0;
  int found = 0;
  for (const CsvColumn& column : columns_) {
    const std::string_view cell = CellOf(rows_, column);
    wanted += column.kind == CsvColumn::kNumber ? 1 : 0;
    found += !cell.empty() && std::string_view("+-.#0123456789").find(cell[0]) != cell.npos ? 1 : 0;
  }
  return found * 2 < wanted;
}

std::vector<std::string> CsvTable::TryHeader(CsvRows row) {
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
      if (column.kind == CsvColumn::kNumber && !rows.separators.starts_with(' '))
        decimal_mark_ = DecimalMarkShownBy(CellOf(rows, column));
      if (decimal_mark_ != 0) return;
    }
  }
}

bool CsvTable::Next() {
  do {
    if (!rows_.Next()) return false;
  } while (rows_.fields == headings_);  // Files that were joined end to end repeat their header.
  if (rows_.width == 0 && rows_.fields.size() > headings_.size()) {
    Refuse(rows_.place(), Counted(rows_.fields.size(), "column") + " under a header of " +
                              std::to_string(headings_.size()) + "; a value with " +
                              Quoted(rows_.separators) + " in it needs quotes");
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
  // Where spaces separate the fields, 1,5 may be a point's x and y.
  if (rows_.separators.starts_with(' ')) return ToNumber(cell);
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
  if (mark == 0 && number.find(',') != std::string::npos && rows_.separators != ";")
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
