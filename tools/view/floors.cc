#include "tools/view/floors.h"

#include "tools/scenes/outline.h"
#include "worker/plane/plane_inspector.h"

namespace tusk::tools::view {

JsonLine DescribeFloors(const Map& map, const std::vector<Mesh>& meshes) {
  std::vector<JsonLine> layers;
  for (const MapFloor& entry : map.floor_layers) {
    const Layer& layer = entry.layer;
    JsonLine& json = layers.emplace_back().Add("rings", scenes::OutlineOf(layer.floor).lines);
    json.Add("height", layer.height).Add("slope", layer.slope).Add("tags", layer.tags);
  }
  std::vector<JsonLine> triangles;
  for (const Mesh& mesh : meshes) {
    std::vector<double> vertices;
    for (const Point3& at : mesh.vertices) vertices.insert(vertices.end(), {at.x, at.y, at.z});
    JsonLine& json = triangles.emplace_back().Add("vertices", vertices);
    json.Add("indices", mesh.indices).Add("tags", mesh.tags);
  }
  return JsonLine()
      .Add("has_ground", map.has_ground)
      .Add("layers", layers)
      .Add("meshes", triangles);
}

Result<> AddStrips(const Service& service, const PathRequest& request, JsonLine& json) {
  const auto found = internal::PlaneInspector::Floors(service, request.body, request.walker);
  if (!found) return found.error();
  std::vector<std::vector<double>> strips;
  strips.reserve(found->size());
  for (const auto& [box, height] : *found) {
    strips.push_back({box.min.x, box.min.y, box.max.x, box.max.y, height});
  }
  json.Add("strips", strips);
  return {};
}

}  // namespace tusk::tools::view
