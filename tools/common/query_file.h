// Query files: one query a line.
#pragma once

#include <string>
#include <vector>

#include "tusk/result.h"

namespace tusk::tools {

enum class QueryKind : bool { kNumbers, kNames };

struct QueryLine {
  std::string place{};  // "FILE: line N", for messages.
  // One for each column, in whichever of these the kind calls for.
  std::vector<double> numbers{};
  std::vector<std::string> names{};
};

// Reads `columns` from each line: the first fields, unless a header of those names puts them
// elsewhere. Numbers may also come from a Moving AI scenario. The path "-" is standard input.
Result<std::vector<QueryLine>> ReadQueryFile(const std::string& path,
                                             const std::vector<std::string>& columns,
                                             QueryKind kind = QueryKind::kNumbers);

}  // namespace tusk::tools
