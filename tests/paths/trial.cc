#include "tests/paths/trial.h"

#include <gtest/gtest.h>

#include <iostream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <utility>
#include <variant>

#include "tests/paths/judge.h"
#include "tests/support/driving.h"
#include "tools/common/geojson_writer.h"
#include "tools/common/json_line.h"

namespace tusk::test {
namespace {

using tools::ToJson;

struct Fault {
  std::size_t request;
  std::string what;
  PathUpdate answer;
};

MapWorld Build(const Map& map) {
  Result<MapWorld> built = BuildWorld(map);
  if (!built) throw std::runtime_error(built.error().message);
  return *std::move(built);
}

PathRequest Disguised(PathRequest request, const scenes::Similarity& by,
                      const std::vector<ObstacleId>& ids) {
  request.from = by.Apply(request.from);
  request.to = by.Apply(request.to);
  request.body = by.Apply(request.body);
  request.range *= by.scale;
  request.margin *= by.scale;
  if (request.snap) *request.snap *= by.scale;
  if (auto* goal = std::get_if<ToObstacle>(&request.goal)) goal->id = ids.at(goal->id.value - 1);
  if (auto* goal = std::get_if<ToAnyOf>(&request.goal)) {
    for (Point& p : goal->points) p = by.Apply(p);
  }
  return request;
}

PathUpdate Undisguised(PathUpdate answer, const scenes::Similarity& by) {
  for (Point& p : answer.points) p = by.Undo(p);
  if (answer.closest) answer.closest = by.Undo(*answer.closest);
  answer.length /= by.scale;
  answer.cost /= by.scale;
  return answer;
}

PathUpdate Answer(Service& service, const PathRequest& request) {
  return service.config().service.threads ? service.FindNow(request) : Ask(service, request);
}

std::optional<Fault> FirstFault(const Trial& trial, Tally& tally) {
  MapWorld built = Build(trial.disguise.Apply(trial.redraw ? trial.redraw(trial.map) : trial.map));
  Service service(std::move(built.world), trial.config);
  std::optional<Judge> judge;
  for (std::size_t i = 0; i < trial.requests.size(); ++i) {
    const PathRequest& request = trial.requests[i];
    const PathUpdate answer =
        Undisguised(Answer(service, Disguised(request, trial.disguise, built.ids)), trial.disguise);
    if (!judge || !judge->Serves(request)) judge.emplace(trial.map, trial.config, request);
    const Verdict verdict = judge->Weigh(request, answer);
    if (!verdict.fault.empty()) return Fault{i, verdict.fault, answer};
    ++tally.requests;
    tally.reachable += verdict.reachable ? 1 : 0;
    tally.found += verdict.reachable && answer.status == Status::kFound ? 1 : 0;
    tally.unreachable += answer.status == Status::kUnreachable ? 1 : 0;
    tally.measured += verdict.stretch ? 1 : 0;
    tally.stretch_sum += verdict.stretch.value_or(0);
  }
  return std::nullopt;
}

// Keeps each simplification that leaves the same kind of fault. The first feature stays if a
// request names an obstacle, and tests name no other.
void Shrink(Trial& trial, Fault& fault) {
  const auto attempt = [&](const std::function<void(Trial&)>& simplify) {
    Trial simpler = trial;
    simplify(simpler);
    Tally ignored;
    const std::optional<Fault> again = FirstFault(simpler, ignored);
    if (!again || again->what.substr(0, 5) != fault.what.substr(0, 5)) return;
    trial = std::move(simpler);
    fault = *again;
  };
  trial.requests.resize(fault.request + 1);
  attempt([](Trial& t) { t.requests = {t.requests.back()}; });
  attempt([](Trial& t) { t.disguise = {}; });
  const std::ptrdiff_t kept =
      std::holds_alternative<ToObstacle>(trial.requests.back().goal) ? 1 : 0;
  for (std::ptrdiff_t i = std::ssize(trial.map.features) - 1; i >= kept; --i) {
    attempt([i](Trial& t) { t.map.features.erase(t.map.features.begin() + i); });
  }
}

std::string Describe(const PathRequest& request) {
  constexpr std::array kGoals{"ToPoint", "ToObstacle", "ToAnyOf", "AwayFrom", "Wander"};
  tools::JsonLine line;
  line.Add("from", request.from).Add("to", request.to);
  if (const auto* disc = std::get_if<Disc>(&request.body)) line.Add("radius", disc->radius);
  if (const auto* convex = std::get_if<Convex>(&request.body)) line.Add("body", convex->corners);
  if (!request.profiles.empty()) line.Add("profiles", request.profiles);
  if (request.goal.index() != 0) line.Add("goal", kGoals.at(request.goal.index()));
  if (const auto* any = std::get_if<ToAnyOf>(&request.goal)) line.Add("points", any->points);
  if (request.range > 0) line.Add("range", request.range);
  if (request.clear_line) line.Add("clear_line", true);
  if (request.margin > 0) line.Add("margin", request.margin);
  if (request.snap) line.Add("snap", *request.snap);
  return line.str();
}

std::string Describe(const Trial& trial, const Fault& fault) {
  std::ostringstream text;
  text << "request " << Describe(trial.requests[fault.request]) << " after " << fault.request
       << " others\nanswer " << tools::JsonLine().AddPath(fault.answer).str() << '\n';
  if (const scenes::Similarity& by = trial.disguise; by.Apply(Point{1, 1}) != Point{1, 1}) {
    text << "only when turned to " << ToJson(by.heading) << ", scaled by " << by.scale
         << " and shifted by " << ToJson(by.shift) << '\n';
  }
  tools::WriteGeoJson(trial.map, text);
  return text.str();
}

}  // namespace

Service Open(const Map& map, const Config& config) { return Service(Build(map).world, config); }

Tally RunTrials(std::uint64_t usual, const std::function<Trial(Random&)>& draw) {
  constexpr int kShown = 3;
  Tally tally;
  int faults = 0;
  for (const std::uint64_t seed : Seeds(usual)) {
    Random random(seed);
    Trial trial = draw(random);
    std::optional<Fault> fault = FirstFault(trial, tally);
    if (!fault) continue;
    if (++faults <= kShown) Shrink(trial, *fault);
    ADD_FAILURE() << "TUSK_SEED=" << seed << " TUSK_SCENES=1: " << fault->what << '\n'
                  << (faults <= kShown ? Describe(trial, *fault) : "");
  }
  std::cout << tally.requests << " requests passed: " << tally.found << " found of "
            << tally.reachable << " with a known way, " << tally.unreachable
            << " unreachable; mean stretch "
            << (tally.measured > 0 ? std::to_string(tally.MeanStretch()) : "not measured") << '\n';
  return tally;
}

PathUpdate Judged(const Service& service, const Map& map, const PathRequest& request) {
  PathUpdate answer = service.FindNow(request);
  EXPECT_EQ(Judge(map, service.config(), request).Weigh(request, answer).fault, "")
      << Describe(request) << '\n'
      << tools::JsonLine().AddPath(answer).str();
  return answer;
}

}  // namespace tusk::test
