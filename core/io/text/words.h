// Words and numbers in text files. Nothing here depends on the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::internal::io {

inline bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string_view Trimmed(std::string_view text);
std::string Lowered(std::string_view text);
// Equal but for letter case.
bool SameWord(std::string_view a, std::string_view b);
// Splits at white space and commas.
std::vector<std::string> SplitWords(std::string_view text);
// With commas between them.
std::string Joined(const std::vector<std::string>& words);
// The same, quoted, without blanks and repeats, and only the first few dozen.
std::string Listed(const std::vector<std::string>& words);
// Whether `name` is one of `names`, letter case and spaces round it aside.
bool IsListed(const std::vector<std::string>& names, std::string_view name);
// Refuses the first of `wanted` that is not `present`, with `lacking` and its name as the message.
void CheckNames(const std::vector<std::string>& wanted, const std::vector<std::string>& present,
                const std::string& lacking);
// In lower case, without spaces, hyphens and underscores: equal for two spellings of one name.
std::string Squashed(std::string_view text);

// Takes a line off the front of `text`, and returns it without its line end.
std::string_view TakeLine(std::string_view& text);
// Takes a finite number off the front of `text`.
std::optional<double> TakeNumber(std::string_view& text);
// All of `text`, spaces aside, as a finite number.
std::optional<double> ToNumber(std::string_view text);
// true, yes or 1; false, no or 0.
std::optional<bool> ToBool(std::string_view text);

}  // namespace tusk::internal::io
