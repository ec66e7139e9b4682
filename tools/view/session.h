// A live service, and the calls by which the page drives it. docs/viewer.md lists them.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tools/common/map_arguments.h"
#include "tools/common/script_line.h"
#include "tools/view/extras.h"
#include "tools/view/route_watch.h"
#include "tools/view/stage.h"
#include "tusk/service.h"

namespace tusk::tools::view {

// It belongs to one thread at a time. Time passes only in "frame" calls, so a viewer with no page
// open is idle.
class Session {
 public:
  // The map's layers must have been flattened.
  Session(std::string name, OpenedMap opened, const Config& config);

  // The session's map must be the scene's.
  void Play(const scenes::CrowdScene& scene) { extras_.Play(scene); }
  // Takes a JSON object and gives one. A refused call changes nothing.
  Result<std::string> Call(std::string_view name, std::string_view json);
  std::string Prometheus() const { return ToPrometheus(service_.metrics()); }

 private:
  using Reply = Result<std::string>;
  using Clock = std::chrono::steady_clock;

  Reply GetMap(ScriptLine& fields);
  Reply GetFrame(ScriptLine& fields);
  Reply GetOverlays(ScriptLine& fields);
  Reply SetRoute(ScriptLine& fields);
  Reply SetSpeed(ScriptLine& fields);
  Reply Add(ScriptLine& fields);
  Reply Move(ScriptLine& fields);
  Reply Enable(ScriptLine& fields);
  Reply Remove(ScriptLine& fields);
  Reply Release(ScriptLine& fields);
  Reply Dismiss(ScriptLine& fields);

  Reply Edited(const Result<std::string>& feature);
  void Tick();

  std::string name_;
  Config given_;               // As the command line set it.
  std::string rules_profile_;  // The name of the profile that holds the page's tag rules.
  Service service_;
  Stage stage_;
  RouteWatch route_;
  Extras extras_;
  PathRequest request_;  // Its ends count only once they are set.
  bool has_ends_ = false;
  std::uint64_t edits_ = 0;
  Clock::time_point next_tick_ = Clock::now();
  std::int64_t ticks_a_step_ = 1;  // Above 1 only while the search is slowed down.
  std::int64_t ticks_ = 0;
};

}  // namespace tusk::tools::view
