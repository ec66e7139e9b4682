// The files in page/, which the build puts into the program.
#pragma once

#include <string_view>

namespace tusk::tools::view {

// Empty if there is no such file.
std::string_view PageFile(std::string_view name);

}  // namespace tusk::tools::view
