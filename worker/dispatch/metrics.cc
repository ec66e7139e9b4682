#include "tusk/metrics.h"

#include <array>
#include <charconv>
#include <string_view>
#include <vector>

namespace tusk {

namespace {

struct NamedMetric {
  std::string_view name;
  bool counter;  // Only ever grows.
  double value;
  std::string_view meaning;
  bool repeatable = true;  // In lockstep.
};

// All but the updates by status and the latency.
std::vector<NamedMetric> TableOf(const Metrics& m) {
  const auto counter = [](std::string_view name, auto value, std::string_view meaning) {
    return NamedMetric{name, true, static_cast<double>(value), meaning};
  };
  const auto gauge = [](std::string_view name, auto value, std::string_view meaning) {
    return NamedMetric{name, false, static_cast<double>(value), meaning};
  };
  const auto varies = [](NamedMetric metric) {
    metric.repeatable = false;
    return metric;
  };
  return {
      counter("ticks", m.ticks, "Calls of Tick."),
      counter("requests", m.requests, "Requests made."),
      counter("partials", m.count(Status::kPartial), "Partial paths handed out."),
      counter("searches_skipped", m.searches_skipped, "Requests throttled or backed off."),
      varies(counter("search_steps", m.search_steps, "Steps that searches have taken.")),
      varies(
          counter("search_seconds", m.search_seconds, "Time that workers have spent on requests.")),
      varies(counter("background_seconds", m.background_seconds,
                     "Time spent surveying ahead of need.")),
      varies(counter("surveys", m.surveys, "Tiles surveyed.")),
      varies(counter("level_surveys", m.level_surveys, "Surveys in the levels above the tiles.")),
      varies(counter("survey_evictions", m.survey_evictions, "Surveys dropped to save memory.")),
      varies(counter("shortcut_hits", m.shortcut_hits, "Hits in the shortcut cache.")),
      varies(counter("shortcut_misses", m.shortcut_misses, "Misses in the shortcut cache.")),
      gauge("world_version", m.world_version, "The latest version of the world."),
      gauge("open_requests", m.open_requests, "Requests still owed their final update."),
      varies(gauge("queue_depth", m.queue_depth, "Jobs waiting for a worker.")),
      gauge("agents", m.agents, "Agents that the throttle remembers."),
      gauge("backoff_entries", m.backoff_entries, "Entries in the backoff table."),
      varies(
          gauge("world_bytes", m.world_bytes, "Memory held by the latest version of the world.")),
      varies(gauge("survey_bytes", m.survey_bytes, "Memory held by surveys.")),
      varies(gauge("shortcut_bytes", m.shortcut_bytes, "Memory held by the shortcut cache.")),
  };
}

std::string Number(double value) {
  std::array<char, 512> digits{};
  char* const end = digits.data() + digits.size();
  return {digits.data(), std::to_chars(digits.data(), end, value, std::chars_format::fixed).ptr};
}

std::string Heading(const std::string& name, std::string_view type, std::string_view meaning) {
  return "# HELP " + name + " " + std::string(meaning) + "\n# TYPE " + name + " " +
         std::string(type) + "\n";
}

std::string FinalUpdates(const Metrics& metrics) {
  const std::string name = "tusk_final_updates_total";
  std::string text = Heading(name, "counter", "Requests ended, by status.");
  for (std::size_t i = 0; i < Metrics::kStatuses; ++i) {
    const auto status = static_cast<Status>(i);
    if (status == Status::kPartial) continue;
    text += name + "{status=\"" + std::string(ToString(status)) + "\"} " +
            std::to_string(metrics.count(status)) + "\n";
  }
  return text;
}

std::string Latency(const LatencyHistogram& latency) {
  const std::string name = "tusk_request_latency_seconds";
  std::string text = Heading(name, "histogram", "From a request that ran to its final update.");
  const auto& bounds = LatencyHistogram::kBounds;
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < latency.counts.size(); ++i) {
    total += latency.counts[i];
    text += name + "_bucket{le=\"" + (i < bounds.size() ? Number(bounds[i]) : "+Inf") + "\"} " +
            std::to_string(total) + "\n";
  }
  text += name + "_sum " + Number(latency.sum_seconds) + "\n";
  return text + name + "_count " + std::to_string(total) + "\n";
}

}  // namespace

std::string ToPrometheus(const Metrics& metrics) {
  std::string text = FinalUpdates(metrics) + Latency(metrics.latency);
  for (const NamedMetric& metric : TableOf(metrics)) {
    const std::string name = "tusk_" + std::string(metric.name) + (metric.counter ? "_total" : "");
    text += Heading(name, metric.counter ? "counter" : "gauge", metric.meaning);
    text += name + " " + Number(metric.value) + "\n";
  }
  return text;
}

std::string ToJsonLine(const Metrics& metrics, bool repeatable_only) {
  std::string json;
  const auto add = [&json](std::string_view name, double value) {
    json.append(json.empty() ? "{\"" : ",\"").append(name).append("\":").append(Number(value));
  };
  for (const NamedMetric& metric : TableOf(metrics)) {
    if (metric.repeatable || !repeatable_only) add(metric.name, metric.value);
  }
  for (std::size_t i = 0; i < Metrics::kStatuses; ++i) {
    const auto status = static_cast<Status>(i);
    if (status != Status::kPartial) {
      add(ToString(status), static_cast<double>(metrics.count(status)));
    }
  }
  return json + "}";
}

}  // namespace tusk
