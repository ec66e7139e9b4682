#include "hierarchy/rooms/room_landmark_store.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/task.h"

namespace tusk::internal {
namespace {

constexpr std::uint64_t kRoomsPerClockRead = 512;

std::uint64_t EpochOf(const RoomSnapshot& graph, const Rules& rules) {
  return std::max(graph.grown, rules.entries().empty() ? 0 : graph.retagged);
}

// In units, to the nearest landmark and back. At least kNoWay if there is none.
int RoundTrip(const RoomLandmarks& landmarks, SlotNo room) {
  int least = RoomLandmarks::kNoWay;
  for (std::size_t i = 0; i < 2 * landmarks.count; i += 2) {
    least = std::min(least, landmarks.rows[room][i] - landmarks.rows[room][i + 1]);
  }
  return least;
}

// A unit in which four times the median cost fits. A few huge tolls do not sway the median.
double UnitFor(const RoomSearch& search) {
  std::vector<double> costs = {0};
  search.ForEachReached([&costs](SlotNo /*room*/, double cost) {
    if (cost > 0) costs.push_back(cost);
  });
  const auto median = costs.begin() + static_cast<std::ptrdiff_t>(costs.size() / 2);
  std::nth_element(costs.begin(), median, costs.end());
  int exponent = 0;
  std::frexp(std::max(4 * *median / RoomLandmarks::kFarthest, 1e-100), &exponent);
  return std::ldexp(1, exponent);
}

Task<bool> RunWithoutSteps(Pacer& pacer, RoomSearch& search) {
  for (Budget slice(kRoomsPerClockRead); search.Run(slice) == Progress::kPaused;
       slice = Budget(kRoomsPerClockRead)) {
    if (pacer.budget().OutOfTime()) co_await pacer.Pause();
  }
  co_return true;
}

// Copies `known`, which may be null, and adds a landmark by farthest-point selection among the
// rooms that the others reach. If they do not reach `hint`, that room is the new landmark.
Task<std::shared_ptr<RoomLandmarks>> AddLandmark(Pacer& pacer, RoomSearch& search,
                                                 const RoomSnapshot& graph, const Rules& rules,
                                                 const RoomLandmarks* known, SlotNo hint) {
  constexpr std::int16_t kNoWay = RoomLandmarks::kNoWay;
  RoomSearch::Plan plan{.from = hint, .through_disabled = true};
  if (known == nullptr) {
    search.Begin(graph, rules, plan);
    co_await RunWithoutSteps(pacer, search);
  }
  auto next = std::make_shared<RoomLandmarks>();
  next->version = graph.version;
  next->unit = plan.unit = known != nullptr ? known->unit : UnitFor(search);
  next->count = known != nullptr ? known->count + 1 : 1;
  next->effort = 1 + graph.slot_count / 4;  // For the copying.
  next->rows.reserve(graph.slot_count);

  const std::size_t column = 2 * (next->count - 1);
  const bool covered = known != nullptr && RoundTrip(*known, hint) < kNoWay;
  int farthest = 0;
  co_await InChunks(pacer, graph.slot_count, kRoomsPerClockRead, [&](SlotNo room) {
    auto& row =
        known != nullptr ? next->rows.emplace_back(known->rows[room]) : next->rows.emplace_back();
    row[column] = kNoWay;
    row[column + 1] = -kNoWay;
    if (const int trip = covered ? RoundTrip(*known, room) : 0; trip > farthest && trip < kNoWay) {
      farthest = trip;
      plan.from = room;
    }
  });

  for (std::size_t side = 0; side < 2; ++side) {
    plan.direction = side == 0 ? Direction::kIn : Direction::kOut;
    search.Begin(graph, rules, plan);
    co_await RunWithoutSteps(pacer, search);
    next->effort += search.expanded();
    search.ForEachReached([&](SlotNo room, double units) {
      const double cut = std::min<double>(units, RoomLandmarks::kFarthest);
      next->rows[room][column + side] = static_cast<std::int16_t>(side == 0 ? cut : -cut);
    });
  }
  co_return next;
}

}  // namespace

std::shared_ptr<const RoomLandmarks> RoomLandmarkStore::Find(const RoomSnapshot& graph,
                                                             const Rules& rules) {
  const std::shared_ptr<Entry> entry = cache_.For(rules.hash());
  const std::lock_guard lock(entry->mutex);
  if (EpochOf(graph, rules) > entry->epoch) {
    entry->epoch = EpochOf(graph, rules);
    entry->landmarks = nullptr;
    entry->bytes = 0;
    entry->demand.Spend(0);
  }
  const bool holds = entry->landmarks && entry->landmarks->version <= graph.version;
  return holds ? entry->landmarks : nullptr;
}

Task<bool> RoomLandmarkStore::Learn(Pacer& pacer, RoomSearch& search, const RoomSnapshot& graph,
                                    const Rules& rules, SlotNo from) {
  const std::shared_ptr<const RoomLandmarks> known = Find(graph, rules);
  const std::size_t size = sizeof(RoomLandmarks::Row) * graph.slot_count;
  if ((known && known->count == RoomLandmarks::kMost) || size > memory_limit_) co_return false;
  const std::shared_ptr<Entry> entry = cache_.For(rules.hash());
  entry->demand.NoteUnguided(search.expanded());
  if (!entry->demand.Spend(known ? known->effort / 3 : 3 * graph.slot_count)) co_return false;

  const auto next = co_await AddLandmark(pacer, search, graph, rules, known.get(), from);
  ++built_;
  // Meanwhile an edit may have made them stale, or another search may have added one.
  if (const std::lock_guard lock(entry->mutex);
      entry->epoch == EpochOf(graph, rules) && entry->landmarks == known) {
    entry->landmarks = next;
    entry->bytes = size;
  }
  Evict();
  co_return true;
}

void RoomLandmarkStore::Evict() {
  while (bytes() > memory_limit_) {
    const std::size_t count = cache_.Sum([](const Entry&) { return 1U; });
    cache_.Keep(std::max<std::size_t>(count, 1) - 1);
  }
}

}  // namespace tusk::internal
