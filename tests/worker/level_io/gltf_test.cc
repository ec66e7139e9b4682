#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "tests/worker/level_io/levels.h"

namespace tusk::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr int kUnsignedByte = 5121, kShort = 5122, kUnsignedShort = 5123, kUnsignedInt = 5125,
              kFloat = 5126;

template <class T>
std::string BytesOf(const std::vector<T>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

// At first, one node with a square of side 2. Accessor 0 has its corners, and 1 its indices.
class Gltf : public testing::Test {
 protected:
  Gltf() {
    Accessor<float>({0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0}, kFloat, "VEC3", 4);
    Accessor<std::uint16_t>({0, 1, 2, 0, 2, 3}, kUnsignedShort, "SCALAR", 6);
  }

  template <class T>
  std::size_t View(const std::vector<T>& numbers) {
    const std::string bytes = BytesOf(numbers);
    json_["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
    buffer_ += bytes;
    return json_["bufferViews"].size() - 1;
  }
  template <class T>
  std::size_t Accessor(const std::vector<T>& numbers, int component, const char* type, int count) {
    const std::size_t view = View(numbers);
    json_["accessors"].push_back(
        {{"bufferView", view}, {"componentType", component}, {"type", type}, {"count", count}});
    return json_["accessors"].size() - 1;
  }
  Json& Primitive() { return json_["meshes"][0]["primitives"][0]; }

  std::string Text(const std::string& uri) const {
    Json json = json_;
    json["buffers"][0]["byteLength"] = buffer_.size();
    if (!uri.empty()) json["buffers"][0]["uri"] = uri;
    return json.dump();
  }
  std::string Text() const {
    return Text("data:application/octet-stream;base64," + absl::Base64Escape(buffer_));
  }
  std::string Glb() const {
    std::string text = Text("");
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t size) {
      return BytesOf<std::uint32_t>({static_cast<std::uint32_t>(size)});
    };
    return "glTF" + word(2) + word(28 + text.size() + buffer_.size()) + word(text.size()) + "JSON" +
           text + word(buffer_.size()) + "BIN" + '\0' + buffer_;
  }
  Mesh Read() const { return LevelOf(Text()).meshes[0]; }

  Json json_ = Json::parse(R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
      "nodes":[{"mesh":0,"name":"hall"}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}]})");
  std::string buffer_;
  const std::vector<Point3> square_{{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
};

TEST_F(Gltf, TakesItsBufferFromTheTextFromGlbOrFromBesideTheFile) {
  EXPECT_EQ(Read().vertices, square_);
  EXPECT_EQ(LevelOf("\xEF\xBB\xBF\r\n" + Text()).meshes[0].vertices, square_);
  EXPECT_EQ(LevelOf(Glb()).meshes[0].vertices, square_);

  const std::filesystem::path folder = testing::TempDir();
  const std::filesystem::path bin = folder / u8"tusk caf\u00e9 %.bin";
  std::ofstream(bin, std::ios::binary) << buffer_ << "padding";
  const std::string text = Text("tusk%20caf%C3%A9 %.bin");
  const Result<Level> beside = ParseLevel(text, folder / "level.gltf", {Up::kZ});
  std::filesystem::remove(bin);
  ASSERT_TRUE(beside) << beside.error().message;
  EXPECT_EQ(beside->meshes[0].vertices, square_);
  EXPECT_THAT(beside->sources, ElementsAre(bin));
  EXPECT_THAT(RefusalOf(Text("gone.bin")), HasSubstr("buffer 0: gone.bin: no such file"));
}

TEST_F(Gltf, NeedsNoPicturesAndMindsNoOtherExtensions) {
  json_["images"] = Json::parse(R"([{"uri":"gone.png"},{"bufferView":77}])");
  json_["textures"] = {{{"source", 0}}};
  json_["animations"] = {"broken"};
  json_["extensionsRequired"] = {"KHR_texture_basisu"};
  EXPECT_EQ(Read().vertices, square_);
}

TEST_F(Gltf, TakesWholeNumbersWithADecimalPoint) {
  json_["scenes"][0]["nodes"][0] = json_["nodes"][0]["mesh"] = 0.0;
  json_["accessors"][0]["count"] = 4.0;
  json_["bufferViews"][1]["byteOffset"] = 48.0;
  json_["nodes"][0]["extras"] = {{"mesh", "the exporter's own"}};
  EXPECT_EQ(Read().vertices, square_);
}

TEST_F(Gltf, AppliesTheTransformsOfANodeAndItsParents) {
  json_["nodes"] = Json::parse(R"([
      {"children":[1],"matrix":[0,0,1,0, 0,1,0,0, -1,0,0,0, 100,200,300,1]},
      {"mesh":0,"translation":[10,0,0],"rotation":[0,0,1,1],"scale":[3,-1,1]},
      {"mesh":0,"name":"not in the scene"}])");
  // 2,2,0 is scaled to 6,-2,0, turned about z to 2,6,0, and moved to 12,6,0.
  EXPECT_THAT(Read().vertices, ElementsAre(Point3{100, 200, 310}, Point3{100, 206, 310},
                                           Point3{100, 206, 312}, Point3{100, 200, 312}));
}

