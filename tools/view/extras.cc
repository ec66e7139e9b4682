#include "tools/view/extras.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>
#include <utility>
#include <variant>

#include "tools/common/json_line.h"

namespace tusk::tools::view {
namespace {

constexpr double kRadiiASecond = 12;
// A goal that is being dragged would otherwise have the crowd plan anew on every tick.
constexpr double kSecondsBetweenOrders = 0.25;
constexpr std::size_t kTriesAnAgent = 50;

double RadiusOf(const Body& body) {
  if (const auto* disc = std::get_if<Disc>(&body)) return disc->radius;
  double radius = 0;
  for (const Point corner : std::get<Convex>(body).corners) {
    radius = std::max(radius, std::hypot(corner.x, corner.y));
  }
  return radius;
}

Box Within(const Box& box, const Box& bounds) {
  const auto clamped = [&](Point point) {
    return Point{std::clamp(point.x, bounds.min.x, bounds.max.x),
                 std::clamp(point.y, bounds.min.y, bounds.max.y)};
  };
  return {clamped(box.min), clamped(box.max)};
}

std::string_view MoodOf(AgentState state) {
  if (state == AgentState::kStoppedShort || state == AgentState::kStuck) return "stuck";
  return state == AgentState::kIdle ? "arrived" : "agent";
}

}  // namespace

Result<std::size_t> Extras::Release(std::size_t count, const PathRequest& like,
                                    const std::optional<Box>& roam) {
  if (extras_.size() + count > kMaxAgents) {
    return Error{"the viewer walks at most " + std::to_string(kMaxAgents) + " agents"};
  }
  Result<BodyView> view = service_.ViewFor(like.body, like.profiles);
  if (!view) return view.error();
  const double radius = RadiusOf(like.body);
  const double size = std::max(radius, service_.grain() / 20);  // Even of a point.
  const Box area = Within(roam.value_or(Box{}), service_.bounds());
  const double range = std::max({area.max.x - area.min.x, area.max.y - area.min.y, size}) / 3;
  const std::vector<Point> places =
      roam ? Scatter(*view, count, area) : Gather(*view, count, like.from, 2.4 * size);
  if (places.empty()) return Error{"the body does not fit there"};

  for (const Point at : places) {
    Error why;
    const AgentId id = crowd_.Add({.at = at,
                                   .body = like.body,
                                   .speed = kRadiiASecond * size * Uniform(0.85, 1.15),
                                   .profiles = like.profiles,
                                   .margin = like.margin},
                                  &why);
    if (!id) return why;
    extras_[id] = {radius, roam ? range : 0};
    if (roam) SendWandering(id, at);
  }
  if (!roam) Redirect(like.to);
  return places.size();
}

void Extras::Play(const scenes::CrowdScene& scene) {
  const std::vector<AgentId> ids = scenes::Begin(scene, crowd_);
  for (std::size_t i = 0; i < ids.size(); ++i)
    extras_[ids[i]] = {RadiusOf(scene.agents[i].body), 0, true};
}

// Floods a lattice, so that nobody starts on the far side of a wall.
std::vector<Point> Extras::Gather(BodyView& view, std::size_t count, Point centre,
                                  double spacing) const {
  using Site = std::pair<int, int>;
  const auto place_of = [&](Site site) {
    return Point{centre.x + spacing * (site.first + site.second / 2.0),
                 centre.y + spacing * site.second * std::sqrt(0.75)};
  };
  if (!view.Fits(centre)) return {};
  std::vector<Site> reached = {{0, 0}};
  std::set<Site> seen = {{0, 0}};
  std::vector<Point> places;
  for (std::size_t i = 0; i < reached.size() && i < count; ++i) {
    const Site site = reached[i];
    places.push_back(place_of(site));
    for (const Site& step : {Site{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}) {
      const Site next{site.first + step.first, site.second + step.second};
      if (seen.contains(next) || !view.IsClear(places.back(), place_of(next))) continue;
      seen.insert(next);
      reached.push_back(next);
    }
  }
  return places;
}

std::vector<Point> Extras::Scatter(BodyView& view, std::size_t count, const Box& area) {
  std::vector<Point> places;
  for (std::size_t i = 0; i < count * kTriesAnAgent && places.size() < count; ++i) {
    const Point at{Uniform(area.min.x, area.max.x), Uniform(area.min.y, area.max.y)};
    if (view.Fits(at)) places.push_back(at);
  }
  return places;
}

void Extras::Dismiss() {
  for (const auto& [id, extra] : std::exchange(extras_, {})) (void)crowd_.Remove(id);
}

// An order that is refused leaves its agents standing, which is all there is to show of it.
void Extras::Advance(double seconds, std::span<const PathUpdate> updates) {
  seconds_since_orders_ += seconds;
  if (new_goal_ && seconds_since_orders_ >= kSecondsBetweenOrders) {
    std::vector<AgentId> followers;
    for (const auto& [id, extra] : extras_) {
      if (extra.roaming_range == 0 && !extra.scripted) followers.push_back(id);
    }
    (void)crowd_.MoveGroup(followers, *std::exchange(new_goal_, {}));
    seconds_since_orders_ = 0;
  }
  for (const AgentEvent& event : crowd_.Advance(seconds, updates)) {
    const bool done =
        event.kind == AgentEventKind::kArrived || event.kind == AgentEventKind::kAsCloseAsItGets;
    const auto found = extras_.find(event.agent);
    if (done && found != extras_.end() && found->second.roaming_range > 0) {
      SendWandering(event.agent, event.at);
    }
  }
}

void Extras::SendWandering(AgentId id, Point from) {
  const double range = extras_.at(id).roaming_range;
  (void)crowd_.Give(id, {.to = from, .goal = Wander{random_()}, .range = range});
}

double Extras::Uniform(double least, double most) {
  return std::lerp(least, most, std::uniform_real_distribution<>()(random_));
}

std::string Extras::Json() const {
  std::map<std::pair<double, std::string_view>, std::vector<Point>> groups;
  for (const auto& [id, extra] : extras_) {
    const AgentStatus status = *crowd_.StatusOf(id);
    groups[{extra.radius, MoodOf(status.state)}].push_back(status.at);
  }
  std::string list;
  for (const auto& [look, points] : groups) {
    JsonLine group;
    group.Add("radius", look.first).Add("mood", look.second).Add("points", points);
    list.append(list.empty() ? "" : ",").append(group.str());
  }
  return "[" + list + "]";
}

}  // namespace tusk::tools::view
