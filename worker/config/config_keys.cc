#include "worker/config/config_keys.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/rules.h"
#include "worker/pool/scheduler.h"

namespace tusk {
namespace internal {
namespace {

constexpr Range kNoRange{};
constexpr Range kCount{0, 1e9};
constexpr Range kMebibytes{1, 1e6};

// Only the beginning of a longer word is compared, which bounds the work.
constexpr std::size_t kLongestWord = 64;

// Levenshtein distance, ignoring case.
std::size_t EditDistance(std::string_view a, std::string_view b) {
  a = a.substr(0, kLongestWord);
  b = b.substr(0, kLongestWord);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const bool same = absl::ascii_tolower(letter) == absl::ascii_tolower(b[j]);
      const std::size_t best = std::min({diagonal + (same ? 0 : 1), row[j] + 1, row[j + 1] + 1});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

std::string_view LastPart(std::string_view name) { return name.substr(name.rfind('.') + 1); }

bool HasGoodValue(const ConfigKey& key) {
  return std::visit(
      [&key]<class T>(const T* value) {
        if constexpr (std::is_same_v<T, StepStyle>) {
          return *value == StepStyle::kCorners || *value == StepStyle::kLattice;
        } else if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
          return key.Takes(static_cast<double>(*value));
        } else {
          return true;
        }
      },
      key.field);
}

}  // namespace

std::vector<ConfigKey> KeysOf(Config& config) {
  auto& [service, search, hierarchy, cache, backoff, profiles, tags] = config;
  // clang-format off
  return {
      {"service", "workers", &service.workers, {0, kMaxWorkers},
       "Threads that search. 0: the cores, less one for the game."},
      {"service", "threads", &service.threads, kNoRange,
       "If false, no thread is started, and each tick searches for one time box."},
      {"service", "time_box_ms", &service.time_box_ms, {.max = 3.6e6, .above_min = true},
       "A job yields, and reports a partial path, after this long."},
      {"service", "lockstep", &service.lockstep, kNoRange,
       "The same calls give the same updates on the same ticks, with any number of workers."},
      {"service", "steps_per_tick", &service.steps_per_tick, {1, 1e15},
       "The budget in lockstep, shared by the running jobs."},
      {"service", "queue_limit", &service.queue_limit, {1, 1e9},
       "With this many searches open, a request ends as busy."},
      {"search", "steps", &search.steps, kNoRange,
       "\"corners\" steps beside obstacles' corners; \"lattice\" is the plain baseline."},
      {"search", "lattice_directions", &search.lattice_directions,
       {.min = 4, .max = 8, .ends_only = true},
       "The directions of a lattice step: 4 or 8."},
      {"search", "heuristic_weight", &search.heuristic_weight, {1, 100},
       "Above 1, trades the length of a path for the speed of its search."},
      {"search", "vector_sweeps", &search.vector_sweeps, kNoRange,
       "Sweeps use the processor's vector instructions. Results are the same either way."},
      {"search", "max_steps", &search.max_steps, {0, 1e15},
       "A search that needs more steps ends as gave_up. 0: no limit."},
      {"search", "refine", &search.refine, kNoRange,
       "The quick answer goes out as a whole partial path, and the search goes on to the shortest."},
      {"hierarchy", "enabled", &hierarchy.enabled, kNoRange,
       "Tile costs guide the search. If false, straight-line distance does."},
      {"hierarchy", "max_levels", &hierarchy.max_levels, {0, 16},
       "1 is the tile graph alone. 0: as many levels as the world's size calls for."},
      {"hierarchy", "memory_mb", &hierarchy.memory_mb, kMebibytes,
       "Tile costs are evicted beyond this many MiB."},
      {"hierarchy", "survey_ahead", &hierarchy.survey_ahead, kNoRange,
       "Idle workers build tile costs for the bodies that have been asked about."},
      {"cache", "enabled", &cache.enabled, kNoRange,
       "Segments of earlier paths serve later searches as shortcuts."},
      {"cache", "memory_mb", &cache.memory_mb, kMebibytes,
       "Shortcuts are evicted beyond this many MiB."},
      {"cache", "preference", &cache.preference, {.max = 1, .above_min = true},
       "Multiplies a shortcut's cost during the search: the lower, the more it is preferred."},
      {"backoff", "enabled", &backoff.enabled, kNoRange,
       "A request that has just failed repeatedly ends as backed_off, unsearched."},
      {"backoff", "failures", &backoff.failures, kCount,
       "This many failures in a row arm backoff. 0 turns it off."},
      {"backoff", "ticks", &backoff.ticks, kCount,
       "How long backoff lasts, counted from the last failure."},
      {"backoff", "cell", &backoff.cell, {0, 1e15},
       "Goals in one cell of this size share a count. 0: eight radii, or more to suit the map."},
      {"backoff", "repath_ticks", &backoff.repath_ticks, kCount,
       "An agent that asks much the same within this many ticks is throttled. 0 turns it off."},
      {"tags", "restricted", &tags.restricted, kNoRange,
       "Tags that are forbidden unless a profile allows them."},
  };
  // clang-format on
}

std::string ConfigKey::FullName() const { return std::string(section) + "." + std::string(name); }

bool ConfigKey::Takes(double number) const {
  if (range.ends_only) return number == range.min || number == range.max;
  return (range.above_min ? number > range.min : number >= range.min) && number <= range.max;
}

std::string ConfigKey::Requirement() const {
  const std::string must = FullName() + " must be ";
  if (std::holds_alternative<bool*>(field)) return must + "true or false";
  if (std::holds_alternative<StepStyle*>(field)) return must + R"("corners" or "lattice")";
  if (std::holds_alternative<std::vector<std::string>*>(field)) return must + "a list of strings";
  const auto min = static_cast<std::int64_t>(range.min);
  const auto max = static_cast<std::int64_t>(range.max);
  if (range.ends_only) return absl::StrCat(must, min, " or ", max);
  const char* kind = std::holds_alternative<double*>(field) ? "a number" : "a whole number";
  return range.above_min ? absl::StrCat(must, kind, " above ", min, " and at most ", max)
                         : absl::StrCat(must, kind, " from ", min, " to ", max);
}

Result<> CheckKeys(const Config& config) {
  Config copy = config;
  for (const ConfigKey& key : KeysOf(copy)) {
    if (!HasGoodValue(key)) return Error{key.Requirement()};
  }
  return {};
}

Result<> CheckProfile(const std::string& name, const Profile& profile) {
  const Result<> good = Rules::Check(profile);
  return good ? good : Error{"profile '" + name + "': " + good.error().message};
}

std::string_view NameOf(StepStyle style) {
  return style == StepStyle::kLattice ? "lattice" : "corners";
}

std::string Nearest(std::string_view word, std::span<const std::string> candidates) {
  // The last part counts most, so that a key under the wrong section finds its own.
  const auto remoteness = [word](std::string_view candidate) {
    const std::string_view part = LastPart(candidate);
    const bool cut_short = LastPart(word).size() >= 4 && part.starts_with(LastPart(word));
    return EditDistance(word, candidate) + (cut_short ? 0 : 3 * EditDistance(LastPart(word), part));
  };
  return *std::min_element(
      candidates.begin(), candidates.end(),
      [&](const std::string& a, const std::string& b) { return remoteness(a) < remoteness(b); });
}

}  // namespace internal

Result<> CheckConfig(const Config& config) {
  for (const auto& [name, profile] : config.profiles) {
    if (Result<> good = internal::CheckProfile(name, profile); !good) return good;
  }
  return internal::CheckKeys(config);
}

}  // namespace tusk
