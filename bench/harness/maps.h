// The maps that benchmarks run on.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "bench/harness/benchmark.h"
#include "tusk/map.h"

namespace tusk::bench {

struct NamedMap {
  std::string name;
  Map map;
  std::filesystem::path file;  // Empty if it was generated.
};

// A folder of ../shared/data, or one file there by its bare name. `kinds` are extensions.
std::vector<std::filesystem::path> SharedFiles(const std::string& name,
                                               const std::vector<std::string>& kinds);
// A file, a folder of them, or else as above.
std::vector<std::filesystem::path> FilesCalled(const std::string& name,
                                               const std::vector<std::string>& kinds);

// The maps that `settings` names, or else this many generated levels. A name is a file, a folder of
// them, or a folder or map in ../shared/data, such as "iron-harvest" or "mp_4p_03".
Result<std::vector<NamedMap>> LoadMaps(const Settings& settings, std::size_t generated = 4);

// For a benchmark of one map: the first that `settings` names, or else `preferred` from
// ../shared/data where that exists, or else a generated level.
Result<NamedMap> LoadMap(const Settings& settings, const std::string& preferred);

}  // namespace tusk::bench
