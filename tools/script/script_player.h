// Plays the lines of a replay script on a service.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "tools/common/command.h"
#include "tools/common/json_line.h"
#include "tools/common/script_line.h"
#include "tools/common/walker_options.h"
#include "tools/script/named_features.h"
#include "tusk/save.h"

namespace tusk::tools {

class ScriptPlayer {
 public:
  // Results go to `out`, which must outlive the player.
  ScriptPlayer(MapWorld built, const Frame& frame, Settings settings, std::ostream& out);
  // Goes on from what a "save" line wrote, or a game's own save. Its config is the saved one, or
  // that of `settings.file` if there is one, with the overrides.
  static Result<ScriptPlayer> Load(std::string_view bytes, Settings settings, std::ostream& out);

  // Stores what a "save" line gives. Without it, such a line is refused.
  std::function<Result<>(const std::string& file, std::string_view bytes)> write_save;

  // For the lines that give no radius or walker of their own. It goes on top of what was saved.
  void SetUsual(const WalkerOptions& usual) { usual_ = usual.Over(usual_); }

  // Takes blank lines and # comments too.
  Result<> Play(std::string_view text);
  // Ticks at least once, and until no request is open.
  void Finish();

  const Service& service() const { return *service_; }

 private:
  static constexpr std::int64_t kMaxTicks = 10'000'000;

  struct OpenRequest {
    ScriptId id;
    std::chrono::steady_clock::time_point asked_at;
    bool several_goals = false;
  };

  ScriptPlayer(LoadedGame game, Settings settings, std::ostream& out);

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

  // In crowd_lines.cc.
  Result<> Spawn(ScriptLine& line);
  Result<> Change(ScriptLine& line);
  Result<> Despawn(ScriptLine& line);
  Result<> GiveOrder(ScriptLine& line);
  Result<> Stop(ScriptLine& line);
  Result<> Cross(ScriptLine& line);
  Result<> SetCrowdOptions(ScriptLine& line);
  Result<> Advance(ScriptLine& line);
  Result<> PrintAgents(ScriptLine& line);
  Crowd& crowd();
  // Those of "agent" or "agents".
  std::vector<AgentId> ReadAgents(ScriptLine& line) const;
  Result<> ForEachAgent(ScriptLine& line, Result<> (Crowd::*act)(AgentId));
  void PrintEvent(const AgentEvent& event);

  // In saved_script.cc.
  Result<> Save(ScriptLine& line);
  Result<> ReadNames(std::string_view text);

  void ReadGoal(ScriptLine& line, PathRequest& request) const;
  Point3 RequiredPlace(ScriptLine& line, const std::string& key) const;
  // The body, profiles and walker of a line that is not a request.
  PathRequest ReadWalking(ScriptLine& line) const;
  Disc UsualBody() const { return {usual_.radius.value_or(0)}; }
  // Points get a third number once the world has floors.
  void NoteFloors();
  Ticket TicketOf(const ScriptId& id) const;
  void Tick(double seconds = 0);
  void Print(const JsonLine& line) { out_ << line.str() << '\n'; }

  NamedFeatures features_;
  Frame frame_;
  WalkerOptions usual_;
  Settings settings_;
  std::ostream& out_;
  std::unique_ptr<Service> service_;
  std::unique_ptr<Crowd> crowd_;           // Made by the first line that needs it.
  std::map<std::string, AgentId> agents_;  // By name.
  std::map<AgentId, ScriptId> agent_names_;
  std::map<Ticket, OpenRequest> open_;
  std::map<std::string, Ticket> tickets_;  // The latest open request under each id.
};

}  // namespace tusk::tools
