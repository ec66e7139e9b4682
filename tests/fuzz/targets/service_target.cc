// Any sequence of calls on a service and its crowd.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "tests/fuzz/targets/checks.h"
#include "tests/fuzz/targets/choices.h"
#include "tests/fuzz/targets/targets.h"
#include "tusk/crowd.h"
#include "tusk/grid.h"

namespace tusk::fuzz {
namespace {

using Names = std::vector<std::string>;

Names SomeOf(const Names& names, Choices& pick) {
  Names some;
  while (some.size() < 3 && pick.OneIn(3)) some.push_back(pick.OneOf(names));
  return some;
}

Names AnyTags(Choices& pick) {
  return SomeOf({"door", "mud", "road", "water", "private", ""}, pick);
}
Names AnyProfiles(Choices& pick) { return SomeOf({"key", "dry", "key", "dry", "unknown"}, pick); }

Box AnyBox(Choices& pick) {
  const Point at = pick.Place();
  return {at, {at.x + pick.Length(), at.y + pick.Length()}};
}

Shape AnyShape(Choices& pick) {
  switch (pick.Below(6)) {
    case 0:
      return Wall{pick.Places(6), pick.LengthOrZero()};
    case 1:
      return Polygon{pick.Places(8), {}, pick.LengthOrZero()};
    case 2:
      return Polygon{pick.Places(5), {pick.Places(5)}};
    case 3:
      return Circle{pick.Place(), pick.Length()};
    case 4:
      return Capsule{pick.Place(), pick.Place(), pick.Length()};
    default:
      return AnyBox(pick);
  }
}

Feature AnyFeature(Choices& pick) {
  if (!pick.OneIn(3)) return Obstacle{AnyShape(pick), AnyTags(pick)};
  if (!pick.OneIn(2)) return Area{AnyShape(pick), AnyTags(pick)};
  return Link{pick.Place(), pick.Place(),
              pick.OneIn(2) ? std::optional(pick.Length()) : std::nullopt, pick.OneIn(2),
              AnyTags(pick)};
}

Body AnyBody(Choices& pick) {
  if (!pick.OneIn(4)) return Disc{pick.OneIn(2) ? pick.Length() : 0.5};
  if (pick.OneIn(4)) return Convex{pick.Places(4)};
  const Point half{pick.Length(), pick.Length()};
  return Convex{{{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}}};
}

// Without lockstep, a time box that is over at once or never keeps the clock out of the result.
Config AnyConfig(Choices& pick) {
  Config config = BriefConfig();
  config.service.lockstep = !pick.OneIn(4);
  config.service.time_box_ms = pick.OneIn(2) ? 1e-9 : 1e6;
  if (pick.OneIn(2)) config.service.steps_per_tick = 16;
  if (pick.OneIn(8)) config.service.queue_limit = pick.Whole();
  if (pick.OneIn(16)) config.search.steps = StepStyle::kLattice;
  if (pick.OneIn(8)) config.hierarchy.enabled = false;
  if (pick.OneIn(2)) config.backoff.failures = pick.Whole();
  if (pick.OneIn(4)) config.backoff.cell = pick.Length();
  if (pick.OneIn(4)) config.profiles["dry"].cost["mud"] = pick.Length();
  if (pick.OneIn(4)) config.profiles["key"].toll["door"] = pick.Length();
  return config;
}

World AnyWorld(Choices& pick) {
  Result<World> bounded =
      pick.OneIn(8) ? World::InBounds({pick.Place(), pick.Place()}) : Result<World>(Error{});
  if (pick.OneIn(8)) {
    if (Result<World> floored = World::OnFloor({{pick.Places(8)}})) return *std::move(floored);
  }
  return bounded ? *std::move(bounded) : *World::InBounds({{}, {Choices::kSide, Choices::kSide}});
}

bool IsFinite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

class Game {
 public:
  explicit Game(Choices& pick)
      : pick_(pick), config_(AnyConfig(pick)), service_(AnyWorld(pick), config_) {}

