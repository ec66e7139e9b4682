#include "tools/view/recorder.h"

#include <algorithm>
#include <utility>

#include "tools/common/line_fields.h"
#include "tools/common/saved_map.h"

namespace tusk::tools::view {

JsonLine Op(std::string_view name) { return JsonLine().Add("op", name); }

void Recorder::Write(const JsonLine& line) {
  WriteTicks();
  if (!is_full()) lines_.append(line.str()).push_back('\n');
}

void Recorder::WriteTicks() {
  constexpr std::int64_t kMostALine = 1'000'000;
  for (; ticks_ > 0 && !is_full(); ticks_ -= std::min(ticks_, kMostALine)) {
    JsonLine line = Op("advance").Add("seconds", 1.0 / kTicksASecond);
    lines_.append(line.Add("count", std::min(ticks_, kMostALine)).str()).push_back('\n');
  }
}

void Recorder::Configure(const Config& config) {
  std::string toml = ToShortToml(config);
  if (toml != toml_) Write(Op("reload").Add("config", toml));
  toml_ = std::move(toml);
}

void Recorder::Request(const PathRequest& request) {
  JsonLine line = Op("request").Add("id", ++requests_);
  line.Add("from", FromWorld(request.from, request.from_height, frames_.script));
  line.Add("to", FromWorld(request.to, request.to_height, frames_.script));
  AddManner(line, request, frames_.script);
  Write(line);
  Write(Op("wait"));
}

std::string Recorder::Script(const std::string& map, bool has_agents) {
  WriteTicks();
  std::string script = "# What was done in tusk view. Play it on the map that was opened there:\n";
  script += "#   tusk replay " + ToJson(map) + " THIS_FILE\n" + lines_;
  if (is_full()) return script + "# The recording stopped here, at its limit of 64 MiB.\n";
  return has_agents ? script + Op("agents").str() + "\n" : script;
}

}  // namespace tusk::tools::view
