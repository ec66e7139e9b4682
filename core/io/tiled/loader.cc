#include <algorithm>
#include <iterator>
#include <string_view>
#include <system_error>

#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "core/io/tiled/model.h"
#include "tusk/text_file.h"

namespace tusk::internal::io::tiled {
namespace {

// Whether a flag such as "ellipse" is set: an element in XML; true, or an object, in JSON.
bool Has(const Node& node, std::string_view name) {
  const Node* member = node.Find(name);
  return member != nullptr && member->text != "false";
}

std::vector<Point> ReadPoints(const Node& list) {
  std::vector<Point> points;
  if (list.kind == Node::Kind::kArray) {
    for (const Node& point : list.children) points.push_back(point.Pair("x", "y"));
    return points;
  }
  const std::vector<std::string> words = SplitWords(list.Text("points"));
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const std::optional<double> x = ToNumber(words[i]);
    const std::optional<double> y = i + 1 < words.size() ? ToNumber(words[i + 1]) : std::nullopt;
    if (!x || !y) Refuse("point " + std::to_string(i / 2 + 1), "expected two numbers, as X,Y");
    points.push_back({*x, *y});
  }
  return points;
}

void ReadOutline(const Node& node, Object& object) {
  if (Has(node, "ellipse")) object.outline = Outline::kEllipse;
  if (Has(node, "capsule")) object.outline = Outline::kCapsule;
  if (Has(node, "point") || node.Find("text") != nullptr) object.outline = Outline::kNone;
  if (const Node* polygon = node.Find("polygon")) {
    object.outline = Outline::kPolygon;
    object.points = ReadPoints(*polygon);
  } else if (const Node* polyline = node.Find("polyline")) {
    object.outline = Outline::kPolyline;
    object.points = ReadPoints(*polyline);
  }
}

std::optional<Point> ReadAnchor(const Node& tileset) {
  const std::string word = Lowered(tileset.Text("objectalignment"));
  if (word.empty() || word == "unspecified") return std::nullopt;
  const auto share = [](bool first, bool last) { return first ? 0 : (last ? 1 : 0.5); };
  return Point{share(word.ends_with("left"), word.ends_with("right")),
               share(word.starts_with("top"), word.starts_with("bottom"))};
}

// Before 1.2, JSON kept tiles and their properties in objects keyed by id.
std::uint32_t IdOfTile(const Node& tile) {
  const std::optional<double> key = ToNumber(tile.key);
  if (key && *key >= 0 && *key <= kIdBits) return static_cast<std::uint32_t>(*key);
  return static_cast<std::uint32_t>(tile.Whole("id", 0, kIdBits));
}

Node ReadDocument(const std::filesystem::path& path) {
  const std::string text = OrRefuse(ReadTextFile(path));
  return Trimmed(text).starts_with('{') ? ParseJson(text) : ParseXml(text);
}

}  // namespace

TileRef LookUp(const Tilesets& tilesets, std::uint32_t gid) {
  const auto& [first, tileset] = *std::prev(tilesets.upper_bound(gid & kIdBits));
  const auto tile = tileset->tiles.find((gid & kIdBits) - first);
  return {.tileset = tileset,
          .info = tile == tileset->tiles.end() ? &tileset->plain : &tile->second,
          .flip_x = (gid & 0x80000000) != 0,
          .flip_y = (gid & 0x40000000) != 0,
          .swap_xy = (gid & 0x20000000) != 0,
          .turn_120 = (gid & 0x10000000) != 0};
}

std::uint64_t LabelBytesOf(const Object& object) {
  return LabelBytes(object.traits.tags) + object.class_name.size() + object.name.size() +
         object.id.size();
}

std::uint64_t LabelBytesOf(const TileInfo& tile, std::uint64_t outer) {
  const std::uint64_t shared = outer + LabelBytes(tile.traits.tags) + tile.class_name.size();
  std::uint64_t bytes = shared;
  for (const Object& shape : tile.shapes) bytes += shared + LabelBytesOf(shape);
  return bytes;
}

std::string PlaceOfObject(const Node& node) {
  const std::string id = node.Text("id");
  return "object " + (ToNumber(id) ? id : Quoted(node.Text("name")));
}

template <class T, class Read>
const T& Loader::Load(std::map<Path, T>& cache, const Path& folder, const std::string& source,
                      const std::string& kind, const Read& read) {
  const Path path = Resolve(folder, source);
  std::error_code error;
  Path key = std::filesystem::weakly_canonical(path, error);
  if (error) key = path;
  if (const auto known = cache.find(key); known != cache.end()) return known->second;

  T value = Within(kind + " " + Quoted(source), [&] {
    if (std::count(open_.begin(), open_.end(), key) > 0) Refuse("it refers back to itself");
    CheckLimit(open_.size() + 1, 16, "files in a chain");
    const Node root = ReadDocument(sources_.emplace_back(path));
    const std::string type = KindOf(root);
    if (!type.empty() && !SameWord(type, kind)) Refuse("the file holds a " + Quoted(type));
    open_.push_back(key);
    return read(root, path.parent_path());
  });
  open_.pop_back();
  return cache.emplace(key, std::move(value)).first->second;
}

