// A saved game is a header and a body. The header has the mark, the format's version, and the
// body's length and checksum. The body has the config, the world, the open requests, the game's
// extra bytes and the crowd.
#include "tusk/save.h"

#include <sstream>
#include <utility>

#include "worker/crowd/save/load.h"
#include "worker/crowd/save/sections.h"
#include "worker/plane/plane_inspector.h"

namespace tusk {
namespace {

namespace crowd = internal::crowd;
using crowd::Archive;

// As in PNG, a transfer that treats it as text will spoil it.
constexpr std::string_view kMark = "\x89tusk\r\n\x1a";
constexpr std::size_t kHeaderBytes = 29;

struct Header {
  std::uint32_t version = Archive::kVersion;
  std::uint64_t length = 0;
  std::uint64_t checksum = 0;
};

std::unique_ptr<crowd::State> ReadCrowd(Service& service, const std::string& bytes,
                                        std::uint32_t version) {
  std::istringstream in(bytes);
  Archive archive(in, version);
  auto state = std::make_unique<crowd::State>(service, CrowdOptions{});
  crowd::Transfer(archive, *state);
  return state;
}

// Makes the crowd what loading these bytes would. What the last Advance returned stays valid.
std::string WriteAndReloadCrowd(Service& service, std::unique_ptr<crowd::State>& state) {
  std::ostringstream out;
  Archive archive(out);
  crowd::Transfer(archive, *state);
  std::unique_ptr<crowd::State> fresh = ReadCrowd(service, out.str(), Archive::kVersion);
  fresh->output = std::move(state->output);
  state = std::move(fresh);
  return std::move(out).str();
}

LoadedGame ReadBody(std::string_view body, std::uint32_t version,
                    std::shared_ptr<Executor> executor, internal::Voxeliser voxeliser) {
  std::istringstream in{std::string(body)};
  Archive archive(in, version);
  LoadedGame game;
  std::string toml;
  std::string crowd_bytes;
  internal::WorldState::Contents world;
  internal::PlaneDispatcher::Backlog backlog;
  archive(toml);
  crowd::Transfer(archive, world, voxeliser);
  crowd::Transfer(archive, backlog);
  archive(game.extra, crowd_bytes);
  game.service = std::make_unique<Service>(
      Archive::Take(internal::WorldState::Import(std::move(world))),
      Archive::Take(ParseConfig(toml, "its config")), std::move(executor));
  internal::PlaneInspector::DispatcherOf(*game.service).Resume(backlog);
  if (!crowd_bytes.empty()) {
    game.crowd = std::make_unique<Crowd>(*game.service);
    crowd::State::Of(*game.crowd) = ReadCrowd(*game.service, crowd_bytes, version);
  }
  return game;
}

}  // namespace

Result<std::string> SaveGame(Service& service, Crowd* crowd, std::string_view extra) {
  std::unique_ptr<crowd::State>* state = crowd != nullptr ? &crowd::State::Of(*crowd) : nullptr;
  if (state != nullptr && &(*state)->service != &service)
    return Error{"the crowd belongs to another service"};
  std::string toml = ToToml(service.config());
  if (const Result<Config> config = ParseConfig(toml); !config) {
    return Error{"the game could not be loaded again: " + config.error().message};
  }
  if (state != nullptr) {
    (*state)->detours.FindFirm();
    (*state)->queue.PutBackAll();
  }
  internal::PlaneDispatcher& dispatcher = internal::PlaneInspector::DispatcherOf(service);
  internal::PlaneDispatcher::Backlog backlog = dispatcher.Suspend();
  dispatcher.Resume(backlog);
  try {
    internal::WorldState::Contents world = dispatcher.domain().world().Export();
    std::string own(extra);
    std::string crowd_bytes = state != nullptr ? WriteAndReloadCrowd(service, *state) : "";
    std::ostringstream body;
    Archive archive(body);
    archive(toml);
    crowd::Transfer(archive, world);
    crowd::Transfer(archive, backlog);
    archive(own, crowd_bytes);

    Header header{Archive::kVersion, body.view().size(), internal::MixText(0, body.view())};
    std::ostringstream out;
    out << kMark;
    Archive{static_cast<std::ostream&>(out)}(header.version, header.length, header.checksum);
    return std::move(out).str().append(body.view());
  } catch (const crowd::Damage& damage) {
    return Error{std::string("the game could not be loaded again: ") + damage.what()};
  }
}

bool IsSavedGame(std::string_view bytes) { return bytes.starts_with(kMark); }

Result<LoadedGame> LoadGame(std::string_view bytes, std::shared_ptr<Executor> executor) {
  return internal::LoadGame(bytes, std::move(executor), nullptr);
}

Result<LoadedGame> internal::LoadGame(std::string_view bytes, std::shared_ptr<Executor> executor,
                                      Voxeliser voxeliser) {
  if (!IsSavedGame(bytes))
    return Error{"this is not a saved game: it does not begin with tusk's mark"};
  if (bytes.size() < kHeaderBytes) return Error{"the saved game is cut short, within its header"};
  std::istringstream in{std::string(bytes.substr(kMark.size(), kHeaderBytes - kMark.size()))};
  if (in.peek() != 1) return Error{"the saved game is damaged: its header's byte order is wrong"};
  Header header;
  Archive{static_cast<std::istream&>(in)}(header.version, header.length, header.checksum);
  const std::string_view body = bytes.substr(kHeaderBytes);
  if (header.version < 1 || header.version > Archive::kVersion) {
    return Error{"the saved game is in version " + std::to_string(header.version) +
                 " of the format, and this release reads versions 1 to " +
                 std::to_string(Archive::kVersion)};
  }
  if (header.length != body.size()) {
    return Error{std::string("the saved game is ") +
                 (body.size() < header.length ? "cut short" : "too long") + ": it has " +
                 std::to_string(body.size()) + " bytes after its header, not " +
                 std::to_string(header.length)};
  }
  if (header.checksum != internal::MixText(0, body))
    return Error{"the saved game is damaged: its checksum does not match"};
  try {
    return ReadBody(body, header.version, std::move(executor), voxeliser);
  } catch (const crowd::MeshMet&) {
    return Error{"the saved game has meshes: load it with LoadGameWithMeshes, from tusk::level"};
  } catch (const crowd::Damage& damage) {
    return Error{std::string("the saved game is damaged: ") + damage.what()};
  } catch (const cereal::Exception&) {
    return Error{"the saved game is damaged: a list runs past its end"};
  }
}

}  // namespace tusk