  void Play() {
    constexpr std::array kCalls = {
        &Game::Add,     &Game::Add,      &Game::Edit,       &Game::EditCells,   &Game::Request,
        &Game::Request, &Game::FindNow,  &Game::Tick,       &Game::Tick,        &Game::Control,
        &Game::Query,   &Game::AddAgent, &Game::OrderAgent, &Game::HandleAgent, &Game::EditCosts};
    while (!pick_.done()) (this->*pick_.OneOf(kCalls))();
    // Each tick takes a step at least, and BriefConfig limits the steps.
    for (int ticks = 0; !open_.empty(); ++ticks) {
      Expect(ticks < 1'000'000, "every request ends");
      Receive(service_.Tick());
    }
  }

 private:
  struct Open {
    Result<BodyView> view;
    bool cancelled = false;
  };

  // `edit` says whether it was accepted.
  template <class Call>
  void TryEdit(const Call& edit) {
    const std::uint64_t version = service_.world_version();
    const auto look = [&] { return service_.Sweep(Disc{0.1}, {1, 2}, {59, 57}); };
    const double before = look();
    if (edit()) return;
    Expect(service_.world_version() == version && look() == before,
           "a refused edit changes nothing");
  }

  void Add() {
    TryEdit([&] {
      Error why;
      const ObstacleId id = service_.Add(AnyFeature(pick_), &why);
      Expect(static_cast<bool>(id) == why.message.empty(), "a refusal has a reason");
      for (const ObstacleId old : obstacles_) Expect(old != id, "no id is handed out twice");
      if (id) obstacles_.push_back(id);
      return static_cast<bool>(id);
    });
  }

  void Edit() {
    const ObstacleId id = pick_.IdFrom(obstacles_);
    TryEdit([&] {
      switch (pick_.Below(5)) {
        case 0:
          return service_.Remove(id);
        case 1:
          return service_.Move(id, {pick_.Length(), -pick_.Length()});
        case 2:
          return service_.Replace(id, AnyFeature(pick_));
        case 3:
          return service_.SetEnabled(id, pick_.OneIn(2));
        default:
          return service_.SetTags(id, AnyTags(pick_));
      }
    });
  }

  void EditCells() {
    TryEdit([&] {
      Result<> done;
      service_.Edit([&](World& world) {
        done =
            grid_ ? grid_->Set(world, pick_.Whole(), pick_.Whole(), pick_.Below(2)) : Place(world);
      });
      return done;
    });
  }

  void EditCosts() {
    const auto any_cells = [&] {
      std::vector<float> cells(6);
      for (float& cell : cells) cell = static_cast<float>(std::clamp(pick_.Length(), -3e38, 3e38));
      return cells;
    };
    TryEdit([&] {
      if (!pick_.OneIn(3))
        return static_cast<bool>(service_.SetCosts(pick_.IdFrom(obstacles_), pick_.Whole(),
                                                   pick_.Whole(), 3, any_cells()));
      const ObstacleId id = service_.AddCostGrid({AnyBox(pick_), 3, 2, any_cells(), {"mud"}});
      if (id) obstacles_.push_back(id);
      return static_cast<bool>(id);
    });
  }

  Result<> Place(World& world) {
    Grid grid{.width = 18,
              .height = 8,
              .cell_size = {pick_.Length(), pick_.Length()},
              .origin = pick_.Place(),
              .first_x = pick_.Whole()};
    const std::uint64_t bits = pick_.Bits();
    for (int i = 0; i < grid.width * grid.height; ++i) grid.values.push_back(bits >> (i % 61) & 1U);
    Result<PlacedGrid> placed = PlacedGrid::Place(world, std::move(grid));
    if (!placed) return placed.error();
    grid_ = *std::move(placed);
    return {};
  }

