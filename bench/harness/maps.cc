#include "bench/harness/maps.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "tools/scenes/scenes.h"

namespace tusk::bench {
namespace {

namespace fs = std::filesystem;

bool IsMap(const fs::path& file) {
  const fs::path kind = file.extension();
  return kind == ".wkt" || kind == ".map" || kind == ".geojson" || kind == ".tmx" || kind == ".tmj";
}

std::vector<fs::path> MapsAt(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored)) return {path};
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(path, ignored)) {
    if (IsMap(file)) files.push_back(file);
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<fs::path> SharedMaps(const std::string& name) {
  std::error_code ignored;
  for (const fs::path& folder : fs::directory_iterator(TUSK_SHARED_DATA, ignored)) {
    if (folder.filename() == name) return MapsAt(folder);
    for (const fs::path& file : MapsAt(folder)) {
      if (IsMap(file) && file.stem() == name) return {file};
    }
  }
  return {};
}

Result<std::vector<fs::path>> FilesNamed(const std::vector<std::string>& names) {
  std::vector<fs::path> all;
  for (const std::string& name : names) {
    std::vector<fs::path> files = MapsAt(name);
    if (files.empty()) files = SharedMaps(name);
    if (files.empty()) return Error{name + ": no such map, and no such folder of maps"};
    all.insert(all.end(), files.begin(), files.end());
  }
  return all;
}

Result<NamedMap> Read(const fs::path& file) {
  Result<Map> map = ReadMap(file);
  if (!map) return map.error();
  return NamedMap{file.stem().string(), *std::move(map), file};
}

NamedMap Generate(std::uint64_t seed) {
  const double side = 250 + 50 * static_cast<double>(seed % 4);
  return {"level_" + std::to_string(seed), scenes::Level(seed, side), {}};
}

}  // namespace

Result<std::vector<NamedMap>> LoadMaps(const Settings& settings, std::size_t generated) {
  const Result<std::vector<fs::path>> files = FilesNamed(settings.maps);
  if (!files) return files.error();
  std::vector<NamedMap> maps;
  for (const fs::path& file : *files) {
    Result<NamedMap> map = Read(file);
    if (!map) return map.error();
    maps.push_back(*std::move(map));
  }
  while (files->empty() && maps.size() < generated) {
    maps.push_back(Generate(settings.seed + maps.size()));
  }
  return maps;
}

Result<NamedMap> LoadMap(const Settings& settings, const std::string& preferred) {
  const Result<std::vector<fs::path>> files =
      settings.maps.empty() ? SharedMaps(preferred) : FilesNamed(settings.maps);
  if (!files) return files.error();
  if (files->empty()) return Generate(settings.seed);
  return Read(files->front());
}

}  // namespace tusk::bench
