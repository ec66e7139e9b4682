// Plays the lines of a replay script on a service.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "tools/common/command.h"
#include "tools/common/json_line.h"
#include "tools/script/named_features.h"
#include "tools/script/script_line.h"
#include "tusk/service.h"

namespace tusk::tools {

class ScriptPlayer {
 public:
  // Results go to `out`, which must outlive the player.
  ScriptPlayer(MapWorld built, const std::optional<Projection>& projection, Settings settings,
               std::ostream& out);

  // Takes blank lines and # comments too.
  Result<> Play(std::string_view text);
  // Ticks at least once, and until no request is open.
  void Finish();

  const Service& service() const { return service_; }

 private:
  struct OpenRequest {
    ScriptId id;
    std::chrono::steady_clock::time_point asked_at;
    bool several_goals = false;
  };

  Result<> Request(ScriptLine& line);
  Result<> Cancel(ScriptLine& line);
  Result<> State(ScriptLine& line);
  Result<> Ticks(ScriptLine& line);
  Result<> Wait(ScriptLine& line);
  Result<> PrintMetrics(ScriptLine& line);
  Result<> Reload(ScriptLine& line);
  Result<> Reset(ScriptLine& line);
  Result<> Forget(ScriptLine& line);
  Result<> Prewarm(ScriptLine& line);
  Result<> Sweep(ScriptLine& line);
  Result<> Nearest(ScriptLine& line);

  void ReadGoal(ScriptLine& line, PathRequest& request) const;
  Point InWorld(ScriptLine& line, Point typed) const;
  Point RequiredPoint(ScriptLine& line, const std::string& key) const;
  Ticket TicketOf(const ScriptId& id) const;
  void Tick();
  void Print(const JsonLine& line) { out_ << line.str() << '\n'; }

  NamedFeatures features_;
  std::optional<Projection> projection_;
  Settings settings_;
  std::ostream& out_;
  Service service_;
  std::map<Ticket, OpenRequest> open_;
  std::map<std::string, Ticket> tickets_;  // The latest open request under each id.
};

}  // namespace tusk::tools
