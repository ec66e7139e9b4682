// Configs, options, query files and replay scripts.
#include <sstream>
#include <string>

#include "tests/fuzz/targets/checks.h"
#include "tests/fuzz/targets/targets.h"
#include "tools/common/numbers.h"
#include "tools/common/query_file.h"
#include "tools/scenes/scenes.h"
#include "tools/script/script_player.h"
#include "tusk/level.h"
#include "tusk/text_file.h"

namespace tusk::fuzz {
namespace {

void CheckAccepted(const Config& config) {
  Expect(static_cast<bool>(CheckConfig(config)), "a config that was read is good");
  const Result<Config> again = ParseConfig(ToToml(config));
  Expect(again && *again == config, "a config reads back as it was written");
}

void TryQueries(std::string_view input, const std::vector<std::string>& columns) {
  const auto kind = columns.size() == 4 ? tools::QueryKind::kNumbers : tools::QueryKind::kNames;
  const auto queries =
      tools::ReadQueryFile(WriteScratchFile("queries", input).string(), columns, kind);
  if (!queries) return;
  for (const tools::QueryLine& query : *queries) {
    Expect(query.numbers.size() + query.names.size() == columns.size(), "a query has every column");
    for (const double number : query.numbers) {
      Expect(tools::ParseNumber(tools::Exact(number)) == number, "numbers read back");
    }
  }
}

// Lines that read a file, undo BriefConfig or tick for long are legal, and no use to a fuzzer.
bool IsBrief(std::string_view text) {
  Result<tools::ScriptLine> line = tools::ScriptLine::Parse(text);
  if (!line) return true;
  for (const std::string& option : line->Texts("set").value_or(std::vector<std::string>{})) {
    Config config = BriefConfig();
    SetOption(config, option);
    if (config.service != BriefConfig().service) return false;
    if (config.search.max_steps != BriefConfig().search.max_steps) return false;
  }
  return (!line->Text("file") || line->Text("op") == "save") &&
         line->Number("count").value_or(0) <= 50;
}

}  // namespace

void Settings(std::string_view input) {
  if (const Result<std::string> text = DecodeText(std::string(input), "text")) {
    Expect(text->find_first_of(std::string_view("\r\0", 2)) == std::string::npos,
           "decoded text has plain line ends and no zeros");
  }
  if (const Result<Config> config = ParseConfig(input)) CheckAccepted(*config);
  Config config;
  if (SetOption(config, input)) {
    CheckAccepted(config);
  } else {
    Expect(config == Config{}, "a refused option changes nothing");
  }
  TryQueries(input, input.size() % 2 == 0 ? std::vector<std::string>{"sx", "sy", "gx", "gy"}
                                          : std::vector<std::string>{"from", "to"});
}

void Replay(std::string_view input) {
  static const std::string config_file = WriteScratchFile("brief", ToToml(BriefConfig())).string();
  static const Map door = scenes::Door().map;
  std::optional<Projection> projection;
  if (input.starts_with("# degrees")) projection.emplace();
  std::ostringstream out;
  tools::ScriptPlayer player(*BuildWorld(door), projection,
                             {.config = BriefConfig(), .file = config_file}, out);
  player.write_save = [](const std::string& /*file*/, std::string_view bytes) {
    Expect(static_cast<bool>(LoadGameWithMeshes(bytes)), "what is saved loads");
    return Result<>();
  };
  std::uint64_t requests = 0;
  for (const std::string_view line : Split(input, '\n')) {
    if (!IsBrief(line)) continue;
    const Metrics before = player.service().metrics();
    const Result<> played = player.Play(line);
    // Those made during a tick are the crowd's own.
    const Metrics after = player.service().metrics();
    if (after.ticks == before.ticks) requests += after.requests - before.requests;
    Expect(played || !played.error().message.empty(), "a refusal has a reason");
  }
  player.Finish();

  std::uint64_t finals = 0;
  std::istringstream printed(out.str());
  for (std::string text; std::getline(printed, text);) {
    Result<tools::ScriptLine> line = tools::ScriptLine::Parse(text);
    Expect(static_cast<bool>(line), "each line printed is a JSON object");
    if (line->Bool("final").value_or(false)) ++finals;
  }
  Expect(finals == requests, "each request ends exactly once");
}

}  // namespace tusk::fuzz
