#include "hierarchy/rooms/room_landmarks.h"

#include <cmath>

namespace tusk::internal {
namespace {

constexpr std::uint64_t kRoomsPerClockRead = 512;

}  // namespace

// To the nearest landmark and back. At least kNoWay if there is none.
int RoomLandmarks::RoundTrip(SlotNo room) const {
  int least = kNoWay;
  for (std::size_t i = 0; i < 2 * count_; i += 2) {
    least = std::min(least, rows_[room].units[i] - rows_[room].units[i + 1]);
  }
  return least;
}

// Leaves room for four times the median, which a few huge tolls do not sway.
double RoomLandmarks::UnitFor(const RoomWalk& walk) {
  std::vector<double> costs = {0};
  walk.ForEachReached([&costs](SlotNo /*room*/, double cost) {
    if (cost > 0) costs.push_back(cost);
  });
  const auto median = costs.begin() + static_cast<std::ptrdiff_t>(costs.size() / 2);
  std::nth_element(costs.begin(), median, costs.end());
  int exponent = 0;
  std::frexp(std::max(4 * *median / kFarthest, 1e-100), &exponent);
  return std::ldexp(1, exponent);
}

Task<bool> RoomLandmarks::Measure(Site site, RoomWalk::Plan plan) {
  plan.through_disabled = true;
  site.walk.Begin(site.graph, site.rules, plan);
  for (Budget slice(kRoomsPerClockRead); site.walk.Run(slice, NoEstimate()) == Progress::kPaused;
       slice = Budget(kRoomsPerClockRead)) {
    if (site.pacer.budget().OutOfTime()) co_await site.pacer.Pause();
  }
  co_return true;
}

Task<std::shared_ptr<const RoomLandmarks>> RoomLandmarks::Extend(Site site,
                                                                 const RoomLandmarks* known,
                                                                 SlotNo hint) {
  auto next = std::make_shared<RoomLandmarks>();
  next->version_ = site.graph.version;
  if (known == nullptr) co_await Measure(site, {.from = hint});
  next->unit_ = known != nullptr ? known->unit_ : UnitFor(site.walk);
  next->count_ = known != nullptr ? known->count_ + 1 : 1;
  const std::size_t column = 2 * (next->count_ - 1);

  // The best landmarks lie far from the others. But in a part that has none, any room will do.
  const bool covered = known != nullptr && known->RoundTrip(hint) < kNoWay;
  SlotNo landmark = hint;
  int farthest = 0;
  next->effort_ = 1 + site.graph.slot_count / 4;  // For the copying.
  next->rows_.reserve(site.graph.slot_count);
  for (SlotNo room = 0; room < site.graph.slot_count; ++room) {
    Row& row = next->rows_.emplace_back(known != nullptr ? known->rows_[room] : Row());
    row.units[column] = kNoWay;
    row.units[column + 1] = -kNoWay;
    if (const int trip = covered ? known->RoundTrip(room) : 0; trip > farthest && trip < kNoWay) {
      farthest = trip;
      landmark = room;
    }
    if ((room + 1) % kRoomsPerClockRead == 0 && site.pacer.budget().OutOfTime()) {
      co_await site.pacer.Pause();
    }
  }

  for (std::size_t side = 0; side < 2; ++side) {
    co_await Measure(
        site, {.from = landmark, .way = side == 0 ? Way::kIn : Way::kOut, .unit = next->unit_});
    next->effort_ += site.walk.expanded();
    site.walk.ForEachReached([&](SlotNo room, double units) {
      const double cut = std::min<double>(units, kFarthest);
      next->rows_[room].units[column + side] = static_cast<std::int16_t>(side == 0 ? cut : -cut);
    });
  }
  site.pacer.budget().NoteSlowWork();
  co_return next;
}

}  // namespace tusk::internal
