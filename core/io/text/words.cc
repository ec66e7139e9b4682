#include "core/io/text/words.h"

#include <algorithm>
#include <cmath>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/io/text/bad_input.h"

namespace tusk::internal::io {

// Some builds of Abseil have a string_view of their own, hence the conversions.
std::string_view Trimmed(std::string_view text) {
  const auto trimmed = absl::StripAsciiWhitespace({text.data(), text.size()});
  return {trimmed.data(), trimmed.size()};
}

std::string Lowered(std::string_view text) {
  return absl::AsciiStrToLower({text.data(), text.size()});
}

bool SameWord(std::string_view a, std::string_view b) {
  return absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
}

std::vector<std::string> SplitWords(std::string_view text) {
  std::vector<std::string> words;
  for (const auto word : absl::StrSplit(absl::string_view(text.data(), text.size()),
                                        absl::ByAnyChar(", \t\n\v\f\r"), absl::SkipEmpty())) {
    words.emplace_back(word);
    CheckLimit(words.size(), kMaxValues, "words in a string");
  }
  return words;
}

std::string Joined(const std::vector<std::string>& words) { return absl::StrJoin(words, ", "); }

std::string Listed(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    if (quoted.size() == 40) return Joined(quoted) + " and more";
    if (!word.empty() && std::ranges::count(quoted, Quoted(word)) == 0)
      quoted.push_back(Quoted(word));
  }
  return quoted.empty() ? "none" : Joined(quoted);
}

bool IsListed(const std::vector<std::string>& names, std::string_view name) {
  name = Trimmed(name);
  return std::ranges::any_of(
      names, [&](const std::string& each) { return SameWord(Trimmed(each), name); });
}

void CheckNames(const std::vector<std::string>& wanted, const std::vector<std::string>& present,
                const std::string& lacking) {
  for (const std::string& name : wanted) {
    if (!IsListed(present, name)) Refuse(lacking + Quoted(name) + "; there are " + Listed(present));
  }
}

std::string Squashed(std::string_view text) {
  std::string squashed = absl::StrReplaceAll(Lowered(text), {{"\xC2\xA0", ""}});
  std::erase_if(squashed, [](char c) { return IsSpace(c) || c == '-' || c == '_'; });
  return squashed;
}

std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::optional<double> TakeNumber(std::string_view& text) {
  const char* first = text.data() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  double value = 0;
  const absl::from_chars_result read = absl::from_chars(first, text.data() + text.size(), value);
  if (read.ec != std::errc() || !std::isfinite(value)) return std::nullopt;
  text.remove_prefix(read.ptr - text.data());
  return value;
}

std::optional<double> ToNumber(std::string_view text) {
  text = Trimmed(text);
  const std::optional<double> value = TakeNumber(text);
  return text.empty() ? value : std::nullopt;
}

std::optional<bool> ToBool(std::string_view text) {
  bool truth = false;
  text = Trimmed(text);
  const bool initial = text.size() == 1 && !absl::ascii_isdigit(text[0]);  // "n" may be north.
  if (initial || !absl::SimpleAtob({text.data(), text.size()}, &truth)) return std::nullopt;
  return truth;
}

}  // namespace tusk::internal::io
