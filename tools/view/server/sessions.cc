#include "tools/view/server/sessions.h"

#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

#include "core/base/utf8.h"
#include "tools/common/output_file.h"

namespace tusk::tools::view {
namespace {

Result<std::filesystem::path> NewTemporaryFolder() {
  std::error_code failed;
  std::filesystem::path folder = std::filesystem::temp_directory_path(failed);
  folder /= "tusk-view-" + std::to_string(std::random_device()());
  if (failed || !std::filesystem::create_directory(folder, failed)) {
    return Error{"cannot make a temporary folder for the edits: " + failed.message()};
  }
  std::filesystem::permissions(folder, std::filesystem::perms::owner_all, failed);
  return folder;
}

}  // namespace

Sessions::Sessions(std::unique_ptr<Session> map, Settings settings)
    : settings_(std::move(settings)) {
  sessions_[""] = std::move(map);
}

Result<Session*> Sessions::Find(const std::string& scene) {
  if (const auto found = sessions_.find(scene); found != sessions_.end())
    return found->second.get();
  const MapArguments map("crowd:" + scene);
  Result<OpenedMap> opened = map.Open(settings_, std::vector<std::string>());
  if (!opened) return opened.error();
  Result<std::unique_ptr<Session>> session = Session::Open(map.path(), *std::move(opened));
  if (!session) return session.error();
  return (sessions_[scene] = *std::move(session)).get();
}

Result<> Sessions::Rescue() const {
  for (const auto& named : sessions_) {
    const Session& session = *named.second;
    if (!session.has_unsaved_edits()) continue;
    const Result<std::filesystem::path> folder = NewTemporaryFolder();
    if (!folder) return folder.error();
    const std::string file = internal::ToUtf8(*folder / "") + session.stem() + ".geojson";
    Result<> written = WriteOutput(file, [&](std::ostream& out) { out << session.Save(); });
    if (!written) return written;
    Note("the edits that were not downloaded are in " + file);
  }
  return {};
}

}  // namespace tusk::tools::view
