#include <string_view>

#include "tusk/update.h"

namespace tusk {

std::string_view ToString(Status status) {
  switch (status) {
    case Status::kPartial:
      return "partial";
    case Status::kFound:
      return "found";
    case Status::kUnreachable:
      return "unreachable";
    case Status::kGaveUp:
      return "gave_up";
    case Status::kStartBlocked:
      return "start_blocked";
    case Status::kBackedOff:
      return "backed_off";
    case Status::kThrottled:
      return "throttled";
    case Status::kCancelled:
      return "cancelled";
    case Status::kBusy:
      return "busy";
    case Status::kInvalid:
      break;
  }
  return "invalid";
}

}  // namespace tusk