Tilesets Loader::ReadTilesets(const Node& owner, const Path& folder) {
  Tilesets tilesets{{0, std::make_shared<Tileset>()}};
  for (const Node* node : owner.Items("tilesets", "tileset")) {
    const auto first = static_cast<std::uint32_t>(node->Whole("firstgid", 1, kIdBits, 1));
    const std::string source = node->Text("source");
    const auto read = [&](const Node& root, const Path& at) { return ReadTileset(root, at); };
    if (source.empty()) {
      tilesets[first] =
          Within("tileset " + Quoted(node->Text("name")), [&] { return read(*node, folder); });
    } else if (source.starts_with(":/") || source.starts_with("qrc:")) {
      tilesets[first] = tilesets[0];  // Built into the editor, with no shapes.
    } else {
      tilesets[first] = Load(tilesets_, folder, source, "tileset", read);
    }
  }
  return tilesets;
}

std::shared_ptr<const Tileset> Loader::ReadTileset(const Node& node, const Path& folder) {
  auto tileset = std::make_shared<Tileset>();
  if (const Node* offset = node.Find("tileoffset")) tileset->offset = offset->Pair("x", "y");
  if (const Node* grid = node.Find("grid");
      grid != nullptr && SameWord(grid->Text("orientation"), "isometric")) {
    tileset->grid = Layout::Read(*grid, "width", "height");
  }
  tileset->anchor = ReadAnchor(node);
  tileset->fit_to_cell = SameWord(node.Text("tilerendersize"), "grid");
  tileset->keep_aspect = SameWord(node.Text("fillmode"), "preserve-aspect-fit");
  tileset->plain.size = node.Pair("tilewidth", "tileheight");
  for (const Node* tile : node.Items("tiles", "tile")) {
    const std::uint32_t id = IdOfTile(*tile);
    tileset->tiles[id] = Within("tile " + std::to_string(id),
                                [&] { return ReadTile(*tile, tileset->plain.size, folder); });
  }
  for (const Node* pairs : node.Items("tileproperties", "tileproperties")) {
    Node holder{.children = {*pairs}};
    holder.children[0].key = "properties";
    TileInfo& tile = tileset->tiles.try_emplace(IdOfTile(*pairs), tileset->plain).first->second;
    tile.traits = ReadTraits(holder, solid_property_);
  }
  return tileset;
}

TileInfo Loader::ReadTile(const Node& node, Point size, const Path& folder) {
  if (const Node* image = node.Find("image")) size = image->Pair("width", "height", size);
  size = node.Pair("imagewidth", "imageheight", size);
  TileInfo tile{.size = node.Pair("width", "height", size),  // Part of an image.
                .class_name = ClassOf(node),
                .traits = ReadTraits(node, solid_property_)};
  const Node* group = node.Find("objectgroup");
  if (group == nullptr) return tile;
  const Tilesets none{{0, std::make_shared<Tileset>()}};
  for (const Node* item : group->Items("objects", "object")) {
    Object shape = Within(PlaceOfObject(*item), [&] { return ReadObject(*item, none, folder); });
    const bool marker = shape.outline == Outline::kNone || shape.tile ||
                        (shape.points.empty() && shape.size == Point{});
    if (!marker) tile.shapes.push_back(std::move(shape));
    CheckLimit(tile.shapes.size(), 1024, "collision shapes");
  }
  return tile;
}

const Object& Loader::LoadTemplate(const std::string& source, const Path& folder) {
  return Load(templates_, folder, source, "template", [&](const Node& root, const Path& at) {
    const Node* object = root.Find("object");
    if (object == nullptr) Refuse("it holds no object");
    return ReadObject(*object, ReadTilesets(root, at), at);
  });
}

Object Loader::ReadObject(const Node& node, const Tilesets& tilesets, const Path& folder) {
  const std::string source = node.Text("template");
  Object object = source.empty() ? Object{} : LoadTemplate(source, folder);
  copied_.AddVertices(object.points.size());
  copied_.AddLabels(LabelBytesOf(object));
  object.id = node.Text("id");
  if (std::string name = node.Text("name"); !name.empty()) object.name = std::move(name);
  if (std::string name = ClassOf(node); !name.empty()) object.class_name = std::move(name);
  object.traits = ReadTraits(node, solid_property_).Over(object.traits);
  object.at = node.Pair("x", "y");
  if (const Point size = node.Pair("width", "height", object.size); size != Point{}) {
    object.size = size;
  }
  object.rotation = node.Number("rotation").value_or(object.rotation);
  ReadOutline(node, object);
  const auto gid = static_cast<std::uint32_t>(node.Whole("gid", INT32_MIN, UINT32_MAX, 0));
  if ((gid & kIdBits) != 0) object.tile = LookUp(tilesets, gid);
  return object;
}

}  // namespace tusk::internal::io::tiled
