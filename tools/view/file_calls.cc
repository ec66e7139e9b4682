// The files that a session gives, and going on from a saved map.
#include <algorithm>
#include <sstream>
#include <utility>
#include <vector>

#include "tools/common/saved_map.h"
#include "tools/view/session.h"

namespace tusk::tools::view {
namespace {

std::string UnusedProfileName(const Config& config) {
  std::string name = "viewer";
  while (config.profiles.contains(name)) name += '_';
  return name;
}

}  // namespace

std::string Session::stem() const {
  const std::string name = path_.substr(path_.find_last_of("/\\:") + 1);
  return name.substr(0, name.rfind('.'));
}

std::string Session::Save() const {
  SavedMap saved{};
  Setup& setup = saved.setup;
  const PathRequest asked = request();
  setup = {.config = ConfigWith(controls_.rules), .request = asked, .level = level_};
  if (controls_.from) setup.from = asked.from;
  if (controls_.to) setup.to = asked.to;
  setup.cost_grids = other_grids_;
  stage_.Save(saved);
  paint_.Save(setup);
  // Commands would note a price for a tag that nothing has.
  if (!setup.cost_grids.contains(Paint::kName)) {
    setup.config->profiles[rules_profile_] = controls_.rules;
  }
  JsonLine own;
  controls_.AddOwn(own);
  setup.viewer = own.Add("rules", rules_profile_).Add("agents", agents_.Save()).str();
  std::ostringstream text;
  WriteSavedMap(std::move(saved), text);
  return text.str();
}

Result<> Session::Restore(const Setup& setup, const WalkerOptions& walker) {
  Result<ScriptLine> own = ScriptLine::Parse(setup.viewer.empty() ? "{}" : setup.viewer);
  if (!own) return own.error();
  rules_profile_ = own->Text("rules").value_or(UnusedProfileName(given_));
  Controls saved{.manner = setup.request.value_or(controls_.manner), .walker = walker};
  saved.manner.walker = walker.For(saved.manner.body);
  if (setup.from) saved.from = {setup.from->x, setup.from->y, saved.manner.from_height};
  if (setup.to) saved.to = {setup.to->x, setup.to->y, saved.manner.to_height};
  if (auto rules = given_.profiles.extract(rules_profile_)) saved.rules = rules.mapped();
  std::erase_if(saved.rules.cost, [](const auto& cost) {
    return cost.first == Paint::kName && cost.second == 1;  // As it is with no rule.
  });
  std::erase(saved.manner.profiles, rules_profile_);
  saved.ReadOwn(*own);
  std::vector<ScriptLine> agents = own->Lines("agents").value_or(std::vector<ScriptLine>());
  if (Result<> read = own->Check(); !read) return read;
  controls_.to = saved.to;  // The saved agents have their orders already.
  if (Result<> taken = Take(std::move(saved)); !taken) return taken;
  return agents_.Restore(std::move(agents));
}

Session::Reply Session::GetSavedMap(ScriptLine& fields) {
  if (const Result<> read = fields.Check(); !read) return read.error();
  saved_edits_ = edits();
  return Save();
}

Session::Reply Session::GetScript(ScriptLine& fields) {
  if (const Result<> read = fields.Check(); !read) return read.error();
  return recorder_.Script(path_, !agents_.empty());
}

}  // namespace tusk::tools::view
