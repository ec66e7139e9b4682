// What tags mean to one kind of agent.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace tusk {

// Profiles on one request combine: `forbid` and `allow` unite and `forbid` wins, costs multiply,
// and tolls add.
struct Profile {
  std::vector<std::string> forbid{};     // Areas, links and exits with these tags are walls.
  std::vector<std::string> allow{};      // Opens obstacles with these tags, and restricted tags.
  std::map<std::string, double> cost{};  // Multiplies the length travelled inside. Positive.
  std::map<std::string, double> toll{};  // Added on each entry. Not negative.

  friend bool operator==(const Profile&, const Profile&) = default;
};

}  // namespace tusk
