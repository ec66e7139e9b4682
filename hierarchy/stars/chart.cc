#include "hierarchy/stars/chart.h"

#include <algorithm>

namespace tusk::internal {
namespace {

constexpr std::uint64_t kScoutSteps = 48;
constexpr std::uint64_t kStepsPerTurn = 64;
// How long to look for stars closer to an unreachable goal, from the closest hub.
constexpr std::uint64_t kApproachSteps = 1024;

// Enough to get from the goal into open country, or to find that its hub is cut off.
constexpr std::uint64_t kLookBackSteps = 1024;
constexpr std::uint64_t kSectorsPerTurn = 2048;
// Offsets the zigzag from hub to hub, which the route itself will not have.
constexpr double kSectorWeight = 1.2;
// A goal in thin country is dear to reach, so a careful search first tries all the cheap sectors
// there are. Past this many, a greedy one goes to meet the look back.
constexpr std::uint64_t kCarefulSectors = 6000;
constexpr double kGreedyWeight = 2;

bool Never(StarNo /*star*/) { return false; }

// A greedy trail wanders, so only some of it is worth following.
void AppendSome(std::span<const StarNo> trail, std::vector<Milestone>& guide) {
  constexpr std::size_t kHopsPerMilestone = 12;
  for (std::size_t i = 1; i < trail.size(); ++i) {
    if (i % kHopsPerMilestone == 0 || i + 1 == trail.size()) guide.push_back({trail[i]});
  }
}

class Charting {
 public:
  Charting(Pacer& pacer, TripScratch& scratch, const StarTrip& trip)
      : pacer_(pacer),
        scratch_(scratch),
        trip_(trip),
        tree_(scratch.catalog.tree),
        sectors_(scratch.catalog.sectors),
        goal_(tree_.At(trip.to)) {}

  Task<Chart> Draw() {
    Chart chart{.guide = {{trip_.from}}, .island = {}};
    scratch_.leg.Begin(
        {.from = trip_.from, .to = trip_.to, .range = trip_.range, .weight = 1.5, .cap = 8});
    co_await RunUpTo(pacer_, scratch_.leg, kScoutSteps);
    std::vector<StarNo> scouted = {trip_.from};
    scratch_.leg.AppendTo(scouted);
    if (scouted.back() == trip_.to) {
      AppendSome(scouted, chart.guide);
      co_return chart;
    }
    if (trip_.use_sectors && tree_.size() > trip_.small_catalog) {
      const bool linked = co_await BySectors(chart.guide);
      if (linked) co_return chart;
    }
    co_await ByFloods(chart);
    co_return chart;
  }

 private:
  // The nearest hub that can be reached, more or less; kNoStar on an island with none.
  Task<StarNo> HubNear(StarNo star) {
    scratch_.outward.Begin(star, trip_.range, sectors_.hubs[star / Sectors::kStarsPerHub].position,
                           [this](StarNo other) { return sectors_.IsHub(other); });
    co_await RunUpTo(pacer_, scratch_.outward);
    co_return scratch_.outward.goal();
  }

  // If it fails, it leaves in `guide` the way to the closest hub, unless the start has none.
  Task<bool> BySectors(std::vector<Milestone>& guide) {
    const StarNo first = co_await HubNear(trip_.from);
    if (first == kNoStar) co_return false;
    const StarNo last = co_await HubNear(trip_.to);
    const bool linked = co_await SearchSectors(first, last, guide);
    if (!linked) co_return false;
    guide.push_back({trip_.to, guide.back().stretch});
    co_return true;
  }

  // `last` is kNoStar if the goal has no hub.
  Task<bool> SearchSectors(StarNo first, StarNo last, std::vector<Milestone>& guide) {
    SectorRoute& route = scratch_.sectors;
    SectorRoute& back = scratch_.sectors_back;
    Progress progress = Progress::kExhausted;
    if (last != kNoStar) {
      back.Begin({last, first, tree_.At(first), trip_.range, kGreedyWeight});
      progress = co_await RunUpTo(pacer_, back, kLookBackSteps);
    }
    if (progress == Progress::kExhausted) co_return co_await ComeClose(first, guide);

    route.Begin({first, last, goal_, trip_.range, kSectorWeight});
    progress = co_await RunUpTo(pacer_, route, kCarefulSectors);
    if (progress == Progress::kPaused) {
      route.Begin({first, last, goal_, trip_.range, kGreedyWeight, &back});
      progress = co_await RunUpTo(pacer_, route);
    }
    route.AppendTo(guide);
    co_return progress == Progress::kReachedGoal;
  }

  // With no way to find, it stops when a turn brings it no closer.
  Task<bool> ComeClose(StarNo first, std::vector<Milestone>& guide) {
    SectorRoute& route = scratch_.sectors;
    route.Begin({first, trip_.to, goal_, trip_.range, kGreedyWeight});
    for (bool closer = true; closer;) {
      const NodeId closest = route.closest();
      const Progress progress = co_await RunUpTo(pacer_, route, route.expanded() + kSectorsPerTurn);
      closer = progress == Progress::kPaused && route.closest() != closest;
    }
    route.AppendTo(guide);
    co_return false;
  }

  // Takes turns, so the proof costs twice the smaller island. The outward flood starts where the
  // guide ends, since that is as good as the start and nearer.
  Task<bool> ByFloods(Chart& chart) {
    StarFlood& outward = scratch_.outward;
    StarFlood& inward = scratch_.inward;
    const StarNo from = chart.guide.back().star;
    inward.Begin(trip_.to, trip_.range, tree_.At(from), Never);
    outward.Begin(from, trip_.range, goal_, [&inward](StarNo star) { return inward.Has(star); });
    inward.StopAt([&outward](StarNo star) { return outward.Has(star); });
    StarFlood* turn = &outward;
    Progress progress = co_await RunUpTo(pacer_, *turn, kStepsPerTurn);
    while (progress == Progress::kPaused) {
      turn = turn == &outward ? &inward : &outward;
      progress = co_await RunUpTo(pacer_, *turn, turn->expanded() + kStepsPerTurn);
    }
    if (progress == Progress::kReachedGoal) {
      std::vector<StarNo> back = inward.TrailTo(turn->goal());
      std::reverse(back.begin(), back.end());
      AppendSome(outward.TrailTo(turn->goal()), chart.guide);
      AppendSome(back, chart.guide);
      co_return true;
    }
    chart.island = turn->stars();
    // Twice the size covers a small catalog whole, stars that come up again included.
    co_await RunUpTo(pacer_, outward,
                     chart.guide.size() > 1 ? kApproachSteps : 2 * trip_.small_catalog);
    AppendSome(outward.TrailTo(outward.closest()), chart.guide);
    co_return false;
  }

  Pacer& pacer_;
  TripScratch& scratch_;
  const StarTrip& trip_;
  const StarTree& tree_;
  const Sectors& sectors_;
  Position goal_;
};

}  // namespace

Task<Chart> DrawChart(Pacer& pacer, TripScratch& scratch, const StarTrip& trip) {
  Charting charting(pacer, scratch, trip);
  co_return co_await charting.Draw();
}

}  // namespace tusk::internal
