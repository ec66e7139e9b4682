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

// The first fields of each line, one for each of `columns`, which name them in messages. Skips
// blank lines, # comments and a header of the columns' names. Fields are parted by spaces or tabs,
// or else by semicolons or commas. The path "-" is standard input.
Result<std::vector<QueryLine>> ReadQueryFile(const std::string& path,
                                             const std::vector<std::string>& columns);

}  // namespace tusk::tools
