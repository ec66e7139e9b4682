#include "core/search/corner_search.h"

#include "core/base/task.h"

namespace tusk::internal {

void CornerSearch::Reset(const Setting& setting, double limit) {
  setting_.emplace(setting);
  limit_ = limit;
  astar_.Reset();
  sites_.clear();
  sieve_.Clear();
  rooms_.clear();
  jumps_.clear();
  blocker_count_ = 0;
  room_of_tile_.clear();
}

void CornerSearch::BeginAmong(const Setting& setting, const Sites& sites, const Box& box,
                              double limit) {
  Reset(setting, limit);
  const std::uint32_t room = AddRoom(sites.waypoints, box);
  for (const auto& [at, end] : sites.link_ends)
    AddSite({.waypoint = {at}, .room = room, .link_end = end});
  rooms_[room].end = static_cast<NodeId>(sites_.size());
  Start(room);
}

void CornerSearch::BeginFlat(const Setting& setting, double limit) {
  Reset(setting, limit);
  const Collider& collider = setting.stepper.collider;
  Start(RoomOf(Tiling(collider.snapshot(), collider.body()).TileAt(setting.start)));
}

void CornerSearch::Start(std::uint32_t room) {
  const NodeId start = AddSite({.waypoint = {setting_->start}, .room = room});
  astar_.Offer(kNoNode, start, 0, sites_[start].estimate);
}

Progress CornerSearch::Run(Budget& budget) {
  budget_ = &budget;
  return astar_.Run(*this, budget);
}

NodeId CornerSearch::AddSite(Site site) {
  site.estimate = site.is_goal ? 0 : setting_->weight * setting_->heuristic(site.waypoint.at);
  sites_.push_back(site);
  sieve_.Add(site.waypoint, std::max<double>(site.estimate, site.waypoint.least_rest),
             rooms_[site.room]);
  return astar_.AddNodes(1);
}

std::uint32_t CornerSearch::AddRoom(std::span<const Waypoint> waypoints, const Box& box) {
  const auto index = static_cast<std::uint32_t>(rooms_.size());
  Room& room = rooms_.emplace_back();
  room.box = box;
  room.middle = Center(box);
  room.first = static_cast<NodeId>(sites_.size());
  setting_->target.FindPart(box, room.target);
  for (const Waypoint& waypoint : waypoints) AddSite({.waypoint = waypoint, .room = index});
  for (const Point anchor : room.target.anchors)
    AddSite({.waypoint = {anchor}, .room = index, .is_goal = true});
  room.end = static_cast<NodeId>(sites_.size());
  return index;
}

std::uint32_t CornerSearch::RoomOf(const Node& tile) {
  if (const auto found = room_of_tile_.find(&tile); found != room_of_tile_.end())
    return found->second;
  Collider& collider = setting_->stepper.collider;
  const TileSites sites = AtOnce(
      [&](Pacer& pacer) { return FindSites(pacer, collider, setting_->stepper.terrain, tile); });
  const std::uint32_t room = AddRoom(sites.waypoints, tile.quad.box());
  for (const TileSites::Border& border : sites.borders) {
    for (std::uint32_t i = 0; i < border.portal_count; ++i) {
      AddSite({.waypoint = {sites.portals[border.first_portal + i]},
               .room = room,
               .neighbour = border.neighbour,
               .link_end = border.link_end});
    }
  }
  rooms_[room].end = static_cast<NodeId>(sites_.size());
  room_of_tile_.emplace(&tile, room);
  return room;
}

void CornerSearch::Propose(NodeId from, NodeId to) {
  const double cost = astar_.CostOf(from) +
                      setting_->heuristic.Walk(sites_[from].waypoint.at, sites_[to].waypoint.at);
  if (cost + sites_[to].estimate < limit_) astar_.Propose(from, to, cost, sites_[to].estimate);
}

double CornerSearch::Confirm(NodeId from, NodeId to, double /*proposed*/) {
  const Point p = sites_[from].waypoint.at;
  const Point q = sites_[to].waypoint.at;
  if (!IsClear(p, q)) return AStar<double>::kBlocked;
  const double cost = astar_.CostOf(from) + setting_->stepper.terrain.Cost(p, q);
  return cost < limit_ ? cost : AStar<double>::kBlocked;
}

bool CornerSearch::IsClear(Point p, Point q) {
  const Stepper& stepper = setting_->stepper;
  const Point center = stepper.collider.body().center();
  for (const Segment& edge :
       std::span(blockers_).first(std::min(blocker_count_, blockers_.size()))) {
    if (Crosses(p + center, q + center, edge.a, edge.b)) return false;
  }
  if (stepper.IsShut(p, q)) return false;
  const Vertex* blocker = stepper.collider.Blocker(p, q);
  if (blocker != nullptr)
    blockers_[blocker_count_++ % blockers_.size()] = {blocker->at, blocker->next()};
  return blocker == nullptr;
}

void CornerSearch::Expand(NodeId node) {
  const Site site = sites_[node];
  const Room& room = rooms_[site.room];
  const double slack = setting_->stepper.collider.body().slack();
  const StepSieve::Terms terms{slack, setting_->heuristic.least_factor(),
                               limit_ - astar_.CostOf(node)};
  for (const NodeId to : sieve_.Sift(node, site.waypoint, room, terms)) {
    if (!astar_.IsClosed(to) && MayStep(site.waypoint, sites_[to].waypoint, slack))
      Propose(node, to);
  }
  if (const std::optional<Point> end = setting_->target.Approach(room.target, site.waypoint)) {
    Propose(node, AddSite({.waypoint = {*end}, .room = site.room, .is_goal = true}));
  }
  if (site.neighbour != nullptr || (site.link_end != nullptr && LeadsAway(*site.link_end)))
    Cross(node);
  if (site.neighbour != nullptr && setting_->shortcuts != nullptr) Jump(node);
}

void CornerSearch::Jump(NodeId portal) {
  const std::optional<ShortcutUse::Jump> jump =
      setting_->shortcuts->From(sites_[portal].waypoint.at);
  if (!jump) return;
  const Collider& collider = setting_->stepper.collider;
  budget_->NoteSlowWork();
  const Room& room = rooms_[RoomOf(
      Tiling(collider.snapshot(), collider.body()).TileAt(jump->shortcut().exit_tile))];
  for (NodeId exit = room.first; exit < room.end; ++exit) {
    if (sites_[exit].neighbour != nullptr && sites_[exit].waypoint.at == jump->shortcut().exit) {
      jumps_.push_back({portal, exit, *jump});
      astar_.Offer(portal, exit, astar_.CostOf(portal) + jump->cost, sites_[exit].estimate);
    }
  }
}

// A portal has a twin in the room beyond, and so has the end of a link.
void CornerSearch::Cross(NodeId portal) {
  const Site site = sites_[portal];
  const Collider& collider = setting_->stepper.collider;
  const Vertex* far_end = site.link_end != nullptr ? &FarEnd(*site.link_end) : nullptr;
  std::uint32_t beyond = site.room;
  if (!room_of_tile_.empty()) {
    const Node& tile = far_end != nullptr
                           ? Tiling(collider.snapshot(), collider.body()).TileAt(far_end->at)
                           : *site.neighbour;
    if (!HasEntered(tile)) budget_->NoteSlowWork();
    beyond = RoomOf(tile);
  }
  const Room& room = rooms_[beyond];
  const double cost = astar_.CostOf(portal) +
                      (far_end != nullptr ? LinkCost(*far_end->shape, collider.rules()) : 0);
  for (NodeId twin = room.first; twin < room.end; ++twin) {
    const Site& other = sites_[twin];
    if (far_end != nullptr ? other.link_end == far_end
                           : other.neighbour != nullptr && other.waypoint.at == site.waypoint.at) {
      astar_.Offer(portal, twin, cost, other.estimate);
    }
  }
}

void CornerSearch::Trace(RawPath& raw_path) const {
  Trace(astar_.reached() != kNoNode ? astar_.reached() : astar_.most_promising(), raw_path);
}

void CornerSearch::Trace(NodeId end, RawPath& raw_path) const {
  std::vector<NodeId> nodes;
  astar_.Trace(end, nodes);
  raw_path.Clear();
  raw_path.WalkTo(setting_->start);
  const Collider& collider = setting_->stepper.collider;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    const Vertex* entry = sites_[nodes[i - 1]].link_end;
    const Site& site = sites_[nodes[i]];
    const Site& last = sites_[nodes[i - 1]];
    if (last.neighbour != nullptr &&
        (raw_path.portals.empty() || raw_path.portals.back().at != last.waypoint.at)) {
      raw_path.PassPortal(Center(rooms_[last.room].box), astar_.CostOf(nodes[i - 1]));
    }
    // An ordinary step may join the same two portals.
    const auto jump = std::find_if(jumps_.begin(), jumps_.end(), [&](const OfferedJump& offered) {
      return offered.from == nodes[i - 1] && offered.to == nodes[i] &&
             astar_.CostOf(offered.from) + offered.jump.cost == astar_.CostOf(offered.to);
    });
    if (jump != jumps_.end()) {
      setting_->shortcuts->Take(jump->jump, raw_path);
      continue;
    }
    // The two ends of a link may also be walked between.
    if (entry != nullptr && site.link_end == &FarEnd(*entry) && LeadsAway(*entry) &&
        astar_.CostOf(nodes[i]) ==
            astar_.CostOf(nodes[i - 1]) + LinkCost(*entry->shape, collider.rules())) {
      raw_path.LinkTo(site.waypoint.at);
    } else {
      raw_path.WalkTo(site.waypoint.at);
    }
  }
}

