#include "tusk/metrics.h"

#include <array>
#include <charconv>
#include <vector>

#include "absl/strings/str_cat.h"

namespace tusk {
namespace {

// In full, with no exponent.
std::string Number(auto value) {
  std::array<char, 512> digits{};
  const auto number = static_cast<double>(value);
  char* const end = digits.data() + digits.size();
  return {digits.data(), std::to_chars(digits.data(), end, number, std::chars_format::fixed).ptr};
}

struct NamedMetric {
  const char* name;
  bool counter;  // Only ever grows.
  std::string value;
  const char* meaning;
  bool varies = false;  // With timing, even in lockstep.
};

// All but the updates by status and the latency.
std::vector<NamedMetric> TableOf(const Metrics& m) {
  constexpr bool kCounter = true;
  constexpr bool kGauge = false;
  constexpr bool kVaries = true;
  return {
      {"ticks", kCounter, Number(m.ticks), "Calls of Tick."},
      {"requests", kCounter, Number(m.requests), "Requests made."},
      {"partials", kCounter, Number(m.count(Status::kPartial)), "Partial paths handed out."},
      {"searches_skipped", kCounter, Number(m.searches_skipped),
       "Requests throttled or backed off."},
      {"search_steps", kCounter, Number(m.search_steps), "Steps that searches have taken.",
       kVaries},
      {"search_seconds", kCounter, Number(m.search_seconds),
       "Time that workers have spent on requests.", kVaries},
      {"background_seconds", kCounter, Number(m.background_seconds),
       "Time spent building ahead of need.", kVaries},
      {"surveys", kCounter, Number(m.surveys), "Tiles whose costs were built.", kVaries},
      {"level_surveys", kCounter, Number(m.level_surveys), "Clusters whose costs were built.",
       kVaries},
      {"survey_evictions", kCounter, Number(m.survey_evictions), "Tiles and clusters evicted.",
       kVaries},
      {"voxel_tiles", kCounter, Number(m.voxel_tiles),
       "Tiles of layers and meshes turned into voxels.", kVaries},
      {"shortcut_hits", kCounter, Number(m.shortcut_hits), "Hits in the shortcut cache.", kVaries},
      {"shortcut_misses", kCounter, Number(m.shortcut_misses), "Misses in the shortcut cache.",
       kVaries},
      {"world_version", kGauge, Number(m.world_version), "The latest version of the world."},
      {"open_requests", kGauge, Number(m.open_requests), "Requests still owed their final update."},
      {"queue_depth", kGauge, Number(m.queue_depth), "Jobs waiting for a worker.", kVaries},
      {"agents", kGauge, Number(m.agents), "Agents that the throttle remembers."},
      {"backoff_entries", kGauge, Number(m.backoff_entries), "Entries in the backoff table."},
      {"world_bytes", kGauge, Number(m.world_bytes),
       "Memory held by the latest version of the world.", kVaries},
      {"survey_bytes", kGauge, Number(m.survey_bytes), "Memory held by the hierarchy.", kVaries},
      {"shortcut_bytes", kGauge, Number(m.shortcut_bytes), "Memory held by the shortcut cache.",
       kVaries},
      {"workers", kGauge, Number(m.workers), "Workers that can run at once.", kVaries},
      {"workers_not_started", kGauge, Number(m.workers_not_started),
       "Workers that the system would not start.", kVaries},
  };
}

std::string StatusName(std::size_t i) { return std::string(ToString(static_cast<Status>(i))); }
constexpr auto kFirstFinal = static_cast<std::size_t>(Status::kPartial) + 1;

}  // namespace

std::string ToPrometheus(const Metrics& metrics) {
  std::string text;
  std::string name;
  const auto begin = [&](const std::string& metric, const char* type, const char* meaning) {
    name = "tusk_" + metric;
    absl::StrAppend(&text, "# HELP ", name, " ", meaning, "\n# TYPE ", name, " ", type, "\n");
  };
  begin("final_updates_total", "counter", "Requests ended, by status.");
  for (std::size_t i = kFirstFinal; i < Metrics::kStatuses; ++i) {
    absl::StrAppend(&text, name, "{status=\"", StatusName(i), "\"} ", metrics.updates[i], "\n");
  }
  begin("request_latency_seconds", "histogram", "From a request that ran to its final update.");
  const auto& bounds = LatencyHistogram::kBounds;
  std::uint64_t total = 0;
  for (std::size_t i = 0; i <= bounds.size(); ++i) {
    total += metrics.latency.counts[i];
    const std::string bound = i < bounds.size() ? Number(bounds[i]) : "+Inf";
    absl::StrAppend(&text, name, "_bucket{le=\"", bound, "\"} ", total, "\n");
  }
  absl::StrAppend(&text, name, "_sum ", Number(metrics.latency.sum_seconds), "\n");
  absl::StrAppend(&text, name, "_count ", total, "\n");
  for (const NamedMetric& metric : TableOf(metrics)) {
    begin(absl::StrCat(metric.name, metric.counter ? "_total" : ""),
          metric.counter ? "counter" : "gauge", metric.meaning);
    absl::StrAppend(&text, name, " ", metric.value, "\n");
  }
  return text;
}

std::string ToJsonLine(const Metrics& metrics, bool repeatable_only) {
  std::string json;
  for (const NamedMetric& metric : TableOf(metrics)) {
    if (metric.varies && repeatable_only) continue;
    absl::StrAppend(&json, json.empty() ? "{\"" : ",\"", metric.name, "\":", metric.value);
  }
  for (std::size_t i = kFirstFinal; i < Metrics::kStatuses; ++i) {
    absl::StrAppend(&json, ",\"", StatusName(i), "\":", metrics.updates[i]);
  }
  return json + "}";
}

}  // namespace tusk
