// For work that takes time but costs no steps, such as a survey or smoothing.
#pragma once

#include <algorithm>
#include <cstddef>

#include "core/base/task.h"

namespace tusk::internal {

// Calls work(i) for each i below `count`, and pauses between chunks when time is up.
template <class Work>
Task<bool> InChunks(Pacer& pacer, std::size_t count, std::size_t chunk, Work work) {
  // Apart from the coroutine, so that the loop's variables can stay in registers.
  const auto do_chunk = [&](std::size_t first) {
    for (std::size_t i = first; i < std::min(count, first + chunk); ++i) work(i);
  };
  for (std::size_t first = 0; first < count; first += chunk) {
    do_chunk(first);
    if (pacer.budget().OutOfTime()) co_await pacer.Pause();
  }
  co_return true;
}

// The result of the task that start(pacer) gives, run with no pause.
template <class Start>
auto AtOnce(const Start& start) {
  Pacer pacer;
  Budget unlimited;
  auto task = start(pacer);
  pacer.Run(task, unlimited);
  return task.await_resume();
}

}  // namespace tusk::internal
