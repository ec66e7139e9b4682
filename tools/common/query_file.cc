#include "tools/common/query_file.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <optional>
#include <sstream>
#include <string_view>
#include <utility>

#include "tusk/text_file.h"

namespace tusk::tools {
namespace {

// All are held at once, so that a bad line is reported before any answer.
constexpr std::size_t kMaxQueries = 1'000'000;
constexpr std::size_t kMaxHeadings = 64;
constexpr std::array<std::string_view, 5> kSeparators = {";", "\t", " \t", ",", " \t,"};
constexpr std::string_view kPadding = " \t,;\"";

// Keeps empty fields unless spaces part them: a gap in a table must not shift its columns.
std::vector<std::string> Split(std::string_view line, std::string_view separators,
                               std::size_t most) {
  std::vector<std::string> fields;
  while (!line.empty() && fields.size() < most) {
    const std::size_t end = std::min(line.find_first_of(separators), line.size());
    std::string_view field = line.substr(0, end);
    field.remove_prefix(std::min(field.find_first_not_of(kPadding), field.size()));
    field = field.substr(0, field.find_last_not_of(kPadding) + 1);
    if (!field.empty() || separators[0] != ' ') fields.emplace_back(field);
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return fields;
}

// Where a line's fields are: as a header has shown, or else in order, with any separator.
struct Layout {
  std::string_view separators{};
  std::vector<std::size_t> places{};  // For each column.
};

// Empty if the line has too few.
std::vector<std::string> Fields(std::string_view line, const Layout& layout) {
  const std::size_t needed = *std::max_element(layout.places.begin(), layout.places.end()) + 1;
  std::vector<std::string> all;
  if (!layout.separators.empty()) all = Split(line, layout.separators, needed);
  for (const std::string_view separators : kSeparators) {
    if (all.size() < needed) all = Split(line, separators, needed);
  }
  if (all.size() < needed) return {};
  std::vector<std::string> fields;
  fields.reserve(layout.places.size());
  for (const std::size_t place : layout.places) fields.push_back(std::move(all[place]));
  return fields;
}

std::string_view WithoutComment(std::string_view line) {
  // A spreadsheet's error in the first column must not pass for a comment, and lose its row.
  for (const char* error : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}) {
    if (line.starts_with(error)) return line;
  }
  std::size_t at = line.find('#');
  while (at != std::string_view::npos && at > 0 &&
         kPadding.find(line[at - 1]) == std::string_view::npos) {
    at = line.find('#', at + 1);  // Inside a name.
  }
  return line.substr(0, at);
}

std::optional<Layout> AsHeader(std::string_view line, const std::vector<std::string>& columns) {
  for (const std::string_view separators : kSeparators) {
    std::vector<std::string> headings = Split(line, separators, kMaxHeadings);
    for (std::string& heading : headings) {
      for (char& c : heading) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    Layout layout{separators};
    for (const std::string& column : columns) {
      const auto at = std::find(headings.begin(), headings.end(), column);
      if (at != headings.end()) layout.places.push_back(at - headings.begin());
    }
    if (layout.places.size() == columns.size()) return layout;
  }
  return std::nullopt;
}

}  // namespace

Result<std::vector<QueryLine>> ReadQueryFile(const std::string& path,
                                             const std::vector<std::string>& columns) {
  Result<std::string> text = ReadTextFile(path == "-" ? "/dev/stdin" : path);
  if (!text) return text.error();
  std::vector<QueryLine> queries;
  std::istringstream lines(*std::move(text));
  Layout layout{.places = std::vector<std::size_t>(columns.size())};
  std::iota(layout.places.begin(), layout.places.end(), 0);
  std::string whole;
  for (std::size_t number = 1; std::getline(lines, whole); ++number) {
    const std::string_view line = WithoutComment(whole);
    if (line.find_first_not_of(kPadding) == std::string_view::npos) continue;
    if (std::optional<Layout> header = queries.empty() ? AsHeader(line, columns) : std::nullopt) {
      layout = *std::move(header);
      continue;
    }
    QueryLine query{path + ": line " + std::to_string(number), Fields(line, layout)};
    if (query.fields.empty()) {
      std::string message = query.place + ": too few columns; expected";
      for (const std::string& column : columns) message += " " + column;
      return Error{message};
    }
    if (queries.size() == kMaxQueries) {
      return Error{query.place + ": more than the limit of " + std::to_string(kMaxQueries) +
                   " queries"};
    }
    queries.push_back(std::move(query));
  }
  return queries;
}

}  // namespace tusk::tools
