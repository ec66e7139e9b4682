// A service's settings. Names follow the TOML file, and `tusk config` explains every key. The
// functions are safe from any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/profile.h"
#include "tusk/result.h"

namespace tusk {

enum class StepStyle : std::uint8_t { kCorners, kLattice };

struct ServiceConfig {
  int workers = 0;           // 0: the cores, less one for the game.
  bool threads = true;       // If false, Tick does the searching: one time box of it.
  double time_box_ms = 2.0;  // A job yields, and reports a partial path, after this long.
  bool lockstep = false;     // The same calls give the same updates on the same ticks.
  std::int64_t steps_per_tick = 20000;  // The budget in lockstep, shared by the running jobs.
  int queue_limit = 65536;              // With this many searches open, a request is `busy`.

  friend bool operator==(const ServiceConfig&, const ServiceConfig&) = default;
};

struct SearchConfig {
  StepStyle steps = StepStyle::kCorners;  // Lattice steps can miss narrow gaps.
  int lattice_directions = 8;             // 4 or 8.
  double heuristic_weight = 1;            // Above 1, trades length for speed.
  bool vector_sweeps = true;   // Use the processor's vector instructions. Results are the same.
  std::int64_t max_steps = 0;  // A search that needs more ends as `gave_up`. 0: no limit.
  bool refine = false;         // As PathRequest::refine, for every request.

  friend bool operator==(const SearchConfig&, const SearchConfig&) = default;
};

struct HierarchyConfig {
  bool enabled = true;
  int max_levels = 0;        // 1 is the tile graph alone; 0 is as many as the world calls for.
  int memory_mb = 768;       // Tile costs are evicted beyond this many MiB.
  bool survey_ahead = true;  // Idle workers build tile costs for bodies that were asked about.

  friend bool operator==(const HierarchyConfig&, const HierarchyConfig&) = default;
};

struct CacheConfig {
  bool enabled = true;
  int memory_mb = 16;        // Shortcuts are dropped beyond this many MiB.
  double preference = 0.97;  // Multiplies a shortcut's cost during the search. In (0, 1].

  friend bool operator==(const CacheConfig&, const CacheConfig&) = default;
};

struct BackoffConfig {
  bool enabled = true;
  int failures = 8;       // This many in a row arm it; 0 turns it off.
  int ticks = 40;         // How long it lasts, counted from the last failure.
  double cell = 0;        // Goals in a square this wide count together. 0: follows body and map.
  int repath_ticks = 20;  // The per-agent throttle; 0 turns it off.

  friend bool operator==(const BackoffConfig&, const BackoffConfig&) = default;
};

struct TagsConfig {
  std::vector<std::string> restricted{};  // Forbidden unless a profile allows them.

  friend bool operator==(const TagsConfig&, const TagsConfig&) = default;
};

struct Config {
  ServiceConfig service{};
  SearchConfig search{};
  HierarchyConfig hierarchy{};
  CacheConfig cache{};
  BackoffConfig backoff{};
  std::map<std::string, Profile> profiles{};  // By the name that requests give.
  TagsConfig tags{};

  friend bool operator==(const Config&, const Config&) = default;
};

// Read TOML of at most 1 MiB. An error names the file and line, and the nearest valid key.
Result<Config> LoadConfig(const std::filesystem::path& path);
Result<Config> ParseConfig(std::string_view text, std::string_view name = "config");

// Applies "section.key=value". The value is TOML, but words need no quotes. A refused one changes
// nothing.
Result<> SetOption(Config& config, std::string_view assignment);

// Finds the first bad value in a config that was filled in by code.
Result<> CheckConfig(const Config& config);

// TOML that reads back as `config`, with every key's meaning and default as a comment.
std::string ToToml(const Config& config);

}  // namespace tusk
