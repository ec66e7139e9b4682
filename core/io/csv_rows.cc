#include "core/io/csv_rows.h"

#include <algorithm>

#include "core/io/bad_input.h"
#include "core/io/words.h"

namespace tusk::internal::io {
namespace {

constexpr std::size_t kMostFields = 16384;

bool IsPlain(char c) { return c > ' ' && c <= '~'; }

// Cells pasted from web pages also bring no-break spaces.
std::string_view Bare(std::string_view field) {
  constexpr std::string_view kNoBreak = "\xC2\xA0";
  // Nearly every field begins and ends with plain ASCII.
  if (field.empty() || (IsPlain(field.front()) && IsPlain(field.back()))) return field;
  for (;;) {
    field = Trimmed(field);
    if (field.starts_with(kNoBreak)) {
      field.remove_prefix(kNoBreak.size());
    } else if (field.ends_with(kNoBreak)) {
      field.remove_suffix(kNoBreak.size());
    } else {
      return field;
    }
  }
}

// "#3001" is how many MUDs write a room's number, so a mark alone makes no comment.
bool IsComment(std::string_view line, char separator) {
  return line.starts_with('#') && (line.size() == 1 || line[1] == ' ' || line[1] == '#' ||
                                   line.find(separator) == line.npos);
}

}  // namespace

bool CsvRows::Next() {
  fields_.clear();
  while (fields_.empty() && !rest_.empty()) {
    line_ = next_line_++;
    if (rest_[0] == '#' && IsComment(rest_.substr(0, rest_.find('\n')), separator_)) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size() - 1) + 1);
    } else {
      ReadRow();
    }
  }
  return !fields_.empty();
}

void CsvRows::ReadRow() {
  if (!unquoted_.empty()) unquoted_.clear();
  for (bool more = true; more;) {
    if (fields_.size() == kMostFields) Refuse(place(), "more than 16384 columns");
    fields_.push_back(Bare(TakeField()));
    more = rest_.starts_with(separator_);
    if (!rest_.empty()) rest_.remove_prefix(1);
  }
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
}

std::string_view CsvRows::TakeField() {
  const std::string_view rest = rest_;
  std::size_t at = 0;
  while (at < rest.size() && rest[at] == ' ') ++at;
  // ="007" is how Excel is told to keep zeros.
  if (at + 1 < rest.size() && rest[at] == '=' && rest[at + 1] == '"') ++at;
  if (at < rest.size() && rest[at] == '"') {
    rest_.remove_prefix(at);
    return TakeQuoted();
  }
  const char separator = separator_;
  while (at < rest.size() && rest[at] != separator && rest[at] != '\n') ++at;
  rest_.remove_prefix(at);
  return rest.substr(0, at);
}

std::string_view CsvRows::TakeQuoted() {
  std::string& field = unquoted_.emplace_back();
  do {
    const std::size_t close = rest_.find('"', 1);
    if (close == std::string_view::npos) Refuse(place(), "a quote is never closed");
    field.append(rest_.substr(1, close));
    rest_.remove_prefix(close + 1);
  } while (rest_.starts_with('"'));
  field.pop_back();
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  if (!rest_.empty() && rest_[0] != separator_ && rest_[0] != '\n') {
    Refuse(place(), "text follows the closing quote of " + Quoted(field));
  }
  next_line_ += std::count(field.begin(), field.end(), '\n');
  return field;
}

}  // namespace tusk::internal::io