  Goal AnyGoal() {
    switch (pick_.Below(8)) {
      case 4:
        return ToObstacle{pick_.IdFrom(obstacles_)};
      case 5:
        return ToAnyOf{pick_.Places(4)};
      case 6:
        return AwayFrom{};
      case 7:
        return Wander{pick_.Byte()};
      default:
        return ToPoint{};
    }
  }

  // Often the last one again, which is what the throttle, backoff and the cache are for.
  const PathRequest& AnyRequest() {
    if (pick_.OneIn(3)) return request_;
    request_ = {pick_.Place(), pick_.Place(),        AnyBody(pick_), AnyProfiles(pick_),
                AnyGoal(),     pick_.LengthOrZero(), pick_.OneIn(4), pick_.LengthOrZero()};
    if (pick_.OneIn(3)) request_.snap = pick_.Length();
    if (pick_.OneIn(3)) request_.agent = pick_.Below(3);
    request_.priority = pick_.Whole();
    request_.refine = pick_.OneIn(3);
    return request_;
  }

  void Request() {
    const PathRequest& request = AnyRequest();
    const Ticket ticket = service_.Request(request);
    Expect(ticket && (tickets_.empty() || ticket != tickets_.back()), "a ticket is new");
    tickets_.push_back(ticket);
    open_.emplace(ticket, Open{service_.ViewFor(request.body, request.profiles)});
  }

  void FindNow() {
    const PathRequest& request = AnyRequest();
    Result<BodyView> view = service_.ViewFor(request.body, request.profiles);
    const PathUpdate update = service_.FindNow(request);
    Expect(update.final(), "FindNow's update is final");
    CheckPath(update, view);
  }

  // The crowd's own requests are not in `tickets_`.
  void Receive(const std::vector<PathUpdate>& updates) {
    for (const PathUpdate& update : updates) {
      if (std::count(tickets_.begin(), tickets_.end(), update.ticket) == 0) continue;
      const auto open = open_.find(update.ticket);
      Expect(open != open_.end(), "nothing follows a final update");
      Expect(!open->second.cancelled || update.status == Status::kCancelled, "a cancel holds");
      CheckPath(update, open->second.view);
      if (update.final()) open_.erase(open);
    }
    for (const Ticket ticket : tickets_) {
      Expect(open_.contains(ticket) == (service_.StateOf(ticket) != RequestState::kClosed),
             "a request is open until its final update");
    }
  }

  void Tick() {
    const double seconds = pick_.OneIn(4) ? pick_.Length() : 0.25;
    for (std::size_t ticks = 1 + pick_.Below(4); ticks > 0; --ticks) {
      for (const AgentEvent& event : crowd_.Advance(seconds)) {
        Expect(IsFinite(event.at) && IsFinite(event.to), "an event has a place");
      }
      Receive(crowd_.other_updates());
    }
    for (const AgentId agent : crowd_.agents()) {
      const AgentStatus status = *crowd_.StatusOf(agent);
      Expect(IsFinite(status.at) && IsFinite(status.velocity), "an agent is somewhere");
      const std::vector<Point> path = *crowd_.PathOf(agent);
      for (const Point point : path) Expect(IsFinite(point), "its path is too");
    }
  }

  void Control() {
    switch (pick_.Below(8)) {
      case 0:
        return service_.ForgetAgent(pick_.Below(3));
      case 1:
        return service_.Reset();
      case 2:
        return Reconfigure();
      case 3:
        return crowd_.SetOptions({pick_.OneIn(2), pick_.Whole()});
      case 4:
        return Prewarm();
      default:
        return Cancel();
    }
  }

  void Reconfigure() {
    const Config before = service_.config();
    const Config next = AnyConfig(pick_);
    const Result<> done = service_.Reconfigure(next);
    Expect(static_cast<bool>(done) == static_cast<bool>(CheckConfig(next)),
           "bad configs are refused");
    Expect(ToToml(service_.config()) == ToToml(done ? next : before), "and change nothing");
  }

  void Prewarm() {
    const Body body = AnyBody(pick_);
    const Result<PrewarmProgress> progress = service_.Prewarm(body, AnyBox(pick_));
    Expect(!progress || (progress->fraction() >= 0 && progress->fraction() <= 1),
           "progress is a share");
  }

