#include "tools/draw/obj_writer.h"

#include "tools/common/numbers.h"
#include "tusk/level_file.h"

namespace tusk::tools {

void WriteObj(std::span<const Mesh> meshes, std::ostream& out) {
  std::size_t first = 1;
  for (const Mesh& mesh : meshes) {
    out << 'g';
    for (const std::string& tag : mesh.tags) out << ' ' << tag;
    out << '\n';
    for (const Point3& vertex : mesh.vertices) {
      const Point3 at = ToFileAxes(vertex, Up::kY);
      out << "v " << Rounded(at.x, 6) << ' ' << Rounded(at.y, 6) << ' ' << Rounded(at.z, 6) << '\n';
    }
    const std::vector<std::uint32_t>& indices = mesh.indices;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      out << "f " << first + indices[i] << ' ' << first + indices[i + 1] << ' '
          << first + indices[i + 2];
      // Two triangles of a fan are one quad.
      if (i + 3 < indices.size() && indices[i + 3] == indices[i] &&
          indices[i + 4] == indices[i + 2]) {
        i += 3;
        out << ' ' << first + indices[i + 2];
      }
      out << '\n';
    }
    first += mesh.vertices.size();
  }
}

}  // namespace tusk::tools