TEST_F(Gltf, PlacesAMeshOnceForEachNodeAndInstance) {
  json_.erase("scenes");
  const std::size_t moves = Accessor<float>({0, 0, 1, 0, 0, 2}, kFloat, "VEC3", 2);
  const std::size_t scales = Accessor<float>({1, 1, 1, 2, 2, 2}, kFloat, "VEC3", 2);
  json_["nodes"][1] = {{"mesh", 0}, {"translation", {10, 0, 0}}};
  json_["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", moves}, {"SCALE", scales}};
  json_["nodes"][2] = {{"mesh", 0}, {"skin", 0}};
  const Level level = LevelOf(Text());
  EXPECT_EQ(AreaOf(level.meshes[0]), 4 + 4 + 16);
  EXPECT_EQ(level.meshes[0].vertices.back(), (Point3{10, 4, 2}));
  EXPECT_THAT(level.notes, ElementsAre(HasSubstr("left out 1 node with a skin")));
}

TEST_F(Gltf, ReadsStripsFansAndEveryKindOfIndex) {
  Primitive()["indices"] = Accessor<std::uint8_t>({0, 1, 3, 2}, kUnsignedByte, "SCALAR", 4);
  Primitive()["mode"] = 5;
  EXPECT_THAT(Read().indices, ElementsAre(0, 1, 2, 1, 2, 3));
  Primitive()["indices"] = Accessor<std::uint32_t>({0, 1, 2, 3}, kUnsignedInt, "SCALAR", 4);
  Primitive()["mode"] = 6;
  EXPECT_THAT(Read().indices, ElementsAre(0, 1, 2, 0, 2, 3));
  Primitive().erase("indices");
  EXPECT_EQ(AreaOf(Read()), 4);
  Primitive()["mode"] = 4;
  EXPECT_EQ(AreaOf(Read()), 2);
  Primitive()["mode"] = 1;
  EXPECT_THAT(RefusalOf(Text()), HasSubstr("no triangles"));
}

TEST_F(Gltf, ReadsInterleavedQuantisedAndSparsePositions) {
  const std::size_t packed = Accessor<std::int16_t>(
      {9, 0, 0, 0, 9, 32767, 0, 0, 9, 32767, -32768, 0, 9, 0, -32767, 0}, kShort, "VEC3", 4);
  json_["bufferViews"].back()["byteStride"] = 8;
  json_["accessors"][packed].update({{"byteOffset", 2}, {"normalized", true}});
  json_["nodes"][0]["scale"] = {2, -2, 1};
  Primitive()["attributes"]["POSITION"] = packed;
  EXPECT_EQ(Read().vertices, square_);

  json_["nodes"][0].erase("scale");
  Primitive()["attributes"]["POSITION"] = 0;
  const std::size_t which = View<std::uint8_t>({2}), values = View<float>({5, 6, 7});
  json_["accessors"][0]["sparse"] = {
      {"count", 1},
      {"indices", {{"bufferView", which}, {"componentType", kUnsignedByte}}},
      {"values", {{"bufferView", values}}}};
  EXPECT_THAT(Read().vertices, ElementsAre(square_[0], square_[1], Point3{5, 6, 7}, square_[3]));
  json_["accessors"][0].erase("bufferView");
  EXPECT_THAT(Read().vertices, ElementsAre(Point3{}, Point3{}, Point3{5, 6, 7}, Point3{}));
}

