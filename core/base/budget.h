// How much work a search may do before it yields.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>

namespace tusk::internal {

// One time box. It always grants a first step, so a search moves on however small the box.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

  // Counts steps and never reads the clock, as lockstep needs.
  explicit Budget(std::uint64_t steps = kNoLimit)
      : limit_(std::max<std::uint64_t>(steps, 1)), next_check_(limit_) {}
  // Ends at `deadline` or after `steps`, whichever comes first.
  explicit Budget(Clock::time_point deadline, std::uint64_t steps = kNoLimit)
      : limit_(std::max<std::uint64_t>(steps, 1)),
        next_check_(std::min(limit_, kStepsPerClockRead)),
        deadline_(deadline) {}

  // Takes one step, or returns false because the box has ended.
  bool TakeStep() {
    if (spent_ >= next_check_) {
      if (spent_ >= limit_ || OutOfTime()) return false;
      next_check_ = std::min(limit_, spent_ + kStepsPerClockRead);
    }
    ++spent_;
    return true;
  }

  // After slow work that costs no steps, such as building a tile: the next step reads the clock.
  void NoteSlowWork() {
    if (timed()) next_check_ = std::min(next_check_, std::max<std::uint64_t>(spent_, 1));
  }

  // Ends the box early, so that what has been found so far is handed out.
  void End() { limit_ = next_check_ = spent_; }

  bool OutOfTime() const { return timed() && Clock::now() >= deadline_; }
  std::uint64_t spent() const { return spent_; }

 private:
  static constexpr std::uint64_t kStepsPerClockRead = 32;

  bool timed() const { return deadline_ != Clock::time_point::max(); }

  std::uint64_t limit_;
  std::uint64_t next_check_;
  std::uint64_t spent_ = 0;
  Clock::time_point deadline_ = Clock::time_point::max();
};

}  // namespace tusk::internal
