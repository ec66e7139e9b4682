// tinygltf counts on these two being included first.
#include <fstream>
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <set>
#include <utility>

#include "absl/strings/escaping.h"
#include "core/base/read_bytes.h"
#include "core/io/maps/readers.h"
#include "core/io/text/tree.h"
#include "core/io/text/words.h"
#include "tusk/text_file.h"
#include "worker/level_io/gltf_document.h"

namespace tusk::internal::io {
namespace {

struct GlbChunks {
  std::string_view json;
  std::string_view binary;
};

std::uint32_t TakeUint32(std::string_view& bytes) {
  std::uint32_t value = 0;
  if (bytes.size() < sizeof value) Refuse("the file is cut short");
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

GlbChunks SplitGlb(std::string_view bytes) {
  std::string_view rest = bytes.substr(4);
  if (const std::uint32_t version = TakeUint32(rest); version != 2)
    Refuse("this is GLB version " + std::to_string(version) + "; export it as glTF 2.0");
  const std::uint32_t length = TakeUint32(rest);
  if (length > bytes.size() || length < 12) Refuse("the file is cut short");
  GlbChunks chunks;
  for (rest = rest.substr(0, length - 12); rest.size() >= 8;) {
    const std::uint32_t size = TakeUint32(rest);
    const std::string_view kind = rest.substr(0, 4);
    rest.remove_prefix(4);
    if (size > rest.size()) Refuse("the file is cut short");
    if (kind == "JSON" && chunks.json.empty()) chunks.json = rest.substr(0, size);
    if (kind.starts_with("BIN") && chunks.binary.empty()) chunks.binary = rest.substr(0, size);
    rest.remove_prefix(size);
  }
  chunks.json = chunks.json.substr(0, chunks.json.find('\0'));  // Some writers pad with zeros.
  return chunks;
}

// Refuses a file whose geometry cannot be had. Other extensions are about looks.
void CheckKind(const Node& root) {
  const Node* asset = root.Find("asset");
  if (asset == nullptr) Refuse("not glTF: it has no \"asset\"");
  if (const std::string version = asset->Text("version"); !version.starts_with('2'))
    Refuse("this is glTF version " + Quoted(version) + "; export it as glTF 2.0");
  const Node* required = root.Find("extensionsRequired");
  if (required == nullptr) return;
  for (const Node& extension : required->children) {
    for (const auto& [sign, name] : {std::pair{"draco", "Draco"}, {"meshopt", "meshopt"}}) {
      if (extension.text.find(sign) != std::string::npos) {
        Refuse("its meshes are compressed with " + std::string(name) + " (" +
               Quoted(extension.text) + "), which is not read; export it without compression");
      }
    }
  }
}

std::string PercentDecoded(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    name += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return name;
}

std::string ReadBuffer(const std::string& uri, const std::filesystem::path& folder,
                       GltfDocument& document) {
  if (uri.starts_with("data:")) {
    const std::size_t mark = uri.find(";base64,");
    std::string bytes;
    if (mark == std::string::npos || !absl::Base64Unescape(uri.c_str() + mark + 8, &bytes))
      Refuse("its data is not valid base64");
    return bytes;
  }
  if (uri.find("://") != std::string::npos)
    Refuse(Quoted(uri) + " is not fetched; put the file beside the level, and name it there");
  const std::string name = OrRefuse(DecodeText(PercentDecoded(uri), "its name"));
  const std::filesystem::path& path = document.sources.emplace_back(Resolve(folder, name));
  return OrRefuse(ReadBytes(path, kMaxTextBytes, [](std::string_view) { return true; }));
}

// The library's own loading opens files by narrow names, and looks in the working folder too.
void ReadBuffers(const Node& root, std::string_view binary, const std::filesystem::path& folder,
                 GltfDocument& document) {
  std::uint64_t total = 0;
  for (const Node* buffer : root.Items("buffers")) {
    const std::size_t index = document.buffers.size();
    Within("buffer " + std::to_string(index), [&] {
      const std::string uri = buffer->Text("uri");
      const std::string& bytes = document.buffers.emplace_back(
          uri.empty() ? std::string(index == 0 ? binary : "") : ReadBuffer(uri, folder, document));
      CheckLimit(total += bytes.size(), kMaxTextBytes, "bytes in all the buffers");
    });
  }
}

using Json = nlohmann::json;

void MakeWhole(Json& value, const std::string& path) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > std::numeric_limits<int>::max() || number != std::floor(number))
    Refuse(path, "expected a whole number from 0, found " + Quoted(value.dump()));
  value = static_cast<unsigned>(number);
}

// The library passes over a member of the wrong kind as if it were absent, which would leave a
// mesh out or put it elsewhere. To it 1.0 is of the wrong kind too, though glTF allows that.
void CheckNumbers(Json& json, const std::string& path) {
  static const std::set<std::string> kWholes = {
      "POSITION",   "ROTATION",   "SCALE",      "TRANSLATION",   "buffer", "bufferView",
      "byteLength", "byteOffset", "byteStride", "componentType", "count",  "indices",
      "material",   "mesh",       "mode",       "scene",         "skin"};
  static const std::set<std::string> kReals = {"matrix", "rotation", "scale", "translation"};
  if (json.is_object()) json.erase("extras");
  if (json.is_object() && json.contains("extensions") && json["extensions"].is_object()) {
    Json& all = json["extensions"];
    all = all.contains(kInstancing) ? Json{{kInstancing, all[kInstancing]}} : Json::object();
  }
  if (!json.is_structured()) return;
  for (const auto& member : json.items()) {
    const std::string& key = member.key();
    const std::string place = path + "/" + key;
    Json& value = member.value();
    if (kReals.contains(key)) {
      if (!value.is_array() ||
          !std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_number)))
        Refuse(place, "expected a list of numbers, found " + Quoted(value.dump()));
    } else if (key == "children" || (key == "nodes" && !path.empty())) {
      for (Json& index : value) MakeWhole(index, place);
    } else if (kWholes.contains(key) && !value.is_null() && !place.ends_with("/sparse/indices")) {
      MakeWhole(value, place);
    } else {
      CheckNumbers(value, place);
    }
  }
}

