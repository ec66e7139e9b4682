#include "worker/config/rule_book.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "worker/config/config_keys.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kMaxCombinations = 4096;

}  // namespace

RuleBook::RuleBook(const Config& config)
    : profiles_(config.profiles),
      restricted_(config.tags.restricted),
      plain_(Rules::Combine({}, restricted_)) {}

Result<std::shared_ptr<const Rules>> RuleBook::Find(const std::vector<std::string>& names) const {
  if (names.empty()) return plain_;
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = combined_.find(names); known != combined_.end()) return known->second;
  }
  Result<std::shared_ptr<const Rules>> rules = Combine(names);
  if (rules) {
    const std::lock_guard lock(mutex_);
    if (combined_.size() >= kMaxCombinations) combined_.clear();
    combined_.emplace(names, *rules);
  }
  return rules;
}

Result<std::shared_ptr<const Rules>> RuleBook::Combine(std::vector<std::string> names) const {
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  std::vector<const Profile*> profiles;
  for (const std::string& name : names) {
    const auto found = profiles_.find(name);
    if (found == profiles_.end()) return Unknown(name);
    if (const Result<> good = CheckProfile(name, found->second); !good) return good.error();
    profiles.push_back(&found->second);
  }
  std::shared_ptr<const Rules> rules = Rules::Combine(profiles, restricted_);
  for (const Rules::Entry& entry : rules->entries()) {
    if (!std::isnormal(entry.effect.factor) || !std::isfinite(entry.effect.toll)) {
      return Error{"the profiles combine to a cost or toll too large or small to compute with"};
    }
  }
  return rules;
}

Error RuleBook::Unknown(const std::string& name) const {
  std::vector<std::string> known;
  known.reserve(profiles_.size());
  for (const auto& [other, profile] : profiles_) known.push_back(other);
  return {
      "unknown profile '" + name + "'; " +
      (known.empty() ? "the config has none" : "the nearest is '" + Nearest(name, known) + "'")};
}

}  // namespace tusk::internal
