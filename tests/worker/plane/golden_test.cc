// Pins the results of one lockstep game, which every platform must give. A change that moves the
// hash changes what players' games do, so it must be deliberate.
#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "tests/support/driving.h"
#include "tusk/crowd.h"
#include "tusk/save.h"
#include "tusk/service.h"

namespace tusk {
namespace {

using internal::Hash;
using internal::Mix;
using internal::MixPoint;
using internal::MixReal;

constexpr std::uint64_t kGoldenOpening = 0x0a2c2c982cd2c219;  // Of the first 400 ticks.
constexpr std::uint64_t kGoldenHash = 0x029e35fe410ae813;
// Of the bytes of the save, which also follow its format. Every platform writes these and goes on
// from them, so each loads the others' saves.
constexpr std::uint64_t kGoldenSave = 0xe42f945b39ecc99f;
constexpr std::uint64_t kGoldenLargeWorld = 0x53b6ed117818a8bf;

constexpr Box kBounds{{0, 0}, {160, 120}};
constexpr Point kInPen{130, 95};

Hash MixUpdate(Hash hash, const PathUpdate& update) {
  hash = MixReal(Mix(hash + update.ticket.value, static_cast<int>(update.status)), update.cost);
  for (const Point point : update.points) hash = MixPoint(hash, point);
  return hash;
}

// Requests of every kind, edits and a crowd, in a town with roads, mud, links and a pen. It uses
// no trigonometry, which differs between platforms.
class Game {
 public:
  explicit Game(const Config& config)
      : executor_(MakeThreadExecutor(config.service.workers)),
        service_(std::make_unique<Service>(*World::InBounds(kBounds), config, executor_)),
        crowd_(std::make_unique<Crowd>(*service_, CrowdOptions{.avoidance = true})) {
    service_->Edit([this](World& world) { BuildTown(world); });
    for (int i = 0; i < 40; ++i) {
      AgentSpec spec{.at = Anywhere(), .body = Disc{i % 4 == 0 ? 0.8 : 0.5}, .speed = 4};
      if (i % 3 == 0) spec.profiles = {"cart"};
      agents_.push_back(crowd_->Add(spec));
    }
  }

  std::uint64_t Play(int first_tick, int end) {
    for (int tick = first_tick; tick < end; ++tick) {
      if (tick % 5 == 0) Edit(tick);
      if (tick % 50 == 0) GiveOrders();
      for (int i = 0; i < 3; ++i) service_->Request(NextRequest());
      for (const AgentEvent& event : crowd_->Advance(0.1)) {
        hash_ = MixPoint(Mix(hash_ + event.agent.value, static_cast<int>(event.kind)), event.to);
      }
      for (const PathUpdate& update : crowd_->other_updates()) Record(update);
      for (const AgentId agent : agents_) hash_ = MixPoint(hash_, crowd_->StatusOf(agent)->at);
    }
    return hash_;
  }

  // From here on there is a danger map, and some requests are refined or have a lopsided body.
  void AddDanger() {
    CostGrid danger{.area = {{20, 20}, {84, 68}}, .width = 16, .height = 12, .tags = {"mud"}};
    for (int i = 0; i < 16 * 12; ++i)
      danger.multipliers.push_back(static_cast<float>(random_.Between(1, 2)));
    service_->Edit(
        [&](World& world) { has_danger_ = static_cast<bool>(world.AddCostGrid(danger)); });
    EXPECT_TRUE(has_danger_);
  }

  // Goes on from a save, and returns its bytes. They hold the config, so that is `saved_as`
  // meanwhile.
  std::string SaveAndLoad(const Config& saved_as) {
    const Config own = service_->config();
    EXPECT_TRUE(service_->Reconfigure(saved_as));
    EXPECT_GT(service_->open_requests(), 0);
    std::string bytes = *SaveGame(*service_, crowd_.get(), "\xFF extra");
    LoadedGame loaded = *LoadGame(bytes, executor_);
    crowd_ = std::move(loaded.crowd);
    service_ = std::move(loaded.service);
    EXPECT_TRUE(service_->Reconfigure(own));
    return bytes;
  }

  std::uint64_t CountOf(Status status) const { return service_->metrics().count(status); }
  std::size_t links_taken() const { return links_taken_; }

 private:
  Point Anywhere() { return random_.In(kBounds); }
  Point Near(Point at, double reach) {
    return random_.In({{at.x - reach, at.y - reach}, {at.x + reach, at.y + reach}});
  }

  void BuildTown(World& world) {
    for (int i = 0; i < 60; ++i) {
      const Point at = Anywhere();
      const Point far{at.x + 6, at.y + 5};
      movable_.push_back(world.Add(Box{at, random_.In({{at.x + 1, at.y + 1}, far})}));
      const Point rock = Anywhere();
      world.Add(Polygon{{Near(rock, 4), Near(rock, 4), Near(rock, 4)}});
      world.Add(Circle{Anywhere(), random_.Between(0.2, 1.5)});
    }
    for (int i = 0; i < 5; ++i) {
      world.Add(Area{Circle{Anywhere(), 7}, {"mud"}});
      world.Add(Area{Capsule{Anywhere(), Anywhere(), 1.5}, {"road"}});
      world.Add(Link{.from = Anywhere(), .to = Anywhere(), .cost = 10, .one_way = i == 0});
    }
    world.Add(Area{Box{{70, 40}, {90, 60}}, {"market"}});
    world.Add(Wall{{{124, 93}, {124, 89}, {136, 89}, {136, 101}, {124, 101}, {124, 97}}, 0.2});
    pen_gate_ = world.Add(Wall{{{124, 93}, {124, 97}}, 0.2});
  }

