// Clocks, in microseconds, and the size of the heap.
#pragma once

#include <algorithm>
#include <cstddef>

namespace tusk::bench {

double WallMicros();
double ThreadMicros();
double ProcessMicros();  // The CPU time of all threads.

// The CPU time that this thread spends in `work`. Reading the CPU clock is a system call, which
// may take a microsecond, so the quick wall clock is read inside it and counts unless the thread
// was interrupted.
template <class Work>
double MicrosIn(Work&& work) {
  const double thread_start = ThreadMicros();
  const double wall_start = WallMicros();
  work();
  const double wall = WallMicros() - wall_start;
  return std::min(wall, ThreadMicros() - thread_start);
}

// What the process has allocated and not freed, the allocator's headers included.
std::size_t HeapBytes();

}  // namespace tusk::bench
