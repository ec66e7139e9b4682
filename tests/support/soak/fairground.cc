#include "tests/support/soak/fairground.h"

#include <array>
#include <string>

#include "core/geometry/vec.h"
#include "tools/scenes/props.h"
#include "tools/scenes/scenes.h"

namespace tusk::soak {
namespace {

using internal::Around;
using scenes::Chance;

constexpr double kSide = 80;
constexpr std::size_t kPlaces = 6;
constexpr std::size_t kFewestProps = 8;
constexpr std::size_t kMostProps = 24;

Body DrawBody(Random& random) {
  if (Chance(random, 0.01)) return Disc{random.Between(0.1, 1.5)};  // Never seen before.
  if (Chance(random, 0.05)) return Convex{{{-0.6, -0.3}, {0.6, -0.3}, {0.6, 0.3}, {-0.6, 0.3}}};
  constexpr std::array kRadii{0.0, 0.5, 0.5, 0.5, 1.0};
  return Disc{kRadii[random.Below(kRadii.size())]};
}

std::vector<std::string> DrawProfiles(Random& random) {
  std::vector<std::string> profiles;
  if (Chance(random, 0.1)) profiles.emplace_back("swimmer");
  if (Chance(random, 0.1)) profiles.emplace_back("stranger");
  if (Chance(random, 0.005)) profiles.emplace_back("dandy");
  if (Chance(random, 0.001)) profiles.emplace_back("unknown");
  return profiles;
}

}  // namespace

Fairground::Fairground(std::uint64_t seed) : level_(scenes::Level(seed, kSide)) {
  Random random(seed);
  while (places_.size() < kPlaces) places_.push_back(random.In(level_.bounds));
}

Config Fairground::WithProfiles(Config config) {
  config.profiles["swimmer"] = {.allow = {"water"}};
  config.profiles["stranger"] = {.forbid = {"private", "ladder"}};
  config.profiles["dandy"] = {.cost = {{"mud", 4}}, .toll = {{"private", 10}}};
  return config;
}

World Fairground::Open() const { return std::move(BuildWorld(level_)->world); }

PathRequest Fairground::DrawRequest(Random& random) const {
  const Box& bounds = level_.bounds;
  PathRequest request{.from = random.In(bounds), .to = random.In(bounds)};
  if (Chance(random, 0.5)) request.to = places_[random.Below(kPlaces)];
  request.body = DrawBody(random);
  request.profiles = DrawProfiles(random);
  if (Chance(random, 0.1)) request.range = 2;
  if (Chance(random, 0.02)) request.margin = 0.5;
  if (Chance(random, 0.02)) {
    const std::array<Goal, 3> goals{ToAnyOf{places_}, AwayFrom{}, Wander{random.Next()}};
    request.goal = goals[random.Below(goals.size())];
    request.range = 8;
  }
  request.priority = static_cast<int>(random.Below(3));
  return request;
}

Feature Fairground::Prop::ToFeature() const {
  const Box box = Around(at, size);
  const auto [min, max] = box;
  switch (kind) {
    case Kind::kCrate:
      return Obstacle{box};
    case Kind::kPillar:
      return Obstacle{Circle{at, size}};
    case Kind::kLog:
      return Obstacle{Capsule{min, max, 0.3}};
    case Kind::kPen:
      return Obstacle{scenes::FenceRound(box)};
    case Kind::kPond:
      return Obstacle{Polygon{{min, {max.x, min.y}, max}}, {"water"}};
    case Kind::kMud:
      return Area{box, {"mud"}};
    case Kind::kYard:
      return Area{box, {"private"}};
    case Kind::kLadder:
      break;
  }
  return Link{.from = min, .to = max, .cost = size, .one_way = size > 2, .tags = {"ladder"}};
}

Fairground::Prop Fairground::DrawProp(Random& random) const {
  // Searches take other courses in a world with links, so there should often be none.
  const auto ladder = static_cast<std::uint64_t>(Kind::kLadder);
  const auto kind = static_cast<Kind>(Chance(random, 0.02) ? ladder : random.Below(ladder));
  const Point at = kind == Kind::kPen ? places_[random.Below(kPlaces)] : random.In(level_.bounds);
  return {kind, at, random.Between(0.5, 4)};
}

Result<> Fairground::Edit(Service& service, Random& random) {
  Result<> done = Change(service, random);
  Record(service.world_version());
  return done;
}

Result<> Fairground::Change(Service& service, Random& random) {
  const std::uint64_t choice = random.Below(5);
  if (props_.size() < kFewestProps || (choice == 0 && props_.size() < kMostProps)) {
    Prop& prop = props_.emplace_back(DrawProp(random));
    Error why;
    prop.id = service.Add(prop.ToFeature(), &why);
    return prop.id ? Result<>() : why;
  }
  Prop& prop = props_[random.Below(props_.size())];
  const ObstacleId id = prop.id;
  if (choice <= 1) {
    prop = props_.back();
    props_.pop_back();
    return service.Remove(id);
  }
  if (choice == 2) {
    const Point by = random.In(Around({}, 2));
    prop.at = prop.at + by;
    return service.Move(id, by);
  }
  if (choice == 3) {
    prop.enabled = !prop.enabled;
    return service.SetEnabled(id, prop.enabled);
  }
  const Prop other = DrawProp(random);
  prop = {other.kind, other.at, other.size, prop.enabled, id};
  return service.Replace(id, prop.ToFeature());
}

ObstacleId Fairground::AnyObstacle(Random& random) const {
  return props_.empty() ? ObstacleId{} : props_[random.Below(props_.size())].id;
}

void Fairground::Record(std::uint64_t version) { history_[version] = props_; }

void Fairground::ForgetBefore(std::uint64_t version) {
  history_.erase(history_.begin(), history_.lower_bound(version));
}

Result<Map> Fairground::MapAt(std::uint64_t version) const {
  const auto props = history_.find(version);
  if (props == history_.end()) return Error{"there is no version " + std::to_string(version)};
  Map map = level_;
  for (const Prop& prop : props->second) {
    if (prop.enabled) map.features.push_back({prop.ToFeature()});
  }
  return map;
}

}  // namespace tusk::soak
