// What the subcommands of `tusk stars` share.
#pragma once

#include <string>

#include "tools/common/command.h"
#include "tusk/stars.h"

namespace tusk::tools {

// Silent for quick work, and then a line every second or so.
OnProgress NoteProgress();

Result<> SavePacked(const Result<StarCatalog>& catalog, const std::string& path);

void AddGenerateStarsCommand(Command& stars);

}  // namespace tusk::tools
