// The one table of config keys, which drives reading, checking and printing.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tusk/config.h"

namespace tusk::internal {

// The numbers that a key takes.
struct Range {
  double min = 0;
  double max = 0;
  bool above_min = false;  // `min` itself is refused.
  bool ends_only = false;  // Only `min` and `max` are taken.
};

struct ConfigKey {
  using Field =
      std::variant<bool*, int*, std::int64_t*, double*, StepStyle*, std::vector<std::string>*>;

  std::string_view section;
  std::string_view name;
  Field field;
  Range range;
  std::string_view meaning;

  std::string FullName() const;
  bool Takes(double number) const;
  // "service.workers must be a whole number from 0 to 256".
  std::string Requirement() const;
};

// Every key but the profiles', section by section, pointing into `config`.
std::vector<ConfigKey> KeysOf(Config& config);

// CheckConfig, less the profiles.
Result<> CheckKeys(const Config& config);
Result<> CheckProfile(const std::string& name, const Profile& profile);

std::string_view NameOf(StepStyle style);

// The candidate that `word` is likeliest to be a misspelling of. There must be one.
std::string Nearest(std::string_view word, std::span<const std::string> candidates);

}  // namespace tusk::internal
