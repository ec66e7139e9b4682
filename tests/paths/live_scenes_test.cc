// Random scenes that change under a running service, with every update held to the oracles.
#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"
#include "tests/paths/judge.h"
#include "tests/paths/trial.h"
#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

using scenes::Chance;

constexpr int kRounds = 5;

// A mess with a pen round each end of a trip. Edits open and shut them.
class LiveScene {
 public:
  LiveScene(std::uint64_t seed, const scenes::Mess& mess, const Config& config)
      : random_(seed),
        map_(scenes::Messy(random_.Next(), mess)),
        body_(Chance(random_, 0.7) ? AnyDisc(random_) : AnyConvex(random_)),
        config_(config),
        service_(*World::InBounds(map_.bounds), config) {
    const oracle::Solids solids(map_);
    for (Point& end : ends_) end = AnyFit(random_, map_.bounds, solids, body_);
    for (const MapFeature& item : map_.features) Add(item.feature);
    Add(AnyPen());
  }

  // Edits overtake the requests that are still open.
  void Play(std::map<Status, std::size_t>& counts) {
    for (int round = 0; round < kRounds; ++round) {
      AskFromOneStart(counts);
      Edit();
    }
    while (service_.open_requests() > 0) Tick(counts);
    EXPECT_TRUE(asked_.empty()) << "a request had no final update";
  }

 private:
  struct Item {
    Feature feature;
    ObstacleId id;
    bool enabled = true;
  };
  struct Asked {
    PathRequest request;
    const Judge* judge;
    std::uint64_t version;
    std::vector<Point> last_partial{};
  };

  void Add(const Feature& feature) { items_.push_back({feature, service_.Add(feature)}); }

  // Half have a gap, which may be too narrow.
  Feature AnyPen() {
    const Point end = ends_[random_.Below(2)];
    const auto [min, max] = internal::Around(end, random_.Between(2, 5));
    const Point last{min.x, min.y + (Chance(random_, 0.5) ? 0 : random_.Between(0, 2.5))};
    return Obstacle{Wall{{min, {max.x, min.y}, max, {min.x, max.y}, last}}};
  }

  void Edit() {
    const std::size_t among = Chance(random_, 0.5) ? 1 : items_.size();
    const auto at = items_.end() - 1 - static_cast<std::ptrdiff_t>(random_.Below(among));
    const std::uint64_t kind = random_.Below(6);
    if (kind == 0 && items_.size() > 1) {
      EXPECT_TRUE(service_.Remove(at->id));
      items_.erase(at);
    } else if (kind == 1) {
      const Point by = random_.In({{-3, -3}, {3, 3}});
      EXPECT_TRUE(service_.Move(at->id, by));
      const Map alone{.features = {{at->feature}}};
      at->feature = scenes::Similarity{.shift = by}.Apply(alone).features[0].feature;
    } else if (kind == 2) {
      at->enabled = !at->enabled;
      EXPECT_TRUE(service_.SetEnabled(at->id, at->enabled));
    } else if (kind == 3) {
      at->feature = AnyPen();
      EXPECT_TRUE(service_.Replace(at->id, at->feature));
    } else {
      Add(kind == 4 ? AnyPen() : Obstacle{scenes::Rock(random_, AnyPoint(random_, map_.bounds))});
    }
  }

  // Most goals are at or near the same end, so that failures add up.
  void AskFromOneStart(std::map<Status, std::size_t>& counts) {
    Map& now = versions_.emplace_back(Map{.bounds = map_.bounds});
    for (const Item& item : items_) {
      if (item.enabled) now.features.push_back({item.feature});
    }
    PathRequest request{.from = ends_[0], .body = body_};
    if (Chance(random_, 0.5))
      request.from = AnyFit(random_, now.bounds, oracle::Solids(now), body_);
    if (!config_.profiles.empty() && Chance(random_, 0.5)) request.profiles = {"swimmer"};
    const Judge& judge = judges_.emplace_back(now, config_, request);
    for (int i = 0; i < 4; ++i) {
      request.to = ends_[1] + (Chance(random_, 0.5) ? Point{} : random_.In({{-3, -3}, {3, 3}}));
      asked_[service_.Request(request)] = {request, &judge, service_.world_version()};
      while (service_.open_requests() > 0 && Chance(random_, 0.8)) Tick(counts);
    }
  }

  void Tick(std::map<Status, std::size_t>& counts) {
    for (const PathUpdate& update : service_.Tick()) {
      const auto found = asked_.find(update.ticket);
      ASSERT_NE(found, asked_.end()) << "an update came after the final one";
      auto& [request, judge, version, last_partial] = found->second;
      EXPECT_EQ(update.world_version, version);
      if (!update.final() && std::exchange(last_partial, update.points) == update.points) continue;
      EXPECT_EQ(judge->Weigh(request, update).fault, "") << "ticket " << update.ticket.value;
      ++counts[update.status];
      if (update.final()) asked_.erase(found);
    }
  }

  Random random_;
  Map map_;
  Body body_;
  Config config_;
  Service service_;
  std::array<Point, 2> ends_;
  std::vector<Item> items_;
  std::deque<Map> versions_;
  std::deque<Judge> judges_;
  std::map<Ticket, Asked> asked_;
};

// Odd seeds run in lockstep, a few steps a tick, which gives partial paths that repeat.
void PlayScenes(std::uint64_t usual, const scenes::Mess& mess, Config config) {
  config.service = {.threads = false, .time_box_ms = 1000, .steps_per_tick = 30};
  config.backoff.failures = 1;
  std::map<Status, std::size_t> counts;
  const std::vector<std::uint64_t> seeds = Seeds(usual);
  for (const std::uint64_t seed : seeds) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed) + " TUSK_SCENES=1");
    config.service.lockstep = seed % 2 == 1;
    LiveScene(seed, mess, config).Play(counts);
  }
  for (const Status status :
       {Status::kPartial, Status::kFound, Status::kUnreachable, Status::kBackedOff}) {
    std::cout << counts[status] << ' ' << ToString(status) << '\n';
    EXPECT_GE(counts[status], seeds.size() / 4) << ToString(status);
  }
}

TEST(LiveScenes, EditsAndBackoff) { PlayScenes(24, {.obstacles = 6}, {}); }

TEST(LiveScenes, EditsAndBackoffWithLinksAndProfiles) {
  PlayScenes(12, {.obstacles = 4, .areas = 2, .links = 2},
             {.profiles = {{"swimmer", {.forbid = {"private", "ladder"}, .allow = {"water"}}}}});
}

}  // namespace
}  // namespace tusk::test
