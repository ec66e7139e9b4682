// A zone on real storeys, straight from a level's triangles. Mobs wander, chase the player on sight
// and flee when hurt, while a crate is pushed on and off the bridge. It plays two minutes as fast
// as it can, and prints what happens.
//
//   level_server_example examples/storeys.obj
#include <tusk/crowd.h>
#include <tusk/level_file.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <map>
#include <string_view>
#include <utility>

namespace {

constexpr int kTicksASecond = 20;
constexpr double kStorey = 3;
constexpr double kSight = 8;
constexpr double kBite = 1.2;
constexpr tusk::Disc kBody{0.4};
constexpr tusk::Walker kWalker{.height = 1.8, .step = 0.4};
// In the world's axes, where z is up: the hall, the terrace, the roof and the road.
constexpr std::array<tusk::Point3, 4> kPosts{{{10, 7, 0}, {30, 8, 3}, {14, 12, 6}, {21, 16, 0}}};

tusk::Order Toward(tusk::Point3 at, double range, tusk::Goal goal = tusk::ToPoint{}) {
  return {.to = {at.x, at.y}, .goal = std::move(goal), .range = range, .to_height = at.z};
}

// It stands under the bridge, where it is in nobody's way up there.
tusk::Mesh Crate() {
  tusk::Mesh crate;
  for (const double z : {0.0, 1.5}) {
    for (const double y : {6.5, 8.5}) {
      for (const double x : {20.0, 22.0}) crate.vertices.push_back({x, y, z});
    }
  }
  crate.indices = {4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 1, 3, 7,
                   1, 7, 5, 3, 2, 6, 3, 6, 7, 2, 0, 4, 2, 4, 6};
  return crate;
}

class Zone {
 public:
  // In lockstep every run is the same. A real server would leave that off, and sleep between ticks.
  explicit Zone(tusk::World world) : paths_(std::move(world), {.service = {.lockstep = true}}) {
    paths_.Edit([&](tusk::World& edited) { crate_ = tusk::AddMesh(edited, Crate()); });
    player_ = Spawn({21, 35, 0}, 4);
    Patrol();
    for (int i = 0; i < 8; ++i) {
      tusk::Point3 home = kPosts[i % kPosts.size()];
      home.x += i < 4 ? -0.5 : 0.5;
      const tusk::AgentId id = Spawn(home, 3.5);
      Wander(id, mobs_[id] = {.number = i, .home = home, .storey = StoreyOf(home)});
    }
  }

  void Tick() {
    if (++tick_ % (15 * kTicksASecond) == 0) HoistCrate();
    for (auto& [id, mob] : mobs_) Think(id, mob);
    for (const tusk::AgentEvent& event : crowd_.Advance(1.0 / kTicksASecond)) Hear(event);
  }

 private:
  enum class Mood : std::uint8_t { kWandering, kChasing, kFleeing };
  struct Mob {
    int number = 0;
    tusk::Point3 home{};
    long storey = 0;
    Mood mood = Mood::kWandering;
    int since = 0;  // The tick on which its mood began.
  };

  static long StoreyOf(tusk::Point3 at) { return std::lround(at.z / kStorey); }
  std::ostream& Log() const { return std::cout << tick_ / kTicksASecond << " s: "; }

  tusk::Point3 At(tusk::AgentId id) const {
    const tusk::AgentStatus status = *crowd_.StatusOf(id);
    return {status.at.x, status.at.y, status.height};
  }

  tusk::AgentId Spawn(tusk::Point3 at, double speed) {
    return crowd_.Add(
        {.at = {at.x, at.y}, .body = kBody, .speed = speed, .height = at.z, .walker = kWalker});
  }

  // Only the tiles that the crate touches are found again.
  void HoistCrate() {
    crate_is_up_ = !crate_is_up_;
    paths_.Raise(crate_, crate_is_up_ ? kStorey : -kStorey);
    Log() << "the crate " << (crate_is_up_ ? "blocks" : "clears") << " the bridge\n";
  }

  void Patrol() { crowd_.Give(player_, Toward(kPosts[posts_visited_++ % kPosts.size()], 1)); }

  void SetMood(Mob& mob, Mood mood, std::string_view verb) {
    if (std::exchange(mob.mood, mood) != mood) Log() << "mob " << mob.number << " " << verb << "\n";
    mob.since = tick_;
  }

  void Wander(tusk::AgentId id, Mob& mob) {
    SetMood(mob, Mood::kWandering, "wanders");
    crowd_.Give(id, Toward(mob.home, 8, tusk::Wander{++seed_}));
  }

  // One who is in range with a clear line has nowhere to walk. Floors block the line as walls do.
  bool Sees(tusk::Point3 from, tusk::Point3 to) const {
    const double x = to.x - from.x, y = to.y - from.y, z = to.z - from.z;
    if (x * x + y * y + z * z > kSight * kSight) return false;
    const tusk::PathUpdate path = paths_.FindNow({.from = {from.x, from.y},
                                                  .to = {to.x, to.y},
                                                  .body = kBody,
                                                  .range = kSight,
                                                  .clear_line = true,
                                                  .from_height = from.z,
                                                  .to_height = to.z,
                                                  .walker = kWalker});
    return path.status == tusk::Status::kFound && path.length == 0;
  }

  void Think(tusk::AgentId id, Mob& mob) {
    const tusk::Point3 at = At(id), player = At(player_);
    if (std::exchange(mob.storey, StoreyOf(at)) != StoreyOf(at))
      Log() << "mob " << mob.number << " reaches storey " << mob.storey << "\n";
    const bool looks = (tick_ + mob.number) % 10 == 0;
    if (mob.mood == Mood::kWandering && looks && Sees(at, player))
      SetMood(mob, Mood::kChasing, "chases");
    if (mob.mood != Mood::kChasing) return;
    if (tick_ - mob.since > 10 * kTicksASecond) return Wander(id, mob);
    tusk::Order chase = Toward(player, kBite);
    chase.clear_line = true;
    crowd_.Give(id, chase);  // On every tick.
  }

  void Hear(const tusk::AgentEvent& event) {
    using enum tusk::AgentEventKind;
    const bool rests = event.kind == kArrived || event.kind == kAsCloseAsItGets;
    if (event.agent == player_) {
      if (!rests) return;
      Log() << "the player stops on storey " << StoreyOf(At(player_)) << "\n";
      return Patrol();
    }
    Mob& mob = mobs_.at(event.agent);
    if (mob.mood != Mood::kChasing) {
      if (rests) Wander(event.agent, mob);
    } else if (event.kind == kArrived) {  // It bites, and the player hits back.
      SetMood(mob, Mood::kFleeing, "flees");
      crowd_.Give(event.agent, Toward(At(player_), 2 * kSight, tusk::AwayFrom{}));
    }
  }

  tusk::Service paths_;
  tusk::Crowd crowd_{paths_, {.avoidance = true}};
  tusk::ObstacleId crate_;
  bool crate_is_up_ = false;
  tusk::AgentId player_;
  std::map<tusk::AgentId, Mob> mobs_;
  int tick_ = 0;
  std::size_t posts_visited_ = 0;
  std::uint64_t seed_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const tusk::Result<tusk::Level> level =
      tusk::ReadLevel(argc > 1 ? argv[1] : "examples/storeys.obj");
  tusk::Result<tusk::World> world = level ? tusk::WorldOfLevel(level->meshes[0]) : level.error();
  if (!world) {
    std::cerr << world.error().message << "\n";
    return 1;
  }
  Zone zone(*std::move(world));
  for (int tick = 0; tick < 120 * kTicksASecond; ++tick) zone.Tick();
}
