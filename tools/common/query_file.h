// Query files: one query a line.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tusk/result.h"

namespace tusk::tools {

struct QueryLine {
  std::string place{};  // "FILE: line N", for messages.
  std::vector<std::string> fields{};
};

// One field of each line for each of `columns`: the first ones, unless a header of those names puts
// them elsewhere. Skips blank lines and # comments. Fields are parted as in the header, or else by
// spaces, tabs, semicolons or commas. The path "-" is standard input.
Result<std::vector<QueryLine>> ReadQueryFile(const std::string& path,
                                             const std::vector<std::string>& columns);

}  // namespace tusk::tools
