// A zone of two storeys. Mobs wander, chase the player on sight and flee when hurt, while doors
// open and shut. It plays two minutes as fast as it can, and prints what happens.
#include <tusk/crowd.h>

#include <cmath>
#include <cstdint>
#include <iostream>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

namespace {

constexpr int kTicksASecond = 20;
constexpr double kUpstairs = 50;  // The storeys lie side by side, this far apart.
constexpr double kSight = 8;
constexpr double kBite = 1.2;
constexpr tusk::Disc kBody{0.4};

double Distance(tusk::Point a, tusk::Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// Each storey has two rooms with two doors between them, and stairs at both ends.
tusk::World BuildKeep(std::vector<tusk::ObstacleId>& doors) {
  const auto storey = [](double x) {
    return tusk::Polygon{{{x, 0}, {x + 40, 0}, {x + 40, 20}, {x, 20}}};
  };
  tusk::World world = *tusk::World::OnFloor({storey(0), storey(kUpstairs)});
  for (const double x : {0.0, kUpstairs}) {
    const auto stretch = [x](double from, double to) {
      return tusk::Box{{x + 19.5, from}, {x + 20.5, to}};
    };
    for (const tusk::Box& wall : {stretch(0, 4), stretch(7, 13), stretch(16, 20)}) world.Add(wall);
    for (const tusk::Box& door : {stretch(4, 7), stretch(13, 16)}) doors.push_back(world.Add(door));
    for (const double pillar : {10, 30}) world.Add(tusk::Circle{{x + pillar, 10}, 1.5});
  }
  for (const tusk::Point stairs : {tusk::Point{2, 18}, tusk::Point{38, 2}}) {
    world.Add(tusk::Link{.from = stairs, .to = {stairs.x + kUpstairs, stairs.y}, .cost = 4});
  }
  return world;
}

class Zone {
 public:
  // In lockstep every run is the same. A real server would leave that off, and sleep between ticks.
  Zone() : paths_(BuildKeep(doors_), {.service = {.lockstep = true}}) {
    player_ = crowd_.Add({.at = {3, 3}, .body = kBody, .speed = 4});
    Patrol();
    for (int i = 0; i < 12; ++i) {
      const tusk::Point home{(i % 2 == 0 ? 14 : 26) + (i < 6 ? 0 : kUpstairs), 3.0 + 2.5 * (i % 6)};
      const tusk::AgentId id = crowd_.Add({.at = home, .body = kBody, .speed = 3.5});
      Wander(id, mobs_[id] = {.number = i, .home = home});
    }
  }

  void Tick() {
    if (tick_ % (3 * kTicksASecond) == 0) SwingDoor();
    for (auto& [id, mob] : mobs_) Think(id, mob);
    for (const tusk::AgentEvent& event : crowd_.Advance(1.0 / kTicksASecond)) Hear(event);
    ++tick_;
  }

 private:
  enum class Mood : std::uint8_t { kWandering, kChasing, kFleeing };
  struct Mob {
    int number = 0;
    tusk::Point home{};
    Mood mood = Mood::kWandering;
    int since = 0;  // The tick on which its mood began.
  };

  std::ostream& Log() const { return std::cout << tick_ / kTicksASecond << " s: "; }
  tusk::Point At(tusk::AgentId id) const { return crowd_.StatusOf(id)->at; }

  // One door is open at a time on each storey.
  void SwingDoor() {
    const std::size_t door = swings_++ * 3 % doors_.size();
    paths_.Edit([&](tusk::World& world) {
      world.SetEnabled(doors_[door], false);
      world.SetEnabled(doors_[door ^ 1U], true);
    });
    Log() << "door " << door << " opens\n";
  }

  void Patrol() {
    const std::vector<tusk::Point> posts{
        {35, 17}, {kUpstairs + 35, 17}, {kUpstairs + 5, 3}, {5, 3}};
    crowd_.MoveTo(player_, posts[posts_visited_++ % posts.size()], 1);
  }

  void SetMood(Mob& mob, Mood mood, std::string_view verb) {
    if (std::exchange(mob.mood, mood) != mood) Log() << "mob " << mob.number << " " << verb << "\n";
    mob.since = tick_;
  }

  void Wander(tusk::AgentId id, Mob& mob) {
    SetMood(mob, Mood::kWandering, "wanders");
    crowd_.Give(id, {.to = mob.home, .goal = tusk::Wander{++seed_}, .range = 8});
  }

  void Think(tusk::AgentId id, Mob& mob) {
    const tusk::Point player = At(player_);
    if (mob.mood == Mood::kWandering && Distance(At(id), player) < kSight &&
        paths_.Sweep(tusk::Disc{}, At(id), player) == 1) {
      SetMood(mob, Mood::kChasing, "chases");
    }
    if (mob.mood != Mood::kChasing) return;
    if (tick_ - mob.since > 10 * kTicksASecond) return Wander(id, mob);
    crowd_.Give(id, {.to = player, .range = kBite, .clear_line = true});  // On every tick.
  }

  void Hear(const tusk::AgentEvent& event) {
    using enum tusk::AgentEventKind;
    const bool rests = event.kind == kArrived || event.kind == kAsCloseAsItGets;
    if (event.agent == player_) {
      if (event.kind == kReachedLink) Log() << "the player takes the stairs\n";
      if (rests) Patrol();
      return;
    }
    Mob& mob = mobs_.at(event.agent);
    if (event.kind == kReachedLink) Log() << "mob " << mob.number << " takes the stairs\n";
    if (event.kind == kDisplaced) Log() << "mob " << mob.number << " is shoved by a door\n";
    if (mob.mood != Mood::kChasing) {
      if (rests) Wander(event.agent, mob);
    } else if (event.kind == kArrived) {  // It bites, and the player hits back.
      SetMood(mob, Mood::kFleeing, "flees");
      crowd_.Give(event.agent, {.to = At(player_), .goal = tusk::AwayFrom{}, .range = 2 * kSight});
    }
  }

  std::vector<tusk::ObstacleId> doors_;
  tusk::Service paths_;
  tusk::Crowd crowd_{paths_, {.avoidance = true}};
  tusk::AgentId player_;
  std::map<tusk::AgentId, Mob> mobs_;
  int tick_ = 0;
  std::size_t swings_ = 0;
  std::size_t posts_visited_ = 0;
  std::uint64_t seed_ = 0;
};

}  // namespace

int main() {
  Zone zone;
  for (int tick = 0; tick < 120 * kTicksASecond; ++tick) zone.Tick();
}
