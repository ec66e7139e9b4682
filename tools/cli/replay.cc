// `tusk replay`: drives a service from JSON lines.
#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "core/base/utf8.h"
#include "tools/common/command.h"
#include "tools/common/map_arguments.h"
#include "tools/common/output_file.h"
#include "tools/script/script_player.h"
#include "tusk/text_file.h"

namespace tusk::tools {
namespace {

constexpr std::size_t kMaxLineBytes = std::size_t{64} << 20U;

struct ReplayArguments {
  MapArguments map;
  std::string script = "-";
  std::optional<std::string> metrics;
  std::optional<double> radius;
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
  if (std::filesystem::is_fifo(internal::PathFromUtf8(path), ignored)) {
    std::ifstream pipe(internal::PathFromUtf8(path), std::ios::binary);
    if (pipe) return PlayAll(*pipe.rdbuf(), path, player);
  }
  const Result<std::string> text = ReadTextFile(internal::PathFromUtf8(path));
  if (!text) return text.error();
  std::stringbuf lines(*text);
  return PlayAll(lines, path, player);
}

// Nothing if the file is not a saved game. A pipe is left unread.
Result<std::optional<std::string>> ReadIfSaved(const std::string& path) {
  constexpr std::uintmax_t kMaxSaveBytes = std::uintmax_t{1} << 30U;
  std::error_code failed;
  const std::uintmax_t size = std::filesystem::file_size(internal::PathFromUtf8(path), failed);
  std::string bytes(8, ' ');
  std::ifstream file;
  if (!failed) file.open(internal::PathFromUtf8(path), std::ios::binary);
  if (!file.read(bytes.data(), std::ssize(bytes)) || !IsSavedGame(bytes))
    return std::optional<std::string>();
  if (size > kMaxSaveBytes) return Error{path + ": a saved game may be 1 GiB at most"};
  bytes.resize(size);
  if (!file.seekg(0).read(bytes.data(), std::ssize(bytes))) return Error{path + ": cannot be read"};
  return std::optional(std::move(bytes));
}

// Adds the files that it reads to `inputs`. A saved game is not among them, so it can be saved
// over.
Result<ScriptPlayer> OpenPlayer(const ReplayArguments& args, const Settings& settings,
                                std::vector<std::filesystem::path>& inputs) {
  const Result<std::optional<std::string>> saved = ReadIfSaved(args.map.path());
  if (!saved) return saved.error();
  if (*saved) {
    Result<ScriptPlayer> player = ScriptPlayer::Load(**saved, settings, std::cout);
    if (!player) return Error{args.map.path() + ": " + player.error().message};
    return player;
  }
  Result<OpenedMap> opened = args.map.Open(settings);
  if (!opened) return opened.error();
  inputs.insert(inputs.end(), opened->files.begin(), opened->files.end());
  return ScriptPlayer(std::move(opened->built), opened->frame, opened->settings, std::cout);
}

Result<> Replay(const ReplayArguments& args, const Settings& settings) {
  std::vector<std::filesystem::path> inputs{internal::PathFromUtf8(settings.file),
                                            internal::PathFromUtf8(args.script)};
  Result<ScriptPlayer> opened = OpenPlayer(args, settings, inputs);
  if (!opened) return opened.error();
  if (Result<> target = CheckOutput(args.metrics, inputs); !target) return target;
  ScriptPlayer& player = *opened;
  WalkerOptions usual = args.map.walker();
  usual.radius = args.radius;
  player.SetUsual(usual);
  player.write_save = [&inputs](const std::string& file, std::string_view bytes) {
    Result<> allowed = CheckOutput(file, inputs);
    if (allowed) OrFail(WriteOutput(file, [bytes](std::ostream& out) { out << bytes; }));
    return allowed;
  };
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
  replay.Option("--radius R", &args->radius, "For the lines that give no body; default 0");
  replay.Option("--metrics FILE", &args->metrics, "At the end, write Prometheus text here");
  replay.Example(R"(echo '{"op":"request","id":"r1","from":[4,30],"to":[110,52],"radius":0.5}' |)"
                 " tusk replay examples/town.geojson");
  replay.OnRun([args](const Settings& settings) { return Replay(*args, settings); });
}

}  // namespace tusk::tools
