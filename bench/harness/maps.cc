#include "bench/harness/maps.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "tools/scenes/scenes.h"

namespace tusk::bench {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> kFlatKinds = {".wkt", ".map", ".geojson", ".tmx", ".tmj"};

std::vector<fs::path> FilesAt(const fs::path& path, const std::vector<std::string>& kinds) {
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored)) return {path};
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(path, ignored)) {
    if (std::ranges::count(kinds, file.extension().string()) > 0) files.push_back(file);
  }
  std::sort(files.begin(), files.end());
  return files;
}

Result<std::vector<fs::path>> FilesNamed(const std::vector<std::string>& names) {
  std::vector<fs::path> all;
  for (const std::string& name : names) {
    std::vector<fs::path> files = FilesCalled(name, kFlatKinds);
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

std::vector<fs::path> SharedFiles(const std::string& name, const std::vector<std::string>& kinds) {
  std::error_code ignored;
  for (const fs::path& folder : fs::directory_iterator(TUSK_SHARED_DATA, ignored)) {
    if (folder.filename() == name) return FilesAt(folder, kinds);
    if (!fs::is_directory(folder, ignored)) continue;
    for (const fs::path& file : FilesAt(folder, kinds)) {
      if (file.stem() == name) return {file};
    }
  }
  return {};
}

std::vector<fs::path> FilesCalled(const std::string& name, const std::vector<std::string>& kinds) {
  const std::vector<fs::path> files = FilesAt(name, kinds);
  return files.empty() ? SharedFiles(name, kinds) : files;
}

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
      settings.maps.empty() ? SharedFiles(preferred, kFlatKinds) : FilesNamed(settings.maps);
  if (!files) return files.error();
  if (files->empty()) return Generate(settings.seed);
  return Read(files->front());
}

}  // namespace tusk::bench
