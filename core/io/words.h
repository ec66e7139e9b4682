// Words and numbers in map files. Nothing here depends on the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::internal::io {

inline bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string_view Trimmed(std::string_view text);
std::string Lowered(std::string_view text);
// Equal but for letter case.
bool SameWord(std::string_view a, std::string_view b);
// Splits at spaces and commas. Throws BadInput at millions of words.
std::vector<std::string> SplitWords(std::string_view text);
std::string Joined(const std::vector<std::string>& words);

// Takes a finite number off the front of `text`.
std::optional<double> TakeNumber(std::string_view& text);
// All of `text`, spaces aside, as a finite number.
std::optional<double> ToNumber(std::string_view text);
// true, yes or 1; false, no or 0.
std::optional<bool> ToBool(std::string_view text);

}  // namespace tusk::internal::io
