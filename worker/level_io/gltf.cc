// The triangles of a glTF scene, each where its node puts it.
#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "worker/level_io/gltf_accessor.h"
#include "worker/level_io/gltf_document.h"
#include "worker/level_io/triangle_soup.h"

namespace tusk::internal::io {
namespace {

using Matrix = std::array<std::array<double, 4>, 3>;  // The top rows of an affine transform.

constexpr Matrix kIdentity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

Matrix Product(const Matrix& outer, const Matrix& inner) {
  Matrix product{};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      for (std::size_t k = 0; k < 3; ++k) product[row][column] += outer[row][k] * inner[k][column];
    }
    product[row][3] += outer[row][3];
  }
  return product;
}

Point3 Transformed(const Matrix& matrix, const Point3& at) {
  const auto along = [&](const auto& row) {
    return row[0] * at.x + row[1] * at.y + row[2] * at.z + row[3];
  };
  return {along(matrix[0]), along(matrix[1]), along(matrix[2])};
}

struct Pose {
  std::array<double, 3> translation = {0, 0, 0};
  std::array<double, 4> rotation = {0, 0, 0, 1};
  std::array<double, 3> scale = {1, 1, 1};
};

Matrix MatrixOf(const Pose& pose) {
  const auto [x, y, z, w] = pose.rotation;
  const double norm = x * x + y * y + z * z + w * w;
  const double s = norm > 0 ? 2 / norm : 0;  // Files hold quaternions to a few digits.
  Matrix matrix = {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                    {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                    {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) matrix[row][column] *= pose.scale[column];
    matrix[row][3] = pose.translation[row];
  }
  return matrix;
}

template <std::size_t kSize>
bool TakeNumbers(const std::vector<double>& given, const char* name,
                 std::array<double, kSize>& numbers) {
  if (given.empty()) return false;
  if (given.size() != kSize) Refuse(absl::StrCat("its ", name, " needs ", kSize, " numbers"));
  std::ranges::copy(given, numbers.begin());
  return true;
}

Matrix MatrixOf(const tinygltf::Node& node) {
  if (std::array<double, 16> columns{}; TakeNumbers(node.matrix, "matrix", columns)) {
    Matrix matrix;
    for (std::size_t i = 0; i < 12; ++i) matrix[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    return matrix;
  }
  Pose pose;
  TakeNumbers(node.translation, "translation", pose.translation);
  TakeNumbers(node.rotation, "rotation", pose.rotation);
  TakeNumbers(node.scale, "scale", pose.scale);
  return MatrixOf(pose);
}

std::string PlaceOf(const char* kind, int index, const std::string& name) {
  return absl::StrCat(kind, " ", index, name.empty() ? "" : " (" + Quoted(name) + ")");
}

class GltfReader {
 public:
  GltfReader(const GltfDocument& document, const std::vector<std::string>& tags)
      : document_(document), model_(document.model), wanted_(tags) {}

  TriangleSoup Read() && {
    // All is counted before anything is copied, as a small file can place a mesh very many times.
    FindPlacings();
    if (triangles_ == 0)
      Refuse(absl::StrCat("the scene has no triangles",
                          skinned_ > 0 ? " but those with a skin, which are left out" : ""));
    soup_.vertices.reserve(vertices_);
    soup_.indices.reserve(3 * triangles_);
    std::map<std::size_t, std::string> places;  // By first vertex.
    for (const Placing& placing : placings_) {
      places[soup_.vertices.size()] =
          PlaceOf("node", placing.node, model_.nodes[placing.node].name);
      Place(placing);
    }
    soup_.place_of = [places = std::move(places)](std::size_t vertex) {
      return std::prev(places.upper_bound(vertex))->second;
    };
    if (skinned_ > 0)
      soup_.notes.push_back("left out " + Counted(skinned_, "node") +
                            " with a skin, as characters");
    soup_.sources = document_.sources;
    return std::move(soup_);
  }

 private:
  struct Primitive {
    std::vector<Point3> vertices;
    std::vector<std::uint32_t> indices;
    int material;
  };

  // The accessors of EXT_mesh_gpu_instancing. With none, there is one instance.
  struct Instances {
    std::size_t count = 1;
    const GltfAccessor* translations = nullptr;
    const GltfAccessor* rotations = nullptr;
    const GltfAccessor* scales = nullptr;
  };

  struct Placing {
    int node;
    Matrix matrix;
    TagSet tags;
    Instances instances{};
  };

  const GltfAccessor& Accessor(int index, int type, const char* use) {
    const GltfAccessor& accessor = accessors_.try_emplace(index, document_, index).first->second;
    if (accessor.type() != type)
      Refuse(absl::StrCat("accessor ", index, " has the wrong type for ", use));
    CheckLimit(accessor.size(), 3 * kMostTriangles, "elements in an accessor");
    return accessor;
  }

  std::vector<int> Roots() {
    if (!model_.scenes.empty()) {
      const int scene = std::max(model_.defaultScene, 0);
      if (model_.scenes.size() > 1)
        soup_.notes.push_back(absl::StrCat("took scene ", scene, " of ", model_.scenes.size()));
      return ItemOf(model_.scenes, scene, "scene").nodes;
    }
    std::vector<bool> is_child(model_.nodes.size());
    for (const tinygltf::Node& node : model_.nodes) {
      for (const int child : node.children) {
        ItemOf(model_.nodes, child, "node");
        is_child[child] = true;
      }
    }
    std::vector<int> roots;
    for (std::size_t i = 0; i < is_child.size(); ++i) {
      if (!is_child[i]) roots.push_back(static_cast<int>(i));
    }
    return roots;
  }

  void FindPlacings() {
    std::vector<Placing> queue;  // Each with its parent's matrix and tags.
    for (const int root : Roots()) queue.push_back({root, kIdentity, {}});
    std::vector<bool> seen(model_.nodes.size());
    for (std::size_t next = 0; next < queue.size(); ++next) {
      Placing placing = std::move(queue[next]);
      const tinygltf::Node& node = ItemOf(model_.nodes, placing.node, "node");
      Within(PlaceOf("node", placing.node, node.name), [&] {
        if (seen[placing.node]) Refuse("it has two parents, or is its own ancestor");
        seen[placing.node] = true;
        placing.matrix = Product(placing.matrix, MatrixOf(node));
        placing.tags = WithName(placing.tags, node.name, wanted_);
        for (const int child : node.children)
          queue.push_back({child, placing.matrix, placing.tags});
        if (node.mesh >= 0 && node.skin >= 0) ++skinned_;
        if (node.mesh >= 0 && node.skin < 0) Count(node, std::move(placing));
      });
    }
  }

  void Count(const tinygltf::Node& node, Placing placing) {
    placing.instances = InstancesOf(node);
    const std::vector<Primitive>& primitives = PrimitivesOf(node.mesh);
    const std::uint64_t count = placing.instances.count;
    if (primitives.empty() || count == 0) return;
    for (const Primitive& primitive : primitives) {
      CheckLimit(triangles_ += count * (primitive.indices.size() / 3), kMostTriangles, "triangles");
      CheckLimit(vertices_ += count * primitive.vertices.size(), kMostVertices, "vertices");
    }
    placings_.push_back(std::move(placing));
  }

  Instances InstancesOf(const tinygltf::Node& node) {
    Instances instances;
    const auto extension = node.extensions.find(kInstancing);
    if (extension == node.extensions.end() || !extension->second.Has("attributes"))
      return instances;
    const tinygltf::Value& attributes = extension->second.Get("attributes");
    std::optional<std::size_t> count;
    const auto take = [&](const char* name, int type) -> const GltfAccessor* {
      if (!attributes.Has(name)) return nullptr;
      const tinygltf::Value& index = attributes.Get(name);
      const GltfAccessor& accessor = Accessor(index.IsInt() ? index.Get<int>() : -1, type, name);
      if (count && count != accessor.size()) Refuse("the lists of its instances differ in length");
      count = accessor.size();
      return &accessor;
    };
    instances.translations = take("TRANSLATION", TINYGLTF_TYPE_VEC3);
    instances.rotations = take("ROTATION", TINYGLTF_TYPE_VEC4);
    instances.scales = take("SCALE", TINYGLTF_TYPE_VEC3);
    instances.count = count.value_or(1);
    return instances;
  }

  // Those that have triangles.
  const std::vector<Primitive>& PrimitivesOf(int index) {
    const tinygltf::Mesh& mesh = ItemOf(model_.meshes, index, "mesh");
    const auto [entry, is_new] = meshes_.try_emplace(index);
    std::vector<Primitive>& primitives = entry->second;
    if (!is_new) return primitives;
    Within(PlaceOf("mesh", index, mesh.name), [&] {
      for (const tinygltf::Primitive& source : mesh.primitives) {
        Primitive primitive = ReadPrimitive(source);
        if (!primitive.indices.empty()) primitives.push_back(std::move(primitive));
      }
    });
    return primitives;
  }

  Primitive ReadPrimitive(const tinygltf::Primitive& source) {
    Primitive primitive{.vertices = {}, .indices = {}, .material = source.material};
    const auto position = source.attributes.find("POSITION");
    if (source.mode < TINYGLTF_MODE_TRIANGLES || position == source.attributes.end())
      return primitive;  // Points and lines stop nobody.
    if (source.mode > TINYGLTF_MODE_TRIANGLE_FAN) Refuse(absl::StrCat("no mode is ", source.mode));
    const GltfAccessor& positions = Accessor(position->second, TINYGLTF_TYPE_VEC3, "positions");
    const GltfAccessor* indices =
        source.indices < 0 ? nullptr : &Accessor(source.indices, TINYGLTF_TYPE_SCALAR, "indices");
    const std::size_t count = (indices != nullptr ? *indices : positions).size();
    const std::size_t stride = source.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    CheckLimit(triangles_read_ += count / stride, kMostTriangles, "triangles");

    // Primitives may share one long list of positions, so each keeps only those that it uses.
    absl::flat_hash_map<std::size_t, std::uint32_t> kept;
    const auto add = [&](std::size_t corner) {
      const double number = indices != nullptr ? indices->At(corner) : static_cast<double>(corner);
      if (!(number >= 0 && number < static_cast<double>(positions.size()))) {
        Refuse(absl::StrCat("index ", corner, " names vertex ", number, ", but there are ",
                            positions.size()));
      }
      const auto vertex = static_cast<std::size_t>(number);
      const auto [entry, is_new] = kept.try_emplace(vertex, primitive.vertices.size());
      if (is_new) {
        primitive.vertices.push_back(
            {positions.At(vertex, 0), positions.At(vertex, 1), positions.At(vertex, 2)});
      }
      primitive.indices.push_back(entry->second);
    };
    for (std::size_t last = 2; last < count; last += stride) {
      add(source.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : last - 2);
      add(last - 1);
      add(last);
    }
    return primitive;
  }

  static Pose PoseOf(const Instances& instances, std::size_t i) {
    const auto fill = [i](const GltfAccessor* accessor, auto& numbers) {
      if (accessor == nullptr) return;
      for (std::size_t k = 0; k < numbers.size(); ++k) numbers[k] = accessor->At(i, k);
    };
    Pose pose;
    fill(instances.translations, pose.translation);
    fill(instances.rotations, pose.rotation);
    fill(instances.scales, pose.scale);
    return pose;
  }

  void Place(const Placing& placing) {
    const int mesh = model_.nodes[placing.node].mesh;
    const TagSet tags = WithName(placing.tags, model_.meshes[mesh].name, wanted_);
    for (const Primitive& primitive : meshes_[mesh]) {
      const auto material = static_cast<std::size_t>(primitive.material);
      const std::vector<std::string>& names = document_.material_names;
      soup_.Tag(material < names.size() ? WithName(tags, names[material], wanted_) : tags);
      for (std::size_t i = 0; i < placing.instances.count; ++i) {
        const Matrix matrix = Product(placing.matrix, MatrixOf(PoseOf(placing.instances, i)));
        const auto first = static_cast<std::uint32_t>(soup_.vertices.size());
        for (const Point3& at : primitive.vertices)
          soup_.vertices.push_back(Transformed(matrix, at));
        for (const std::uint32_t index : primitive.indices) soup_.indices.push_back(first + index);
      }
    }
  }

  const GltfDocument& document_;
  const tinygltf::Model& model_;
  const std::vector<std::string>& wanted_;
  std::map<int, GltfAccessor> accessors_;
  std::map<int, std::vector<Primitive>> meshes_;
  std::vector<Placing> placings_;
  std::uint64_t triangles_read_ = 0;
  std::uint64_t triangles_ = 0;  // As placed.
  std::uint64_t vertices_ = 0;
  std::size_t skinned_ = 0;
  TriangleSoup soup_;
};

}  // namespace

TriangleSoup ReadGltf(std::string_view bytes, const std::filesystem::path& folder,
                      const std::vector<std::string>& tags) {
  const GltfDocument document = ReadGltfDocument(bytes, folder);
  return GltfReader(document, tags).Read();
}

}  // namespace tusk::internal::io
