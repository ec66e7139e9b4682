// The files that a command writes. None replaces an input, or is left half written.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "tusk/result.h"

namespace tusk::tools {

// Refuses, before any long work, an output that is one of `inputs` under any name, is a folder, or
// lies in none. Empty inputs are skipped, and "-" is standard input.
Result<> CheckOutput(const std::optional<std::string>& output,
                     const std::vector<std::filesystem::path>& inputs);

// Replaces a file only once all of the new one is on disk. A device or a pipe is written directly.
Result<> WriteOutput(const std::string& path, const std::function<void(std::ostream&)>& write);

// Throws the error of a write, so that the command exits with 1: the input was not at fault.
void OrFail(const Result<>& written);

}  // namespace tusk::tools