  void Edit(int tick) {
    // Compilers differ on which argument comes first, so no call has two that are random.
    const ObstacleId moved = movable_[random_.Below(movable_.size())];
    service_->Move(moved, Near({}, 1));
    if (tick % 100 == 0) service_->SetEnabled(pen_gate_, tick % 200 == 0);
  }

  void GiveOrders() {
    crowd_->MoveGroup(std::span(agents_).first(20), Anywhere());
    for (const AgentId agent : std::span(agents_).subspan(20)) crowd_->MoveTo(agent, Anywhere());
  }

  PathRequest NextRequest() {
    PathRequest request{.from = Anywhere(), .to = Anywhere(), .body = Disc{0.5}, .snap = 2};
    const std::array<Goal, 4> goals{ToObstacle{movable_[0]}, ToAnyOf{{Anywhere(), Anywhere()}},
                                    AwayFrom{}, Wander{random_.Next()}};
    const std::uint64_t kind = random_.Below(16);
    if (kind < 4) request.goal = goals[kind];
    if (kind < 6) request.range = 8;
    if (kind == 5) request.clear_line = true;
    if (kind == 6) request.margin = 0.5;
    if (kind == 7) request.body = Convex{{{-1, -0.4}, {1, -0.4}, {1, 0.4}, {-1, 0.4}}};
    if (kind > 12) request.to = kInPen;
    if (random_.Below(4) == 0) request.profiles = {"cart"};
    if (kind == 8) request = {.from = {1, 1}, .to = {80, 50}, .snap = 2, .agent = 1};
    if (has_danger_ && kind == 9) request.refine = true;
    if (has_danger_ && kind == 10) request.body = Convex{{{-0.7, -0.3}, {0.9, -0.1}, {0.1, 0.8}}};
    return request;
  }

  void Record(const PathUpdate& update) {
    hash_ = MixUpdate(hash_, update);
    links_taken_ += update.links.size();
  }

  internal::Random random_{1};
  std::shared_ptr<Executor> executor_;
  std::unique_ptr<Service> service_;
  std::unique_ptr<Crowd> crowd_;
  std::vector<AgentId> agents_;
  std::vector<ObstacleId> movable_;
  ObstacleId pen_gate_;
  bool has_danger_ = false;
  std::uint64_t hash_ = 0;
  std::size_t links_taken_ = 0;
};

class GoldenHash : public testing::TestWithParam<std::string_view> {};

TEST_P(GoldenHash, IsThatOfTheRecordedGame) {
  const Config rules = ConfigWith({"service.lockstep=true", "service.steps_per_tick=1500",
                                   "profiles.cart.cost.mud=4", "profiles.cart.cost.road=0.6",
                                   "profiles.cart.toll.market=15"});
  Game game(ConfigWith({GetParam()}, rules));
  const Hash opening = game.Play(0, 400);
  EXPECT_EQ(opening, kGoldenOpening) << std::hex << "0x" << opening;
  using enum Status;
  for (const Status status : {kPartial, kFound, kUnreachable, kThrottled, kBackedOff}) {
    EXPECT_GT(game.CountOf(status), 0) << ToString(status);
  }
  EXPECT_GT(game.links_taken(), 0);

  game.AddDanger();
  game.Play(400, 420);
  const Hash save = internal::MixText(0, game.SaveAndLoad(rules));
  EXPECT_EQ(save, kGoldenSave) << std::hex << "0x" << save;
  const Hash hash = game.Play(420, 480);
  EXPECT_EQ(hash, kGoldenHash) << std::hex << "0x" << hash;
}

INSTANTIATE_TEST_SUITE_P(Lockstep, GoldenHash,
                         testing::Values("service.threads=false", "service.workers=3",
                                         "search.vector_sweeps=false"));

// It has enough tiles for levels, and a cache so small that shortcuts are evicted.
TEST(GoldenLargeWorld, IsThatOfTheRecordedTrips) {
  constexpr Box kLand{{0, 0}, {3000, 3000}};
  internal::Random random(2);
  World world = *World::InBounds(kLand);
  for (int i = 0; i < 40'000; ++i) {
    const Point at = random.In(kLand);
    world.Add(Box{at, random.In({{at.x + 1, at.y + 1}, {at.x + 9, at.y + 9}})});
  }
  Service service(std::move(world),
                  ConfigWith({"service.threads=false", "cache.memory_mb=1"}, InSteps(20'000)));
  Hash hash = 0;
  bool has_evicted = false;
  for (int i = 0; i < 150; ++i) {
    const std::size_t bytes = service.metrics().shortcut_bytes;
    const PathUpdate update = Ask(service, PathRequest{.from = random.In({{0, 0}, {900, 900}}),
                                                       .to = {1200, 1200},
                                                       .body = Disc{0.5},
                                                       .snap = 10});
    hash = Mix(MixUpdate(hash, update), service.ticks());
    has_evicted = has_evicted || service.metrics().shortcut_bytes + 8192 < bytes;
  }
  EXPECT_EQ(hash, kGoldenLargeWorld) << std::hex << "0x" << hash;
  EXPECT_TRUE(has_evicted);
  EXPECT_GT(service.metrics().level_surveys, 0);
}

}  // namespace
}  // namespace tusk
