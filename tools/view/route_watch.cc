#include "tools/view/route_watch.h"

#include <utility>

#include "tools/common/json_line.h"
#include "tools/view/overlays.h"

namespace tusk::tools::view {
namespace {

// A drag changes the question on every tick. A search gets this long before it is replaced, or no
// path would ever show.
constexpr std::uint64_t kTicksOfGrace = 6;

}  // namespace

void RouteWatch::Set(std::optional<PathRequest> request, bool repeat) {
  request_ = std::move(request);
  repeat_ = repeat;
  stale_ = true;
  if (request_) return;
  service_.Cancel(std::exchange(ticket_, {}));
  shown_.reset();
  visited_.clear();
}

void RouteWatch::Follow(const std::vector<PathUpdate>& updates) {
  if (!request_) return;
  for (const PathUpdate& update : updates) {
    if (update.ticket == ticket_) Show(update);
  }
  stale_ |= asked_version_ != service_.world_version() || (repeat_ && !ticket_);
  if (!stale_ || (ticket_ && service_.ticks() < asked_tick_ + kTicksOfGrace)) return;
  service_.Cancel(ticket_);
  ticket_ = service_.Request(*request_);
  asked_tick_ = service_.ticks();
  asked_version_ = service_.world_version();
  partials_ = 0;
  stale_ = false;
}

void RouteWatch::Show(const PathUpdate& update) {
  if (update.final()) {
    ticket_ = {};
  } else {
    ++partials_;
  }
  if (update.status == Status::kCancelled) return AskAgain();
  shown_ = update;
  visited_is_whole_ = false;
}

std::string RouteWatch::Json() const {
  if (!shown_) return "null";
  const bool settled = !ticket_ && !stale_ && asked_version_ == service_.world_version();
  JsonLine json;
  json.AddPath(*shown_).Add("partials", partials_).Add("settled", settled);
  return json.str();
}

const std::vector<Point>& RouteWatch::Visited() {
  if (!shown_ || visited_is_whole_) return visited_;
  visited_is_whole_ = shown_->final();
  visited_ =
      shown_->final() ? VisitedByRerun(service_, *request_) : VisitedSoFar(service_, ticket_);
  return visited_;
}

}  // namespace tusk::tools::view
