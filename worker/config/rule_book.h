// A config's profiles, combined on demand.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/base/brief_mutex.h"
#include "core/base/rules.h"
#include "tusk/config.h"

namespace tusk::internal {

// Safe from any thread.
class RuleBook {
 public:
  explicit RuleBook(const Config& config);

  // Fails on a profile that is unknown or has a bad value. One that is named twice counts once.
  Result<std::shared_ptr<const Rules>> Find(const std::vector<std::string>& names) const;

 private:
  Result<std::shared_ptr<const Rules>> Combine(std::vector<std::string> names) const;
  Error Unknown(const std::string& name) const;

  std::map<std::string, Profile> profiles_;
  std::vector<std::string> restricted_;
  std::shared_ptr<const Rules> plain_;  // For no profiles.
  mutable BriefMutex mutex_;
  mutable absl::flat_hash_map<std::vector<std::string>, std::shared_ptr<const Rules>> combined_;
};

}  // namespace tusk::internal
