#include "tests/fuzz/targets/checks.h"

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <random>
#include <system_error>

namespace tusk::fuzz {
namespace {

struct ScratchFolder {
  ScratchFolder() { std::filesystem::create_directory(path); }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("tusk-fuzz-" + std::to_string(std::random_device()()));
};

}  // namespace

void Expect(bool kept, std::string_view promise) {
  if (kept) return;
  std::cerr << "broken promise: " << promise << '\n';
  std::abort();
}

Config BriefConfig() {
  return {.service = {.threads = false, .lockstep = true},
          .search = {.max_steps = 1000},
          .hierarchy = {.survey_ahead = false},
          .profiles = {{"key", {.allow = {"door", "private"}, .toll = {{"door", 5}}}},
                       {"dry", {.forbid = {"water"}, .cost = {{"mud", 4}, {"road", 0.5}}}}},
          .tags = {.restricted = {"private"}}};
}

void CheckPath(const PathUpdate& update, Result<BodyView>& view) {
  Expect(update.status != Status::kInvalid || !update.reason.empty(), "invalid has a reason");
  Expect(update.status != Status::kFound || !update.points.empty(), "found has a path");
  if (update.points.empty()) return;
  Expect(static_cast<bool>(view), "a bad body gets no path");
  Expect(update.world_version == view->world_version(), "a request sees the edits before it");
  Expect(std::isfinite(update.length) && update.length >= 0 && update.cost >= 0,
         "a path has a length and a cost");
  Expect(!view->FirstBlocked(update.points, update.links, update.heights), "a path is clear");
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::filesystem::path WriteScratchFile(const std::string& name, std::string_view bytes) {
  static const ScratchFolder folder;
  std::filesystem::path path = folder.path / name;
  std::filesystem::remove(path);  // Some file systems flush a file that is cut short.
  Expect(!(std::ofstream(path, std::ios::binary) << bytes).fail(), "scratch files can be written");
  return path;
}

}  // namespace tusk::fuzz
