// The soak's world: a level on which props come, move and go, with a map of each recent version.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/base/hash.h"
#include "tusk/map.h"
#include "tusk/service.h"

namespace tusk::soak {

using internal::Random;

class Fairground {
 public:
  explicit Fairground(std::uint64_t seed);

  // Adds the profiles that requests name.
  static Config WithProfiles(Config config);
  World Open() const;
  // Any thread. Many are bound for a few places, which pens shut off now and then.
  PathRequest DrawRequest(Random& random) const;

  // Adds, moves, switches, replaces or removes a prop. Fails if the service refuses that.
  Result<> Edit(Service& service, Random& random);
  // Null if there is none.
  ObstacleId AnyObstacle(Random& random) const;

  // Notes that the props as they stand make this version.
  void Record(std::uint64_t version);
  void ForgetBefore(std::uint64_t version);
  // Fails if the version was never recorded, or is forgotten.
  Result<Map> MapAt(std::uint64_t version) const;

 private:
  enum class Kind : std::uint8_t { kCrate, kPillar, kLog, kPen, kPond, kMud, kYard, kLadder };

  struct Prop {
    Feature ToFeature() const;

    Kind kind = Kind::kCrate;
    Point at;
    double size = 0;
    bool enabled = true;
    ObstacleId id{};
  };

  Prop DrawProp(Random& random) const;
  Result<> Change(Service& service, Random& random);

  Map level_;
  std::vector<Point> places_;
  std::vector<Prop> props_;
  std::map<std::uint64_t, std::vector<Prop>> history_;  // By version.
};

}  // namespace tusk::soak
