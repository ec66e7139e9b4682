// Measures how far past its end a time box runs.
#pragma once

#include <algorithm>

#include "bench/harness/meters.h"
#include "bench/harness/samples.h"
#include "tusk/service.h"

namespace tusk::bench {

// The service must have no threads: a tick then runs one box of one job here, where its CPU time
// can be read. Adds the microseconds by which each box that was used up overran.
inline Status AskInBoxes(Service& service, const PathRequest& request, Samples& overruns) {
  const double box = 1000 * service.config().service.time_box_ms;
  Status status = Status::kPartial;
  service.Request(request);
  while (service.open_requests() > 0) {
    const double micros = MicrosIn([&] {
      for (const PathUpdate& update : service.Tick()) status = update.status;
    });
    if (micros > box || service.open_requests() > 0) overruns.Add(std::max(micros - box, 0.0));
  }
  return status;
}

}  // namespace tusk::bench