  void Cancel() {
    if (tickets_.empty()) return;
    const Ticket ticket = pick_.OneOf(tickets_);
    const auto open = open_.find(ticket);
    Expect(service_.Cancel(ticket) == (open != open_.end()), "only an open request is cancelled");
    if (open != open_.end()) open->second.cancelled = true;
  }

  void Query() {
    const Body body = AnyBody(pick_);
    Result<BodyView> view = service_.ViewFor(body, AnyProfiles(pick_));
    if (!view) return;
    const Point at = pick_.Place();
    const double share = view->Sweep(at, pick_.Place());
    Expect(share >= 0 && share <= 1 && (share == 0 || view->Fits(at)), "a sweep gives a share");
    const double reach = pick_.Length();
    for (const auto& near : {view->NearestFit(at, reach), view->NearestWayOut(at, reach)}) {
      Expect(!near || view->Fits(*near), "the body fits at the nearest place");
    }
    const std::vector<Point> points = pick_.Places(3);
    const std::array<std::size_t, 1> links = {static_cast<std::size_t>(pick_.Whole())};
    const std::optional<std::size_t> blocked = view->FirstBlocked(points, links);
    Expect(!blocked || *blocked < points.size(), "a blocked segment is one of the path's");
    for (const WorldChange& change : service_.ChangesSince(pick_.Whole())) {
      Expect(change.box.min.x <= change.box.max.x, "a change has a place");
    }
  }

  void AddAgent() {
    const AgentId id =
        crowd_.Add({pick_.Place(), AnyBody(pick_), pick_.Coordinate(), AnyProfiles(pick_),
                    pick_.LengthOrZero(), pick_.Whole(), pick_.OneIn(8), pick_.OneIn(4)});
    if (!id) return;
    agents_.push_back(id);
    crowd_.MoveTo(id, pick_.Place());
  }

  void OrderAgent() {
    if (pick_.OneIn(3)) {
      const std::array members = {pick_.IdFrom(agents_), pick_.IdFrom(agents_),
                                  pick_.IdFrom(agents_)};
      crowd_.MoveGroup(members, pick_.Place());
    } else {
      const AgentId id = pick_.IdFrom(agents_);
      crowd_.Give(id, {pick_.Place(), AnyGoal(), pick_.LengthOrZero(), pick_.OneIn(4)});
    }
  }

  void HandleAgent() {
    const AgentId id = pick_.IdFrom(agents_);
    const Result<AgentStatus> before = crowd_.StatusOf(id);
    const Result<> done = [&] {
      switch (pick_.Below(6)) {
        case 0:
          return crowd_.Remove(id);
        case 1:
          return crowd_.Stop(id);
        case 2:
          return crowd_.SetSpeed(id, pick_.Coordinate());
        case 3:
          return crowd_.SetPosition(id, pick_.Place());
        case 4:
          return crowd_.ReportPosition(id, pick_.Place());
        default:
          return crowd_.CrossLink(id);
      }
    }();
    Expect(before || !done, "a stale agent id is refused");
    if (!before || done) return;
    const AgentStatus after = *crowd_.StatusOf(id);
    Expect(after.at == before->at && after.state == before->state,
           "a refused call changes nothing");
  }

  Choices& pick_;
  Config config_;  // Chosen before the world, which arguments to one call would not be.
  Service service_;
  Crowd crowd_{service_, {.avoidance = pick_.OneIn(2)}};
  std::optional<PlacedGrid> grid_;
  PathRequest request_;
  std::vector<ObstacleId> obstacles_;
  std::vector<Ticket> tickets_;
  std::vector<AgentId> agents_;
  std::map<Ticket, Open> open_;
};

}  // namespace

void ServiceCalls(std::string_view input) {
  Choices pick(input);
  Game(pick).Play();
}

}  // namespace tusk::fuzz
