#include "tusk/metrics.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <string>

namespace tusk {
namespace {

Metrics Sample() {
  Metrics metrics{.requests = 12'000'000, .search_seconds = 0.25, .queue_depth = 3};
  metrics.updates[static_cast<std::size_t>(Status::kBackedOff)] = 7;
  metrics.latency.counts.front() = 2;
  metrics.latency.counts.back() = 1;
  return metrics;
}

TEST(Metrics, PrometheusBucketsAreCumulative) {
  const std::string text = ToPrometheus(Sample());
  for (const char* line :
       {"\ntusk_requests_total 12000000\n", "\ntusk_queue_depth 3\n",
        "\ntusk_final_updates_total{status=\"backed_off\"} 7\n", "_bucket{le=\"0.0001\"} 2\n",
        "_bucket{le=\"10\"} 2\n", "_bucket{le=\"+Inf\"} 3\n", "_seconds_count 3\n"}) {
    EXPECT_NE(text.find(line), std::string::npos) << line;
  }
}

TEST(Metrics, JsonCanLeaveOutWhatVariesWithTiming) {
  EXPECT_NE(ToJsonLine(Sample()).find("\"search_seconds\":0.25,"), std::string::npos);
  EXPECT_EQ(ToJsonLine(Sample(), true).find("seconds"), std::string::npos);
  EXPECT_NE(ToJsonLine(Sample(), true).find("\"backed_off\":7,"), std::string::npos);
}

TEST(Metrics, PromtoolAcceptsThem) {
  const std::string promtool = TUSK_PROMTOOL;
  if (promtool.ends_with("NOTFOUND")) GTEST_SKIP() << "promtool is not installed";
  const std::string file = "metrics_test.prom";
  std::ofstream(file) << ToPrometheus(Sample());
  EXPECT_EQ(std::system(('"' + promtool + "\" check metrics < " + file).c_str()), 0);
  std::remove(file.c_str());
}

}  // namespace
}  // namespace tusk
