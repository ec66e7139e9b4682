#include "tools/query_file.h"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <string_view>
#include <utility>

#include "tusk/text_file.h"

namespace tusk::tools {
namespace {

// All are held at once, so that a bad line is reported before any answer.
constexpr std::size_t kMaxQueries = 1'000'000;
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

std::vector<std::string> Fields(std::string_view line, std::size_t wanted) {
  for (const std::string_view separators : {";", "\t", " \t", ",", " \t,"}) {
    std::vector<std::string> fields = Split(line, separators, wanted);
    if (fields.size() == wanted) return fields;
  }
  return {};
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

bool IsHeader(std::vector<std::string> fields, const std::vector<std::string>& columns) {
  for (std::string& field : fields) {
    for (char& c : field) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return fields == columns;
}

}  // namespace

Result<std::vector<QueryLine>> ReadQueryFile(const std::string& path,
                                             const std::vector<std::string>& columns) {
  Result<std::string> text = ReadTextFile(path == "-" ? "/dev/stdin" : path);
  if (!text) return text.error();
  std::vector<QueryLine> queries;
  std::istringstream lines(*std::move(text));
  std::string whole;
  for (std::size_t number = 1; std::getline(lines, whole); ++number) {
    const std::string_view line = WithoutComment(whole);
    if (line.find_first_not_of(kPadding) == std::string_view::npos) continue;
    QueryLine query{path + ": line " + std::to_string(number), Fields(line, columns.size())};
    if (query.fields.empty()) {
      std::string message = query.place + ": too few columns; expected";
      for (const std::string& column : columns) message += " " + column;
      return Error{message};
    }
    if (queries.size() == kMaxQueries) {
      return Error{query.place + ": more than the limit of " + std::to_string(kMaxQueries) +
                   " queries"};
    }
    if (!queries.empty() || !IsHeader(query.fields, columns)) queries.push_back(std::move(query));
  }
  return queries;
}

}  // namespace tusk::tools
