// The C API's saved games. What a C++ game would keep beside its service (a map's names, projection
// and grids) goes into the save's extra bytes, ahead of the caller's own.
#include <sstream>
#include <string_view>

#include "core/world/grid_features.h"
#include "tusk/save.h"
#include "worker/c/boundary.h"
#include "worker/crowd/save/archive.h"

#ifdef TUSK_HAS_LEVEL
#include "tusk/level.h"
#endif

namespace tusk::internal::c {
namespace {

using crowd::Archive;

// Extra bytes that do not begin with it are all the game's own.
constexpr std::string_view kHandlesMark = "\x89tusk handles 1\n";

// A legend is code, so a save holds its answers for the values that the grid has held.
struct GridRecord {
  std::string name;
  Grid grid;
  GridBlocks::Ids blocks;
  std::vector<std::pair<std::uint32_t, Cell>> legend;  // Empty for the default one.
};

struct Handles {
  std::optional<Point> origin;
  std::vector<std::pair<std::string, std::vector<ObstacleId>>> named;
  std::vector<GridRecord> grids;
  std::string extra;
};

void Transfer(Archive& archive, Handles& handles) {
  archive(handles.origin, handles.extra);
  archive.List(handles.named, [&](auto& entry) { archive(entry.first, entry.second); });
  archive.List(handles.grids, [&](GridRecord& record) {
    Grid& grid = record.grid;
    archive(record.name, grid.width, grid.height, grid.values, grid.cell_size, grid.origin,
            grid.first_x, grid.first_y, record.blocks);
    archive.List(record.legend, [&](auto& entry) {
      archive.Choice(entry.second.fill, Cell::Fill::kArea);
      archive(entry.first, entry.second.tags, entry.second.features);
    });
  });
}

GridRecord ToRecord(const std::string& name, const tusk_service::NamedGrid& named) {
  const Grid& grid = named.placed.grid();
  GridRecord record{name, grid, GridBlocks::Of(named.placed), {}};
  if (!grid.legend) return record;
  std::set<std::uint32_t> values = named.former_values;
  values.insert(grid.values.begin(), grid.values.end());
  for (const std::uint32_t value : values) record.legend.emplace_back(value, grid.legend(value));
  return record;
}

tusk_service::NamedGrid FromRecord(GridRecord record) {
  const std::map<std::uint32_t, Cell> legend(record.legend.begin(), record.legend.end());
  std::set<std::uint32_t> values;
  for (const auto& entry : legend) values.insert(entry.first);
  if (!legend.empty()) {
    for (const std::uint32_t value : record.grid.values) {
      Archive::Require(values.contains(value), "a grid has a value that means nothing");
    }
    Archive::Require(values.contains(0), "a grid has no empty value");
    record.grid.legend = [legend](std::uint32_t value) { return legend.at(value); };
  }
  return {Archive::Take(GridBlocks::Restore(std::move(record.grid), std::move(record.blocks))),
          std::move(values), !legend.empty()};
}

std::string WithHandles(const tusk_service& service, std::string extra) {
  const bool has_none = !service.origin && service.named.empty() && service.grids.empty();
  if (has_none && !extra.starts_with(kHandlesMark)) return extra;
  Handles handles{
      service.origin, {service.named.begin(), service.named.end()}, {}, std::move(extra)};
  for (const auto& [name, grid] : service.grids) handles.grids.push_back(ToRecord(name, grid));
  std::ostringstream out;
  out << kHandlesMark;
  Archive archive(out);
  Transfer(archive, handles);
  return std::move(out).str();
}

// Returns the game's own bytes.
std::string RestoreHandles(tusk_service& service, std::string extra) {
  if (!extra.starts_with(kHandlesMark)) return extra;
  try {
    std::istringstream in(extra.substr(kHandlesMark.size()));
    Archive archive(in);
    Handles handles;
    Transfer(archive, handles);
    service.origin = handles.origin;
    service.named.insert(handles.named.begin(), handles.named.end());
    for (GridRecord& record : handles.grids) {
      const std::string name = record.name;
      service.grids.emplace(name, FromRecord(std::move(record)));
    }
    return std::move(handles.extra);
  } catch (const crowd::Damage& damage) {
    throw Refusal(std::string("the saved game is damaged: ") + damage.what());
  } catch (const cereal::Exception&) {
    throw Refusal("the saved game is damaged: its names and grids run past their end");
  }
}

Result<LoadedGame> LoadAnyGame(std::string_view bytes) {
#ifdef TUSK_HAS_LEVEL
  return LoadGameWithMeshes(bytes);
#else
  Result<LoadedGame> game = LoadGame(bytes);
  if (game || game.error().message.find("meshes") == std::string::npos) return game;
  return Error{"the saved game has meshes, and this library was built without TUSK_BUILD_LEVEL"};
#endif
}

std::string_view BytesAt(const void* bytes, std::size_t count, const char* name) {
  const std::span<const char> given = Items(static_cast<const char*>(bytes), count, name);
  return {given.data(), given.size()};
}

}  // namespace

extern "C" {

TUSK_API tusk_result tusk_save_game(tusk_service* service, const void* extra, size_t extra_count,
                                    const void** bytes, size_t* byte_count, tusk_error* error) {
  return Guard(error, [&] {
    if (Need(service, "service").editing != nullptr) throw Refusal("cannot save inside tusk_edit");
    const void*& data = Need(bytes, "bytes");
    std::size_t& size = Need(byte_count, "byte_count");
    service->lent_save =
        Take(SaveGame(service->paths, service->crowd ? &*service->crowd : nullptr,
                      WithHandles(*service, std::string(BytesAt(extra, extra_count, "extra")))));
    data = service->lent_save.data();
    size = service->lent_save.size();
  });
}

TUSK_API tusk_result tusk_load_game(const void* bytes, size_t byte_count, tusk_service** service,
                                    const void** extra, size_t* extra_count, tusk_error* error) {
  return Guard(error, [&] {
    tusk_service*& out = Need(service, "service");
    LoadedGame game = Take(LoadAnyGame(BytesAt(bytes, byte_count, "bytes")));
    auto loaded = std::make_unique<tusk_service>(std::move(game.service));
    if (game.crowd) loaded->crowd = std::move(*game.crowd);
    loaded->loaded_extra = RestoreHandles(*loaded, std::move(game.extra));
    if (extra != nullptr) *extra = loaded->loaded_extra.data();
    if (extra_count != nullptr) *extra_count = loaded->loaded_extra.size();
    out = loaded.release();
  });
}

}  // extern "C"
}  // namespace tusk::internal::c
