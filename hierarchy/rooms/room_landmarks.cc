#include "hierarchy/rooms/room_landmarks.h"

namespace tusk::internal {

// To the nearest landmark and back. At least kFar if there is none.
double RoomLandmarks::RoundTrip(SlotNo room) const {
  double least = kFar;
  for (std::size_t i = room * stride_; i < (room + 1) * stride_; i += 2) {
    least = std::min(least, costs_[i] + costs_[i + 1]);
  }
  return least;
}

Task<std::shared_ptr<const RoomLandmarks>> RoomLandmarks::Extend(Pacer& pacer, RoomWalk& walk,
                                                                 const RoomSnapshot& graph,
                                                                 const Rules& rules,
                                                                 const RoomLandmarks* known,
                                                                 SlotNo hint) {
  constexpr std::uint64_t kRoomsPerClockRead = 512;
  const std::size_t old_stride = known != nullptr ? known->stride_ : 0;
  auto next = std::make_shared<RoomLandmarks>();
  next->stride_ = old_stride + 2;
  next->version_ = graph.version;
  next->costs_.reserve(graph.slot_count * next->stride_);

  // The best landmarks lie far from the others. But in a part that has none, any room will do.
  const bool covered = known != nullptr && known->RoundTrip(hint) < kFar;
  SlotNo landmark = hint;
  double farthest = 0;
  for (SlotNo room = 0; room < graph.slot_count; ++room) {
    if (known != nullptr) {
      const double* row = &known->costs_[room * old_stride];
      next->costs_.insert(next->costs_.end(), row, row + old_stride);
    }
    next->costs_.insert(next->costs_.end(), 2, kFar);
    if (const double trip = covered ? known->RoundTrip(room) : 0; trip > farthest && trip < kFar) {
      farthest = trip;
      landmark = room;
    }
    if ((room + 1) % kRoomsPerClockRead == 0 && pacer.budget().OutOfTime()) co_await pacer.Pause();
  }

  for (std::size_t column = old_stride; column < next->stride_; ++column) {
    const Way way = column == old_stride ? Way::kOut : Way::kIn;
    walk.Begin(graph, rules, {.from = landmark, .way = way, .through_disabled = true});
    for (Budget slice(kRoomsPerClockRead); walk.Run(slice, NoEstimate()) == Progress::kPaused;
         slice = Budget(kRoomsPerClockRead)) {
      if (pacer.budget().OutOfTime()) co_await pacer.Pause();
    }
    walk.ForEachReached(
        [&](SlotNo room, double cost) { next->costs_[room * next->stride_ + column] = cost; });
  }
  pacer.budget().NoteSlowWork();
  co_return next;
}

}  // namespace tusk::internal
