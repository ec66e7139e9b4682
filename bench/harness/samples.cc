#include "bench/harness/samples.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace tusk::bench {
namespace {

constexpr double kNothing = std::numeric_limits<double>::quiet_NaN();

}  // namespace

void Samples::Add(const Samples& more) {
  values_.insert(values_.end(), more.values_.begin(), more.values_.end());
}

double Samples::Sum() const { return std::accumulate(values_.begin(), values_.end(), 0.0); }

double Samples::Mean() const {
  return values_.empty() ? kNothing : Sum() / static_cast<double>(size());
}

double Samples::GeometricMean() const {
  Samples logarithms;
  for (const double value : values_) logarithms.Add(std::log(value));
  return std::exp(logarithms.Mean());
}

double Samples::Quantile(double share) const {
  if (values_.empty()) return kNothing;
  std::vector<double> sorted = values_;
  std::sort(sorted.begin(), sorted.end());
  const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(size())));
  return sorted[std::clamp<std::size_t>(rank, 1, size()) - 1];
}

}  // namespace tusk::bench
