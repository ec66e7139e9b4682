// `tusk replay`: drives a service from JSON lines.
#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <utility>

#include "tools/common/command.h"
#include "tools/common/map_arguments.h"
#include "tools/common/output_file.h"
#include "tools/common/tag_notes.h"
#include "tools/script/script_player.h"
#include "tusk/text_file.h"

namespace tusk::tools {
namespace {

constexpr std::size_t kMaxLineBytes = std::size_t{64} << 20U;

struct ReplayArguments {
  MapArguments map;
  std::string script = "-";
  std::optional<std::string> metrics;
};

// Returns false at the end of the input. Stops one byte past the limit, or at a zero byte, which
// no script has.
bool ReadLine(std::streambuf& in, std::string& line) {
  line.clear();
  for (int c = in.sbumpc(); c != EOF; c = in.sbumpc()) {
    if (c == '\n') return true;
    line += static_cast<char>(c);
    if (c == 0 || line.size() > kMaxLineBytes) break;
  }
  return !line.empty();
}

Result<> PlayLine(std::string line, ScriptPlayer& player) {
  if (line.size() > kMaxLineBytes) return Error{"a line may be 64 MiB at most"};
  if (line.ends_with('\0')) return Error{"expected UTF-8; give a UTF-16 script as a file"};
  const Result<std::string> text = DecodeText(std::move(line), "the line");
  return text ? player.Play(*text) : text.error();
}

// Answers each line before it reads the next, so that a program can talk to it over a pipe.
Result<> PlayAll(std::streambuf& in, const std::string& name, ScriptPlayer& player) {
  std::string line;
  for (std::size_t number = 1; std::cout && ReadLine(in, line); ++number) {
    const Result<> played = PlayLine(line, player);
    if (!played) return Error{name + ":" + std::to_string(number) + ": " + played.error().message};
    std::cout.flush();
  }
  player.Finish();
  return {};
}

Result<> PlayScript(const std::string& path, ScriptPlayer& player) {
  if (path == "-") return PlayAll(*std::cin.rdbuf(), "standard input", player);
  std::error_code ignored;
  if (std::filesystem::is_fifo(path, ignored)) {
    std::ifstream pipe(path, std::ios::binary);
    if (pipe) return PlayAll(*pipe.rdbuf(), path, player);
  }
  const Result<std::string> text = ReadTextFile(path);
  if (!text) return text.error();
  std::stringbuf lines(*text);
  return PlayAll(lines, path, player);
}

Result<> Replay(const ReplayArguments& args, const Settings& settings) {
  Result<OpenedMap> opened = args.map.Open(settings.config, AllProfiles(settings.config));
  if (!opened) return opened.error();
  opened->files.insert(opened->files.end(), {settings.file, args.script});
  if (Result<> target = CheckOutput(args.metrics, opened->files); !target) return target;
  ScriptPlayer player(std::move(opened->built), opened->map.projection, settings, std::cout);
  if (Result<> played = PlayScript(args.script, player); !played || !args.metrics) return played;
  OrFail(WriteOutput(*args.metrics,
                     [&](std::ostream& out) { out << ToPrometheus(player.service().metrics()); }));
  return {};
}

}  // namespace

void AddReplayCommand(Command& tusk) {
  const auto args = std::make_shared<ReplayArguments>();
  Command replay = tusk.Subcommand("replay", "Drive a live service from JSON lines");
  args->map.AddTo(replay);
  replay.Option("SCRIPT", &args->script, "One JSON object a line; default: standard input");
  replay.Option("--metrics FILE", &args->metrics, "At the end, write Prometheus text here");
  replay.Example(R"(echo '{"op":"request","id":"r1","from":[4,30],"to":[110,52],"radius":0.5}' |)"
                 " tusk replay examples/town.geojson");
  replay.OnRun([args](const Settings& settings) { return Replay(*args, settings); });
}

}  // namespace tusk::tools
