// Saving a replay, and going on from a save. The script's names for features, agents and requests
// go into the saved game's extra bytes, as JSON.
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "tools/script/script_player.h"
#include "tusk/level.h"

namespace tusk::tools {
namespace {

// Tells these names from the extra bytes of a game's own save.
constexpr std::string_view kNamesMark = "tusk replay 1\n";

constexpr std::array<std::pair<const char*, std::optional<double> WalkerOptions::*>, 5>
    kUsualOptions = {{{"radius", &WalkerOptions::radius},
                      {"height", &WalkerOptions::height},
                      {"step", &WalkerOptions::step},
                      {"slope", &WalkerOptions::slope},
                      {"cell", &WalkerOptions::cell}}};

}  // namespace

Result<> ScriptPlayer::Save(ScriptLine& line) {
  line.Require("file");
  const std::optional<std::string> file = line.Text("file");
  if (Result<> good = line.Check(); !good) return good;
  if (!write_save) return Error{"this player has nowhere to write a save"};
  using nlohmann::json;
  json names{{"features", json::object()}, {"agents", json::array()}, {"requests", json::array()}};
  if (const auto& degrees = frame_.projection)
    names["origin"] = {degrees->origin.x, degrees->origin.y};
  if (frame_.up) names["up"] = frame_.up == Up::kY ? "y" : "z";
  for (const auto& [key, option] : kUsualOptions) {
    if (usual_.*option) names[key] = *(usual_.*option);
  }
  for (const auto& [name, parts] : features_.parts()) {
    json& ids = names["features"][name] = json::array();
    for (const ObstacleId id : parts) ids.push_back(id.value);
  }
  for (const ObstacleId id : features_.shapes()) names["shapes"].push_back(id.value);
  for (const auto& [id, name] : agent_names_) {
    names["agents"].push_back(json::array({id.value, name.name, name.json}));
  }
  for (const auto& [ticket, open] : open_) {
    names["requests"].push_back(json::array({ticket.value, open.id.name, open.id.json,
                                             open.several_goals, TicketOf(open.id) == ticket}));
  }
  const std::string text = names.dump(-1, ' ', false, json::error_handler_t::replace);
  const Result<std::string> bytes =
      SaveGame(*service_, crowd_.get(), std::string(kNamesMark) + text);
  return bytes ? write_save(*file, *bytes) : bytes.error();
}

ScriptPlayer::ScriptPlayer(LoadedGame game, Settings settings, std::ostream& out)
    : features_({}, {}),
      settings_(std::move(settings)),
      out_(out),
      service_(std::move(game.service)),
      crowd_(std::move(game.crowd)) {
  settings_.stored = service_->config();
}

Result<ScriptPlayer> ScriptPlayer::Load(std::string_view bytes, Settings settings,
                                        std::ostream& out) {
  Result<LoadedGame> game = LoadGameWithMeshes(bytes);
  if (!game) return game.error();
  const std::string extra = std::move(game->extra);
  ScriptPlayer player(*std::move(game), std::move(settings), out);
  if (extra.starts_with(kNamesMark)) {
    const std::string_view names = extra;
    const Result<> read = player.ReadNames(names.substr(kNamesMark.size()));
    if (!read) return read.error();
  }
  player.NoteFloors();
  for (const AgentId id : player.crowd_ ? player.crowd_->agents() : std::vector<AgentId>()) {
    const std::string number = std::to_string(id.value);
    player
        .agents_[player.agent_names_.try_emplace(id, ScriptId{number, number}).first->second.name] =
        id;
  }
  const Result<Config> config = ReadConfig(player.settings_);
  if (!config) return config.error();
  if (*config != player.service_->config()) {
    if (const Result<> set = player.service_->Reconfigure(*config); !set) return set.error();
  }
  return player;
}

Result<> ScriptPlayer::ReadNames(std::string_view text) {
  try {
    const auto names = nlohmann::json::parse(text);
    if (names.contains("origin"))
      frame_.projection = {{names["origin"].at(0), names["origin"].at(1)}};
    if (names.contains("up")) frame_.up = names["up"] == "y" ? Up::kY : Up::kZ;
    for (const auto& [key, option] : kUsualOptions) {
      if (names.contains(key)) usual_.*option = names[key].get<double>();
    }
    NamedFeatures::Parts parts;
    for (const auto& feature : names.at("features").items()) {
      std::vector<ObstacleId>& ids = parts[feature.key()];
      for (const std::uint64_t id : feature.value()) ids.push_back({id});
    }
    std::vector<ObstacleId> shapes;
    for (const std::uint64_t id : names.value("shapes", nlohmann::json())) shapes.push_back({id});
    features_ = NamedFeatures(std::move(parts), std::move(shapes));
    for (const auto& agent : names.at("agents")) {
      const AgentId id{agent.at(0)};
      if (crowd_ && crowd_->StatusOf(id)) agent_names_[id] = {agent.at(1), agent.at(2)};
    }
    for (const auto& request : names.at("requests")) {
      const Ticket ticket{request.at(0)};
      open_[ticket] = {
          {request.at(1), request.at(2)}, std::chrono::steady_clock::now(), request.at(3)};
      if (request.at(4)) tickets_[open_[ticket].id.name] = ticket;
    }
    return {};
  } catch (const nlohmann::json::exception&) {
    return Error{"the saved game is damaged: the script's names cannot be read"};
  }
}

}  // namespace tusk::tools
