#include "tusk/metrics.h"

#include <array>
#include <charconv>

#include "worker/metric_table.h"

namespace tusk {

std::vector<internal::NamedMetric> internal::TableOf(const Metrics& m) {
  const auto counter = [](std::string_view name, auto value, std::string_view meaning) {
    return NamedMetric{name, true, static_cast<double>(value), meaning};
  };
  const auto gauge = [](std::string_view name, auto value, std::string_view meaning) {
    return NamedMetric{name, false, static_cast<double>(value), meaning};
  };
  return {
      counter("ticks", m.ticks, "Calls of Tick."),
      counter("requests", m.requests, "Requests made."),
      counter("partials", m.count(Status::kPartial), "Partial paths handed out."),
      counter("searches_skipped", m.searches_skipped, "Requests throttled or backed off."),
      counter("search_steps", m.search_steps, "Steps that searches have taken."),
      counter("search_seconds", m.search_seconds, "Time that workers have spent on requests."),
      counter("background_seconds", m.background_seconds, "Time spent surveying ahead of need."),
      counter("surveys", m.surveys, "Tiles surveyed."),
      counter("cell_surveys", m.cell_surveys, "Cells surveyed, in the levels above the tiles."),
      counter("survey_evictions", m.survey_evictions, "Surveys dropped to save memory."),
      counter("shortcut_hits", m.shortcut_hits, "Hits in the shortcut cache."),
      counter("shortcut_misses", m.shortcut_misses, "Misses in the shortcut cache."),
      gauge("world_version", m.world_version, "The latest version of the world."),
      gauge("open_requests", m.open_requests, "Requests still owed their final update."),
      gauge("queue_depth", m.queue_depth, "Jobs waiting for a worker."),
      gauge("agents", m.agents, "Agents that the throttle remembers."),
      gauge("backoff_entries", m.backoff_entries, "Entries in the backoff table."),
      gauge("world_bytes", m.world_bytes, "Memory held by the latest version of the world."),
      gauge("survey_bytes", m.survey_bytes, "Memory held by surveys."),
      gauge("shortcut_bytes", m.shortcut_bytes, "Memory held by the shortcut cache."),
  };
}

namespace {

std::string Number(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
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
  for (const internal::NamedMetric& metric : internal::TableOf(metrics)) {
    const std::string name = "tusk_" + std::string(metric.name) + (metric.counter ? "_total" : "");
    text += Heading(name, metric.counter ? "counter" : "gauge", metric.meaning);
    text += name + " " + Number(metric.value) + "\n";
  }
  return text;
}

}  // namespace tusk
