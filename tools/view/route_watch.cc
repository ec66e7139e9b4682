#include "tools/view/route_watch.h"

#include <utility>

#include "core/geometry/vec.h"
#include "tools/common/json_line.h"
#include "tools/view/overlays.h"

namespace tusk::tools::view {
namespace {

// A drag changes the question on every tick. A search gets this long before it is replaced, or no
// path would ever show, and as long before the page says that it is searching, or that would
// flicker.
constexpr int kTicksOfGrace = 6;

}  // namespace

void RouteWatch::Set(std::optional<PathRequest> request, bool repeat) {
  request_ = std::move(request);
  repeat_ = repeat;
  ++requests_set_;
  if (request_) {
    request_->priority = 1;  // Ahead of the crowd.
    return;
  }
  service_.Cancel(std::exchange(ticket_, {}));
  shown_ = quick_ = std::nullopt;
  ticks_overdue_ = 0;
  visited_.clear();
}

void RouteWatch::Follow(const std::vector<PathUpdate>& updates) {
  if (!request_) return;
  for (const PathUpdate& update : updates) {
    if (update.ticket == ticket_) Show(update);
  }
  if (answered_ != Present()) ++ticks_overdue_;
  if (asked_ == Present() && (ticket_ || !repeat_)) return;
  if (ticket_ && service_.ticks() < asked_tick_ + kTicksOfGrace) return;
  service_.Cancel(ticket_);
  ticket_ = service_.Request(*request_);
  recorder_.Request(*request_);
  asked_ = Present();
  asked_tick_ = service_.ticks();
  partials_ = 0;
}

void RouteWatch::Show(const PathUpdate& update) {
  if (update.final()) {
    ticket_ = {};
  } else {
    ++partials_;
  }
  if (update.status == Status::kCancelled) {
    asked_ = {};
    return;
  }
  if (answered_ != asked_) quick_.reset();
  if (IsQuickAnswer(update)) quick_ = update;
  shown_ = update;
  answered_ = asked_;
  ticks_overdue_ = 0;
  visited_is_whole_ = false;
}

bool RouteWatch::IsQuickAnswer(const PathUpdate& update) const {
  if (update.final() || update.points.empty()) return false;
  const double left = internal::Distance(update.points.back(), request_->to);
  return (request_->refine || service_.config().search.refine) && left <= request_->range * 1.001;
}

std::string RouteWatch::Json() const {
  const Frame& frame = recorder_.frames().page;
  JsonLine json;
  if (ticks_overdue_ > kTicksOfGrace) {
    const ShownPath old = FromWorld(shown_.value_or(PathUpdate{}), frame);
    json.Add("status", "searching").Add("points", old.points).Add("links", old.links);
    return json.Add("settled", false).str();
  }
  if (!shown_) return "null";
  json.AddPath(*shown_, frame).Add("partials", partials_);
  if (quick_) json.Add("quick", JsonLine().AddPath(*quick_, frame));
  return json.Add("settled", !ticket_ && answered_ == Present()).str();
}

const std::vector<Point>& RouteWatch::Visited() {
  if (!shown_ || visited_is_whole_) return visited_;
  visited_is_whole_ = shown_->final();
  visited_ =
      shown_->final() ? VisitedByRerun(service_, *request_) : VisitedSoFar(service_, ticket_);
  return visited_;
}

}  // namespace tusk::tools::view