std::string OnlyGeometry(std::string_view text) {
  constexpr std::array kKept = {"accessors", "asset", "bufferViews", "meshes",
                                "nodes",     "scene", "scenes"};
  Json all = Json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  Json kept = Json::object();
  for (const char* key : kKept) {
    if (all.contains(key)) kept[key] = std::move(all[key]);
  }
  CheckNumbers(kept, "");
  return kept.dump();
}

}  // namespace

GltfDocument ReadGltfDocument(std::string_view bytes, const std::filesystem::path& folder) {
  const GlbChunks chunks = IsGlb(bytes) ? SplitGlb(bytes) : GlbChunks{bytes, {}};
  GltfDocument document;
  {
    const Node root = ParseJson(chunks.json);  // It bounds the depth, and places a syntax error.
    CheckKind(root);
    ReadBuffers(root, chunks.binary, folder, document);
    for (const Node* material : root.Items("materials")) {
      const Node* name = material->Find("name");
      document.material_names.push_back(name == nullptr ? "" : name->text);
    }
  }
  const std::string json = OnlyGeometry(chunks.json);
  std::string error;
  std::string warning;
  const bool loaded = tinygltf::TinyGLTF().LoadASCIIFromString(
      &document.model, &error, &warning, json.data(), static_cast<unsigned>(json.size()), "");
  // It also reports an error, and yet succeeds, when it drops a primitive that it cannot read.
  if (!loaded || !error.empty()) {
    std::string_view lines = error;
    Refuse("broken glTF: " + std::string(Trimmed(TakeLine(lines))));
  }
  return document;
}

}  // namespace tusk::internal::io
