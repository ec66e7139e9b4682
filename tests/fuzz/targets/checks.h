// What the targets share.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/config.h"
#include "tusk/service.h"

namespace tusk::fuzz {

// Aborts, which is how a fuzzer hears of a fault, unless the promise was kept.
void Expect(bool kept, std::string_view promise);

// One thread, in lockstep, with short searches, so that an input repeats and is soon over.
Config BriefConfig();

// `view` is the request's body in the world that the request saw.
void CheckPath(const PathUpdate& update, Result<BodyView>& view);

std::vector<std::string_view> Split(std::string_view text, char separator);

// Writes a file in a folder that lasts as long as the process.
std::filesystem::path WriteScratchFile(const std::string& name, std::string_view bytes);

}  // namespace tusk::fuzz
