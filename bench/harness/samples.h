// Statistics of a list of measurements.
#pragma once

#include <cstddef>
#include <vector>

namespace tusk::bench {

// With no values, every statistic but the sum is NaN, which a Table shows as a dash.
class Samples {
 public:
  void Add(double value) { values_.push_back(value); }
  void Add(const Samples& more);

  double Sum() const;
  double Mean() const;
  double GeometricMean() const;
  // The least value that this share of them, 0 to 1, does not exceed.
  double Quantile(double share) const;
  double Min() const { return Quantile(0); }
  double Median() const { return Quantile(0.5); }
  double P99() const { return Quantile(0.99); }
  double Max() const { return Quantile(1); }

  std::size_t size() const { return values_.size(); }
  double operator[](std::size_t i) const { return values_[i]; }

 private:
  std::vector<double> values_;
};

}  // namespace tusk::bench
