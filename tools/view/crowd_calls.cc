// The calls that drive a session's crowd. Each that takes "agents" means all of them without it.
#include <vector>

#include "tools/common/line_fields.h"
#include "tools/view/session.h"

namespace tusk::tools::view {

Session::Reply Session::Release(ScriptLine& fields) {
  std::optional<Roam> roam;
  const Point heights = fields.Position("heights").value_or(Point{});
  if (const std::optional<Box> area = fields.Corners("roam"))
    roam = {*area, {heights.x, heights.y}};
  if (const Result<> read = fields.Check(); !read) return read.error();
  if (controls_.crowd_size < 1) return Error{"a crowd needs at least one agent"};
  if (!roam && !(controls_.from && controls_.to)) return Error{"click a start and a goal first"};
  const Result<std::size_t> released =
      agents_.Release(static_cast<std::size_t>(controls_.crowd_size), request(), roam);
  if (!released) return released.error();
  return JsonLine().Add("released", *released).str();
}

Session::Reply Session::Send(ScriptLine& fields) {
  const std::vector<AgentId> ids = agents_.Find(fields.Numbers("agents"));
  fields.Require("to");
  const Order order = OrderTo(ReadPlace(fields, "to", {}).value_or(Point3{}));
  const Result<> read = fields.Check();
  return Done(read ? agents_.Send(ids, order) : read);
}

Session::Reply Session::Stop(ScriptLine& fields) {
  const std::vector<AgentId> ids = agents_.Find(fields.Numbers("agents"));
  const bool hold = fields.Bool("hold").value_or(false);
  const Result<> read = fields.Check();
  if (read) agents_.Stop(ids, hold);
  return Done(read);
}

Session::Reply Session::Dismiss(ScriptLine& fields) {
  const std::vector<AgentId> ids = agents_.Find(fields.Numbers("agents"));
  const Result<> read = fields.Check();
  if (read) agents_.Dismiss(ids);
  return Done(read);
}

Session::Reply Session::PlayScene(ScriptLine& fields) {
  if (const Result<> read = fields.Check(); !read) return read.error();
  if (!scene_) return Error{"this map is not a crowd scene"};
  agents_.Dismiss(agents_.Find());
  return Done(agents_.Play(*scene_));
}

}  // namespace tusk::tools::view
