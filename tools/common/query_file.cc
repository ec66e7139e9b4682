#include "tools/common/query_file.h"

#include <algorithm>
#include <iostream>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/read_bytes.h"
#include "core/base/utf8.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/csv_table.h"
#include "core/io/text/words.h"
#include "tools/common/command.h"
#include "tusk/text_file.h"

namespace tusk::tools {
namespace {

namespace io = internal::io;

// All are held at once, so that a bad line is reported before any answer.
constexpr std::size_t kMaxQueries = 1'000'000;

// Takes the line "version 1", with which a Moving AI scenario begins, off `text` but for its end.
bool TakeScenarioHeader(std::string_view& text) {
  const std::string_view line = io::Trimmed(text.substr(0, text.find('\n')));
  if (!io::SameWord(line.substr(0, 7), "version") || !io::ToNumber(line.substr(7))) return false;
  text.remove_prefix(std::min(text.find('\n'), text.size()));
  return true;
}

std::vector<QueryLine> ReadQueries(std::string_view text, const std::string& path,
                                   const std::vector<std::string>& names, QueryKind kind) {
  const bool of_numbers = kind == QueryKind::kNumbers;
  const bool scenario = of_numbers && TakeScenarioHeader(text);
  std::vector<io::CsvColumn> columns;
  if (scenario) {
    for (const char* name : {"bucket", "map", "width", "height"})
      columns.emplace_back(name, "", true);
  }
  std::string expected;
  for (const std::string& name : names)
    columns.emplace_back(name, "", true,
                         of_numbers ? io::CsvColumn::kNumber : io::CsvColumn::kText);
  for (const io::CsvColumn& column : columns) expected.append(" ").append(column.heading);

  io::CsvTable table(text, columns, io::CsvTable::kList);
  if (table.title_lines() > 0) {
    Note("note: " + path + ": skipped " + io::Counted(table.title_lines(), "line") +
         " of text at the top, and took the columns as" + expected);
  }
  std::vector<QueryLine> queries;
  while (table.Next()) {
    const std::string place = table.row().place();
    if (table.row().fields.size() < table.row().width)
      io::Refuse(place, "too few columns; expected" + expected);
    io::CheckLimit(queries.size() + 1, kMaxQueries, "queries");
    QueryLine& query = queries.emplace_back(QueryLine{(path + ": ").append(place)});
    for (std::size_t column = columns.size() - names.size(); column < columns.size(); ++column) {
      const std::string_view cell = table.Text(column, false);
      if (!of_numbers) {
        query.names.emplace_back(cell);
      } else if (const std::optional<double> number = table.ReadNumber(cell)) {
        // A scenario names cells, and means their centres.
        query.numbers.push_back(*number + (scenario && query.numbers.size() < 4 ? 0.5 : 0));
      } else {
        io::Refuse(place, "expected" + expected +
                              " as finite numbers with one clear decimal mark, found " +
                              io::Quoted(cell));
      }
    }
  }
  if (queries.empty()) Note("note: " + path + " holds no queries");
  return queries;
}

Result<std::string> ReadStandardInput() {
  constexpr std::string_view kName = "standard input";
  Result<std::string> bytes = internal::ReadBytes(std::cin, kName, kMaxTextBytes);
  return bytes ? DecodeText(*std::move(bytes), kName) : bytes.error();
}

}  // namespace

Result<std::vector<QueryLine>> ReadQueryFile(const std::string& path,
                                             const std::vector<std::string>& columns,
                                             QueryKind kind) {
  const Result<std::string> text =
      path == "-" ? ReadStandardInput() : ReadTextFile(internal::PathFromUtf8(path));
  if (!text) return text.error();
  return io::ToResult(path, [&] { return ReadQueries(*text, path, columns, kind); });
}

}  // namespace tusk::tools