bool CornerSearch::TraceTo(Point point, RawPath& raw_path) {
  Collider& collider = setting_->stepper.collider;
  const auto room = room_of_tile_.find(&Tiling(collider.snapshot(), collider.body()).TileAt(point));
  if (room == room_of_tile_.end()) return false;
  NodeId best = kNoNode;
  double least = kInfinity;
  const auto consider = [&](NodeId node) {
    if (!astar_.IsClosed(node)) return;
    const double cost =
        astar_.CostOf(node) + setting_->stepper.Cost(sites_[node].waypoint.at, point);
    if (cost < least) {
      least = cost;
      best = node;
    }
  };
  // The start was added just after its room.
  const NodeId end = rooms_[room->second].end + (room->second == 0 ? 1 : 0);
  for (NodeId node = rooms_[room->second].first; node < end; ++node) consider(node);
  if (best == kNoNode) return false;
  Trace(best, raw_path);
  raw_path.WalkTo(point);
  raw_path.cost = least;
  return true;
}

bool CornerSearch::CanStepTo(Point point) const {
  const double slack = setting_->stepper.collider.body().slack();
  for (NodeId node = 0; node < sites_.size(); ++node) {
    const Waypoint& from = sites_[node].waypoint;
    if (astar_.IsClosed(node) && MayStep(point, from, slack) &&
        setting_->stepper.IsClear(from.at, point)) {
      return true;
    }
  }
  return false;
}

Box CornerSearch::EnteredBox() const {
  Box box = kEmptyBox;
  for (const Room& room : rooms_) box = Union(box, room.box);
  return box;
}

void CornerSearch::AddSitesIn(const Box& box, Sites& sites) const {
  for (const Site& site : sites_) {
    if (site.is_goal || !Contains(box, site.waypoint.at)) continue;
    if (site.link_end != nullptr) {
      sites.link_ends.push_back({site.waypoint.at, site.link_end});
    } else if (site.neighbour == nullptr) {
      sites.waypoints.push_back(site.waypoint);
    }
  }
}

void CornerSearch::AddVisited(std::vector<Point>& points) const {
  for (NodeId node = 0; node < sites_.size(); ++node) {
    if (astar_.IsClosed(node)) points.push_back(sites_[node].waypoint.at);
  }
}

}  // namespace tusk::internal
