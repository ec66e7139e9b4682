#include "tools/view/paint.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"
#include "tools/common/line_fields.h"

namespace tusk::tools::view {
namespace {

// Nearly square cells, a few to an obstacle's edge where the map is small enough.
CostGrid BlankGrid(const Service& service, const Box& bounds) {
  const double side = internal::LongerSide(bounds);
  const double cell = std::clamp(service.grain() / 4, side / 256, side / 64);
  const auto cells = [cell](double length) { return std::max(1, static_cast<int>(length / cell)); };
  const Point size = bounds.max - bounds.min;
  return {bounds, cells(size.x), cells(size.y), {}, {Paint::kName}};
}

}  // namespace

Paint::Paint(Service& service, Recorder& recorder, OpenedMap& opened)
    : service_(service), recorder_(recorder), grid_(BlankGrid(service, opened.map.bounds)) {
  if (auto saved = opened.setup.cost_grids.extract(kName)) {
    grid_ = std::move(saved.mapped());
    id_ = opened.built.by_id.at(kName).front();
  }
  grid_.multipliers.resize(static_cast<std::size_t>(grid_.width) * grid_.height, 1);
}

Paint::Cells Paint::Stroke(const Capsule& brush, float multiplier) const {
  const Point whole = grid_.area.max - grid_.area.min;
  const Point size{whole.x / grid_.width, whole.y / grid_.height};
  const double reach = std::max(brush.radius, internal::Length(size) / 2);
  Cells cells;
  std::size_t cell = 0;
  for (int y = 0; y < grid_.height; ++y) {
    for (int x = 0; x < grid_.width; ++x, ++cell) {
      const Point centre = grid_.area.min + Point{(x + 0.5) * size.x, (y + 0.5) * size.y};
      if (At(cell) != multiplier &&
          internal::Distance2ToSegment(centre, brush.a, brush.b) <= reach * reach) {
        cells.emplace_hint(cells.end(), cell, multiplier);
      }
    }
  }
  return cells;
}

Result<> Paint::Set(const Cells& cells) {
  if (cells.empty()) return {};
  const std::vector<float> before = grid_.multipliers;
  for (const auto& [cell, multiplier] : cells) grid_.multipliers[cell] = multiplier;
  Result<> published = Publish(cells);
  if (!published) grid_.multipliers = before;
  ++version_;
  return published;
}

Result<> Paint::Publish(const Cells& cells) {
  if (std::ranges::all_of(grid_.multipliers, [](float cell) { return cell == 1; })) {
    if (id_) recorder_.Write(Op("remove").Add("id", kName));
    return id_ ? service_.Remove(std::exchange(id_, {})) : Result<>();
  }
  if (!id_) {
    Error why;
    const CostGrid blank{grid_.area, grid_.width, grid_.height, {}, grid_.tags};
    id_ = service_.AddCostGrid(blank, &why);
    if (!id_) return why;
    JsonLine line = Op("cost_grid").Add("id", kName);
    AddCostGrid(line, blank, recorder_.frames().script);
    recorder_.Write(line);
  }
  const auto width = static_cast<std::size_t>(grid_.width);
  std::size_t left = width;
  std::size_t right = 0;
  for (const auto& cell : cells) {
    left = std::min(left, cell.first % width);
    right = std::max(right, cell.first % width);
  }
  const std::size_t top = cells.begin()->first / width;
  std::vector<float> patch;
  for (std::size_t y = top; y <= cells.rbegin()->first / width; ++y) {
    for (std::size_t x = left; x <= right; ++x) patch.push_back(At(y * width + x));
  }
  const auto columns = static_cast<int>(right - left + 1);
  Result<> set =
      service_.SetCosts(id_, static_cast<int>(left), static_cast<int>(top), columns, patch);
  JsonLine line = Op("costs").Add("id", kName).Add("x", left).Add("y", top).Add("width", columns);
  if (set) recorder_.Write(line.Add("multipliers", patch));
  return set;
}

std::string Paint::Json() const {
  if (!id_) return "null";
  std::vector<std::vector<float>> runs;
  for (const float cell : grid_.multipliers) {
    if (runs.empty() || runs.back()[0] != cell) runs.push_back({cell, 0});
    ++runs.back()[1];
  }
  JsonLine json;
  json.Add("area", std::vector{grid_.area.min, grid_.area.max}).Add("tags", grid_.tags);
  return json.Add("width", grid_.width).Add("height", grid_.height).Add("runs", runs).str();
}

void Paint::Save(Setup& setup) const {
  if (id_) setup.cost_grids[kName] = grid_;
}

}  // namespace tusk::tools::view