TEST_F(Gltf, GivesTheNamesOfNodesMeshesAndMaterialsAsTags) {
  json_["nodes"] = Json::parse(R"([{"name":"Indoors","children":[1]},{"mesh":0}])");
  json_["meshes"][0]["name"] = "floor.002";
  json_["materials"] = {{{"name", "ice"}}};
  Primitive()["material"] = 0;
  EXPECT_THAT(LevelOf(Text(), {"floor", "ice", "indoors", "mud"}).meshes[0].tags,
              ElementsAre("floor", "ice", "indoors"));
}

TEST_F(Gltf, RefusesWhatIsBrokenWithItsPlace) {
  const Json nan =
      Accessor<float>({0, 0, 0, 1, 0, 0, 0, std::numeric_limits<float>::quiet_NaN(), 0, 1, 1, 1},
                      kFloat, "VEC3", 4);
  const Json whole = json_;
  for (const auto& [member, value, cause] : std::vector<std::tuple<std::string, Json, std::string>>{
           {"/extensionsRequired/0", "KHR_draco_mesh_compression", "compressed with Draco"},
           {"/extensionsRequired/0", "EXT_meshopt_compression", "compressed with meshopt"},
           {"/asset/version", "1.0", "export it as glTF 2.0"},
           {"/meshes/0/primitives/0/attributes/POSITION", nan, "node 0 (\"hall\"): a vertex"},
           {"/meshes/0/primitives/0/attributes/POSITION", 1, "accessor 1 has the wrong type"},
           {"/meshes/0/primitives/0/attributes/POSITION", 9, "mesh 0: there is no accessor 9"},
           {"/meshes/0/primitives/0/attributes", 0, "broken glTF"},
           {"/accessors/0/count", 3, "mesh 0: index 5 names vertex 3, but there are 3"},
           {"/accessors/0/count", 5, "accessor 0: it reaches past the end of buffer view 0"},
           {"/accessors/0/byteOffset", 4, "accessor 0: it reaches past the end"},
           {"/bufferViews/0/byteOffset", 4000, "buffer view 0 reaches past"},
           {"/nodes/0/children/0", 0, "is its own ancestor"},
           {"/nodes/0/children/0", 5, "there is no node 5"},
           {"/nodes/0/scale/0", 1, "its scale needs 3 numbers"},
           {"/nodes/0/mesh", "0", "/nodes/0/mesh: expected a whole number"},
           {"/nodes/0/translation", {1, nullptr, 1}, "translation: expected a list of numbers"},
           {"/scene", 2, "there is no scene 2"}}) {
    json_ = whole;
    json_[Json::json_pointer(member)] = value;
    EXPECT_THAT(RefusalOf(Text()), HasSubstr(cause));
  }
  json_ = whole;
  const std::string glb = Glb();
  for (std::size_t size = 4; size < glb.size(); size += 7)
    EXPECT_THAT(RefusalOf(glb.substr(0, size)), HasSubstr("cut short"));
  EXPECT_THAT(RefusalOf("{\"asset\":\n]"), HasSubstr("line 2"));
  EXPECT_THAT(RefusalOf("{\"extras\":" + std::string(100000, '[')), HasSubstr("nested"));
}

TEST_F(Gltf, RefusesASmallFileThatStandsForTooManyTriangles) {
  Primitive()["indices"] =
      Accessor(std::vector<std::uint8_t>(30000), kUnsignedByte, "SCALAR", 30000);
  json_["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      Accessor(std::vector<float>(9000), kFloat, "VEC3", 3000);
  EXPECT_THAT(RefusalOf(Text()), HasSubstr("more than the limit of 20000000 triangles"));
}

}  // namespace
}  // namespace tusk::test
