// A crowd on a map, with the oracle watching every step.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/vec.h"
#include "tests/support/driving.h"
#include "tests/support/solids.h"
#include "tools/scenes/props.h"
#include "tools/scenes/scenes.h"
#include "tusk/crowd.h"

namespace tusk {

inline void PrintTo(AgentState state, std::ostream* out) { *out << ToString(state); }
inline void PrintTo(Point p, std::ostream* out) { *out << p.x << "," << p.y; }

class Stage {
 public:
  static constexpr double kTick = 0.05;
  static constexpr double kRadius = 0.5;
  static constexpr double kSpeed = 4;

  struct Record {
    AgentSpec spec;
    Point at;
    double walked = 0;
    std::vector<AgentEventKind> events{};
  };

  static Config Lockstep(std::initializer_list<std::string_view> options = {}) {
    return ConfigWith(options, ConfigWith({"service.lockstep=true", "service.threads=false"}));
  }

  explicit Stage(const Map& map, const CrowdOptions& options = {},
                 const Config& config = Lockstep())
      : Stage(map, *BuildWorld(map), options, config) {}

  AgentId Add(const AgentSpec& spec) {
    const AgentId id = crowd.Add(spec);
    EXPECT_TRUE(id);
    records[id] = {spec, spec.at};
    return id;
  }
  AgentId Place(Point at) { return Add({.at = at, .body = Disc{kRadius}, .speed = kSpeed}); }
  AgentId Send(Point from, Point to) {
    const AgentId id = Place(from);
    EXPECT_TRUE(crowd.MoveTo(id, to));
    return id;
  }

  // Edits, which the oracle is told of too. Features go by their index in the map.
  std::size_t Build(const Shape& shape) {
    scenes::AddObstacle(map_, shape);
    ids_.push_back(service.Add(shape));
    solids_.reset();
    return ids_.size() - 1;
  }
  void SetEnabled(std::size_t feature, bool enabled) {
    EXPECT_TRUE(service.SetEnabled(ids_[feature], enabled));
    off_[feature] = !enabled;
    solids_.reset();
  }
  void Open(const std::string& id) {
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      if (map_.features[i].id == id) SetEnabled(i, false);
    }
  }

  void Tick(int count = 1) {
    for (int i = 0; i < count; ++i, ++ticks) {
      std::map<AgentId, bool> jumped;
      last_events = crowd.Advance(kTick);
      for (const AgentEvent& event : last_events) {
        Record& record = records.at(event.agent);
        record.events.push_back(event.kind);
        if (event.kind == AgentEventKind::kDisplaced) record.at = event.to;
        if (event.kind == AgentEventKind::kReachedLink) jumped[event.agent] = true;
      }
      for (const AgentId id : crowd.agents()) Watch(id, jumped[id]);
    }
  }
  // Until nobody is walking or waiting for a path. Returns whether that came to pass.
  bool Settle(int most_ticks) {
    for (int i = 0; i < most_ticks; ++i) {
      Tick();
      if (Count(AgentState::kWalking) + Count(AgentState::kWaiting) == 0) return true;
    }
    return false;
  }

  Point At(AgentId id) const { return crowd.StatusOf(id)->at; }
  AgentState StateOf(AgentId id) const { return crowd.StatusOf(id)->state; }
  int Count(AgentState state) const {
    int count = 0;
    for (const AgentId id : crowd.agents()) count += StateOf(id) == state ? 1 : 0;
    return count;
  }
  int Count(AgentEventKind kind) const {
    int count = 0;
    for (const auto& [id, record] : records) {
      count += static_cast<int>(std::count(record.events.begin(), record.events.end(), kind));
    }
    return count;
  }
  // The deepest overlap of two discs.
  double Overlap() const {
    double overlap = 0;
    for (auto a = records.begin(); a != records.end(); ++a) {
      for (auto b = records.begin(); b != a; ++b) {
        const double reach =
            std::get<Disc>(a->second.spec.body).radius + std::get<Disc>(b->second.spec.body).radius;
        overlap = std::max(overlap, reach - internal::Distance(a->second.at, b->second.at));
      }
    }
    return overlap;
  }

 private:
  Stage(const Map& map, MapWorld built, const CrowdOptions& options, const Config& config)
      : service(std::move(built.world), config,
                MakeThreadExecutor(std::max(config.service.workers, 1))),
        crowd(service, options),
        map_(map),
        ids_(built.ids) {}

  const oracle::Solids& solids() {
    if (!solids_) {
      Map now = map_;
      now.features.clear();
      for (std::size_t i = 0; i < ids_.size(); ++i) {
        if (!off_[i]) now.features.push_back(map_.features[i]);
      }
      solids_.emplace(now);
    }
    return *solids_;
  }

  void Watch(AgentId id, bool jumped) {
    Record& record = records.at(id);
    const AgentStatus status = *crowd.StatusOf(id);
    const Body& body = record.spec.body;
    const double stride = record.spec.speed * kTick;
    Point at = status.at;
    if (record.spec.moved_by_game) {
      at = at + status.velocity * kTick;
      EXPECT_TRUE(crowd.ReportPosition(id, at));
    }
    const Point from = jumped ? at : record.at;
    record.at = at;
    if (status.state == AgentState::kStuck) return;
    const double step = internal::Distance(from, at);
    record.walked += step;
    EXPECT_LE(step, stride * 1.01) << "on tick " << ticks;
    // A step that rounds a corner is no straight line, but keeps within this much of one.
    const double bend = std::sqrt(std::max(0.0, stride * stride - step * step)) / 2;
    const double allowed = oracle::AllowedOverlap(body);
    EXPECT_GE(solids().Clearance(body, at, at), -allowed) << "on tick " << ticks;
    EXPECT_GE(solids().Clearance(body, from, at), -allowed - (record.spec.moved_by_game ? 0 : bend))
        << "on tick " << ticks;
  }

 public:
  Service service;
  Crowd crowd;
  std::map<AgentId, Record> records;
  std::vector<AgentEvent> last_events;
  int ticks = 0;

 private:
  Map map_;
  std::vector<ObstacleId> ids_;
  std::map<std::size_t, bool> off_;
  std::optional<oracle::Solids> solids_;
};

}  // namespace tusk
