// What a service has done so far, and what it holds now.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "tusk/update.h"

namespace tusk {

struct LatencyHistogram {
  // Upper bounds, in seconds. Later releases may have others.
  static constexpr std::array<double, 12> kBounds = {0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.02,
                                                     0.04,   0.1,     0.25,  1,      2.5,  10};

  // Each sample counts once, under the first bound that holds it. The last count is of the rest.
  std::array<std::uint64_t, kBounds.size() + 1> counts{};
  double sum_seconds = 0;
};

struct Metrics {
  static constexpr std::size_t kStatuses = static_cast<std::size_t>(UpdateStatus::kInvalid) + 1;

  // Totals since the service was made. FindNow counts only towards surveys and shortcuts.
  std::uint64_t ticks = 0;
  std::uint64_t requests = 0;
  std::array<std::uint64_t, kStatuses> updates{};  // Handed out, by status; see count().
  std::uint64_t searches_skipped = 0;              // Throttled or backed off.
  std::uint64_t search_steps = 0;                  // In the unit of service.steps_per_tick.
  double search_seconds = 0;                       // Spent by workers on requests.
  double background_seconds = 0;       // Spent by workers on prewarming and surveying ahead.
  LatencyHistogram latency{};          // From a request to its final update, for those that ran.
  std::uint64_t surveys = 0;           // Of tiles.
  std::uint64_t level_surveys = 0;     // In the levels above the tiles.
  std::uint64_t survey_evictions = 0;  // Dropped to stay under hierarchy.memory_mb.
  std::uint64_t shortcut_hits = 0;
  std::uint64_t shortcut_misses = 0;

  // As things stand.
  std::uint64_t world_version = 0;
  std::size_t open_requests = 0;  // Still owed their final update.
  std::size_t queue_depth = 0;    // Waiting for a worker, to start or to resume.
  std::size_t agents = 0;         // Remembered by the throttle.
  std::size_t backoff_entries = 0;
  std::size_t world_bytes = 0;
  std::size_t survey_bytes = 0;
  std::size_t shortcut_bytes = 0;
  int workers = 0;              // That can run at once. 0 until the first request.
  int workers_not_started = 0;  // Asked for, but refused by the system.
  // A total: how often a layer or mesh has been turned into voxels for one tile.
  std::uint64_t voxel_tiles = 0;

  std::uint64_t count(UpdateStatus status) const {
    return updates[static_cast<std::size_t>(status)];
  }
};

// In Prometheus's text format. Every name begins with "tusk_".
std::string ToPrometheus(const Metrics& metrics);
// As one flat JSON object, without the histogram. `repeatable_only` leaves out what varies with
// timing even in lockstep.
std::string ToJsonLine(const Metrics& metrics, bool repeatable_only = false);

}  // namespace tusk
