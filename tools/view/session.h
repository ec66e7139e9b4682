// One map with a live service, and the calls by which the page drives it.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tools/common/map_arguments.h"
#include "tools/common/script_line.h"
#include "tools/scenes/crowds.h"
#include "tools/view/agents.h"
#include "tools/view/controls.h"
#include "tools/view/history.h"
#include "tools/view/paint.h"
#include "tools/view/recorder.h"
#include "tools/view/route_watch.h"
#include "tools/view/stage.h"
#include "tusk/service.h"

namespace tusk::tools::view {

// It belongs to one thread at a time. Time passes only in "frame" calls, so a viewer with no page
// open is idle.
class Session {
 public:
  // `path` is the MAP argument. If it names a crowd scene, that begins to play.
  static Result<std::unique_ptr<Session>> Open(std::string path, OpenedMap opened);

  // Takes a JSON object and gives one, or a file. A refused call changes nothing.
  Result<std::string> Call(std::string_view name, std::string_view json);
  std::string Prometheus() const { return ToPrometheus(service_.metrics()); }

  // The map with all that was done to it, as GeoJSON.
  std::string Save() const;
  bool has_unsaved_edits() const { return edits() != saved_edits_; }
  // For the files that it gives: the map's name, with no folder or extension.
  std::string stem() const;

 private:
  using Reply = Result<std::string>;
  using Clock = std::chrono::steady_clock;

  Session(std::string path, OpenedMap& opened);

  Reply GetMap(ScriptLine& fields);
  Reply GetFrame(ScriptLine& fields);
  Reply GetFloors(ScriptLine& fields);
  Reply GetOverlays(ScriptLine& fields);
  Reply SetControls(ScriptLine& fields);
  Reply AskAgain(ScriptLine& fields);
  Result<> Take(Controls next);
  Config ConfigWith(const Profile& rules) const;
  // With the rules' profile.
  PathRequest request() const;
  void WatchRoute();
  void Tick();

  // In edit_calls.cc.
  Reply Add(ScriptLine& fields);
  Reply Place(ScriptLine& fields);
  Reply Brush(ScriptLine& fields);
  Reply Abandon(ScriptLine& fields);
  Reply Undo(ScriptLine& fields);
  Reply Redo(ScriptLine& fields);
  std::size_t edits() const { return stage_.version() + paint_.version(); }

  // In crowd_calls.cc.
  Reply Release(ScriptLine& fields);
  Reply Send(ScriptLine& fields);
  Reply Stop(ScriptLine& fields);
  Reply Dismiss(ScriptLine& fields);
  Reply PlayScene(ScriptLine& fields);

  // In file_calls.cc.
  Reply GetSavedMap(ScriptLine& fields);
  Reply GetScript(ScriptLine& fields);
  Result<> Restore(const Setup& setup, const WalkerOptions& walker);

  static Reply Done(const Result<>& result) { return result ? Reply("{}") : result.error(); }

  std::string path_;
  std::optional<scenes::CrowdScene> scene_;
  std::optional<LevelFile> level_;
  Config given_;               // As the command line and the map set it, less the rules.
  std::string rules_profile_;  // The name of the profile that holds the page's tag rules.
  Service service_;
  double usual_radius_;
  Recorder recorder_;
  Stage stage_;
  Paint paint_;
  std::map<std::string, CostGrid> other_grids_;  // Those of the map that are not painted on.
  History history_;
  RouteWatch route_;
  Agents agents_;
  Controls controls_;
  std::size_t controls_version_ = 0;
  std::size_t saved_edits_ = 0;
  Clock::time_point next_tick_ = Clock::now();
  std::int64_t ticks_ = 0;
};

}  // namespace tusk::tools::view
