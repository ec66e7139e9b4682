#include "core/io/words.h"

#include <absl/strings/charconv.h>

#include <algorithm>
#include <cmath>
#include <system_error>

#include "core/io/bad_input.h"
#include "core/io/map_limits.h"

namespace tusk::internal::io {
namespace {

char Lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

std::string_view Trimmed(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string Lowered(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = Lower(c);
  return lowered;
}

bool SameWord(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return Lower(x) == Lower(y); });
}

std::vector<std::string> SplitWords(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  for (const char c : text) {
    const bool was_in_word = in_word;
    in_word = !IsSpace(c) && c != ',';
    if (in_word && !was_in_word) words.emplace_back();
    if (words.size() > kMaxValues) {
      Refuse("", "a string has more than the limit of " + Counted(kMaxValues, "word"));
    }
    if (in_word) words.back() += c;
  }
  return words;
}

std::string Joined(const std::vector<std::string>& words) {
  std::string joined;
  for (const std::string& word : words) joined.append(joined.empty() ? "" : ", ").append(word);
  return joined;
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
  const std::string word = Lowered(Trimmed(text));
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  return std::nullopt;
}

}  // namespace tusk::internal::io
