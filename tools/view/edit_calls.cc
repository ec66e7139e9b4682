// The calls that edit a session's map.
#include <utility>
#include <vector>

#include "tools/view/session.h"

namespace tusk::tools::view {

Session::Reply Session::Add(ScriptLine& fields) {
  fields.Require("feature");
  const std::string feature = fields.Object("feature").value_or("");
  if (const Result<> read = fields.Check(); !read) return read.error();
  Result<std::vector<MapFeature>> parts = ParseFeature(feature);
  if (!parts) return parts.error();
  if (parts->size() != 1) return Error{"the feature must have exactly one part"};
  const std::size_t piece = stage_.Make(std::move(parts->front()));
  return Done(history_.Do({.pieces = {{piece, {.present = true}}}}, ""));
}

Session::Reply Session::Place(ScriptLine& fields) {
  fields.Require("id");
  const auto piece = static_cast<std::size_t>(fields.Int("id").value_or(0));
  const Result<Placement> now = stage_.PlacementOf(piece);
  if (!now) return now.error();
  if (!now->present) return Error{"that feature has been erased"};
  const Placement next{fields.Bool("present").value_or(true),
                       fields.Bool("enabled").value_or(now->enabled),
                       fields.Position("offset").value_or(now->offset)};
  const std::string gesture = fields.Text("gesture").value_or("");
  const Result<> read = fields.Check();
  return Done(read && next != *now ? history_.Do({.pieces = {{piece, next}}}, gesture) : read);
}

Session::Reply Session::Brush(ScriptLine& fields) {
  for (const char* key : {"line", "radius", "cost"}) fields.Require(key);
  const std::vector<Point> line = fields.Positions("line").value_or(std::vector<Point>());
  const double radius = fields.Number("radius").value_or(0);
  const double cost = fields.Number("cost").value_or(1);
  if (cost < 0.01 || cost > 1000) fields.Fail("a painted cost must be from 0.01 to 1000");
  const std::string gesture = fields.Text("gesture").value_or("");
  if (const Result<> read = fields.Check(); !read) return read.error();
  Edit edit;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Capsule brush{line[i > 0 ? i - 1 : 0], line[i], radius};
    edit.cells.merge(paint_.Stroke(brush, static_cast<float>(cost)));
  }
  return Done(history_.Do(edit, gesture));
}

Session::Reply Session::Abandon(ScriptLine& fields) {
  const std::string gesture = fields.Text("gesture").value_or("");
  const Result<> read = fields.Check();
  return Done(read ? history_.Abandon(gesture) : read);
}

Session::Reply Session::Undo(ScriptLine& fields) {
  const Result<> read = fields.Check();
  return Done(read ? history_.Undo() : read);
}

Session::Reply Session::Redo(ScriptLine& fields) {
  const Result<> read = fields.Check();
  return Done(read ? history_.Redo() : read);
}

}  // namespace tusk::tools::view
