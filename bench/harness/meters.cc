#include "bench/harness/meters.h"

#include <malloc.h>

#include <ctime>

namespace tusk::bench {
namespace {

double Read(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return 1e6 * static_cast<double>(now.tv_sec) + 1e-3 * static_cast<double>(now.tv_nsec);
}

}  // namespace

double WallMicros() { return Read(CLOCK_MONOTONIC); }

double ThreadMicros() { return Read(CLOCK_THREAD_CPUTIME_ID); }

double ProcessMicros() { return Read(CLOCK_PROCESS_CPUTIME_ID); }

std::size_t HeapBytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace tusk::bench
