// A world under seeded random edits, with a record of what it holds.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tools/scenes/props.h"
#include "tools/scenes/scenes.h"
#include "tusk/service.h"

namespace tusk {

class ChangingWorld {
 public:
  // A messy scene, crossed by walls that shut parts of it off.
  ChangingWorld(std::uint64_t seed, int links) : random_(seed) {
    const Map map = scenes::Messy(seed, {.obstacles = 14, .areas = 2, .links = links});
    bounds_ = map.bounds;
    for (const MapFeature& item : map.features) items_.push_back({item.feature});
    for (int i = 0; i < 3; ++i) items_.push_back({RandomPen()});
  }

  // A new world with the same features. Later edits go by the ids that they have in it.
  World Load() {
    World world = *World::InBounds(bounds_);
    for (Item& item : items_) {
      item.id = world.Add(item.feature);
      for (const Point by : item.moves) world.Move(item.id, by);
      world.SetEnabled(item.id, item.enabled);
    }
    return world;
  }

  void Edit(Service& service) {
    const auto at = items_.begin() + static_cast<std::ptrdiff_t>(random_.Below(items_.size()));
    const std::uint64_t kind = random_.Below(5);
    if (kind == 0 && items_.size() > 10) {
      service.Remove(at->id);
      items_.erase(at);
    } else if (kind == 1) {
      service.Move(at->id, at->moves.emplace_back(random_.In({{-1, -1}, {1, 1}})));
    } else if (kind == 2) {
      at->enabled = !at->enabled;
      service.SetEnabled(at->id, at->enabled);
    } else if (kind == 3) {
      *at = {RandomPen(), at->id, at->enabled};
      service.Replace(at->id, at->feature);
    } else {
      const Feature crate = Obstacle{internal::Around(Anywhere(), 0.4)};
      items_.push_back({crate, service.Add(crate)});
    }
  }

  // Most are bound for one of a few places, so that failures add up.
  PathRequest Request() {
    internal::Random place(random_.Below(4));
    const Point stray = random_.Below(2) == 0 ? Point{} : random_.In({{-1, -1}, {1, 1}});
    PathRequest request{.from = Anywhere(), .to = place.In(bounds_) + stray};
    request.body = Disc{random_.Below(4) == 0 ? 0 : 0.4};
    request.range = random_.Below(4) == 0 ? 1 : 0;
    if (random_.Below(4) == 0) request.profiles = {"swimmer"};
    return request;
  }

  static Config WithProfiles(Config config) {
    config.profiles["swimmer"] = {.forbid = {"private", "ladder"}, .allow = {"water"}};
    return config;
  }

  internal::Random& random() { return random_; }

 private:
  struct Item {
    Feature feature;
    ObstacleId id{};
    bool enabled = true;
    std::vector<Point> moves{};
  };

  Point Anywhere() { return random_.In(bounds_); }

  // Round one of the places that requests are bound for.
  Feature RandomPen() {
    const Point place = internal::Random(random_.Below(4)).In(bounds_);
    return Obstacle{scenes::FenceRound(internal::Around(place, random_.Between(1, 5)))};
  }

  internal::Random random_;
  Box bounds_;
  std::vector<Item> items_;
};

}  // namespace tusk
