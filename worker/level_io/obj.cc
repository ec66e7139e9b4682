// Wavefront OBJ, through tinyobjloader. Materials are only names here, so no .mtl file is opened.
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <istream>
#include <map>
#include <optional>
#include <span>
#include <streambuf>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "worker/level_io/triangle_soup.h"
#include "worker/level_io/triangulation.h"

namespace tusk::internal::io {
namespace {

std::string_view TakeWord(std::string_view& text) {
  const auto first = std::ranges::find_if_not(text, IsSpace);
  const std::string_view word(first, std::find_if(first, text.end(), IsSpace));
  text.remove_prefix(first - text.begin() + word.size());
  return word;
}

// Hands the library one statement at a time, so that a callback knows its text and its line. It
// also drops comments and joins continued lines, which the library does not.
class Statements : public std::streambuf {
 public:
  explicit Statements(std::string_view text) : rest_(text) {}

  std::size_t line() const { return line_; }
  // What follows the keyword.
  std::string_view arguments() const {
    std::string_view text = statement_;
    TakeWord(text);
    return text;
  }

 private:
  int_type underflow() override {
    if (rest_.empty()) return traits_type::eof();
    statement_.clear();
    line_ = lines_taken_ + 1;
    for (bool continues = true; continues && !rest_.empty(); ++lines_taken_) {
      std::string_view text = TakeLine(rest_);
      text = Trimmed(text.substr(0, text.find('#')));
      // The name of a material's file may end in a folder of Windows.
      continues = text.ends_with('\\') && !text.starts_with("mtllib");
      statement_.append(text.substr(0, text.size() - (continues ? 1 : 0))).append(" ");
    }
    statement_ += '\n';
    setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
    return traits_type::to_int_type(statement_[0]);
  }

  std::string_view rest_;
  std::string statement_;
  std::size_t line_ = 0;
  std::size_t lines_taken_ = 0;
};

std::string LineName(std::size_t line) { return absl::StrCat("line ", line); }

class ObjReader {
 public:
  ObjReader(std::string_view text, const std::vector<std::string>& tags)
      : statements_(text), wanted_(tags) {}

  TriangleSoup Read() && {
    Parse();
    if (soup_.vertices.empty()) Refuse("not a 3D level: expected OBJ, glTF or GLB with triangles");
    CutFaces();
    if (soup_.indices.empty()) Refuse("there are vertices, but no faces");
    soup_.place_of = [lines = std::move(vertex_lines_)](std::size_t vertex) {
      return LineName(lines[vertex]);
    };
    return std::move(soup_);
  }

 private:
  enum Kind : std::uint8_t { kObject, kGroup, kMaterial };

  // Faces wait for the end of the file, since some come before their vertices.
  struct Face {
    std::uint32_t corners;
    std::uint32_t line;
  };

  static ObjReader& Of(void* self) { return *static_cast<ObjReader*>(self); }

  void Parse() {
    tinyobj::callback_t on;
    on.vertex_cb = [](void* self, auto... /*numbers*/) { Of(self).AddVertex(); };
    on.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      Of(self).AddFace({corners, static_cast<std::size_t>(count)});
    };
    on.object_cb = [](void* self, const char* name) { Of(self).Name(kObject, {&name, 1}); };
    on.group_cb = [](void* self, const char** names, int count) {
      Of(self).Name(kGroup, {names, static_cast<std::size_t>(count)});
    };
    on.usemtl_cb = [](void* self, const char* name, int) { Of(self).Name(kMaterial, {&name, 1}); };
    std::istream stream(&statements_);
    try {
      tinyobj::LoadObjWithCallback(stream, on, this);
    } catch (const BadInput& refusal) {
      Refuse(LineName(statements_.line()), refusal.what());
    }
  }

  // The library takes "nan", "1,5" or a missing number for 0 or 1, and rounds by the C library's
  // pow, which differs between machines. So the numbers are read from the text.
  void AddVertex() {
    std::string_view text = statements_.arguments();
    Point3 at;
    for (double* coordinate : {&at.x, &at.y, &at.z}) {
      const std::string_view word = TakeWord(text);
      std::optional<double> number = ToNumber(word);
      if (!number && std::ranges::count(word, ',') == 1) {  // Saved with a decimal comma.
        std::string dotted(word);
        dotted[word.find(',')] = '.';
        if (!word.ends_with(',')) number = ToNumber(dotted);
      }
      if (!number) {
        Refuse("a vertex needs three finite numbers, not " +
               Quoted(Trimmed(statements_.arguments())));
      }
      *coordinate = *number;
    }
    CheckLimit(soup_.vertices.size() + 1, kMostVertices, "vertices");
    soup_.vertices.push_back(at);
    vertex_lines_.push_back(static_cast<std::uint32_t>(statements_.line()));
  }

  void AddFace(std::span<const tinyobj::index_t> corners) {
    std::string_view text = statements_.arguments();
    for (const tinyobj::index_t& corner : corners) {
      const std::string_view word = TakeWord(text);
      const int number = corner.vertex_index;
      if (number == 0 || ToNumber(word.substr(0, word.find('/'))) != number)
        Refuse("a face needs the numbers of vertices, counted from 1, not " + Quoted(word));
      const auto count = static_cast<std::int64_t>(soup_.vertices.size());
      if (number < -count) RefuseNumber(number);
      corners_.push_back(static_cast<std::uint32_t>(number < 0 ? count + number : number - 1));
    }
    if (corners.size() < 3) Refuse("a face needs at least three corners");
    CheckLimit(triangles_ += corners.size() - 2, kMostTriangles, "triangles");
    faces_.push_back({static_cast<std::uint32_t>(corners.size()),
                      static_cast<std::uint32_t>(statements_.line())});
  }

  [[noreturn]] void RefuseNumber(std::int64_t number) const {
    Refuse(absl::StrCat("a face names vertex ", number, ", but there are ", soup_.vertices.size()));
  }

  void Name(Kind kind, std::span<const char* const> names) {
    if (wanted_.empty()) return;
    named_[kind].clear();
    for (const char* name : names) named_[kind] = WithName(named_[kind], Trimmed(name), wanted_);
    TagSet& tags = tags_from_face_[faces_.size()] = {};
    for (const TagSet& some : named_) {
      for (const std::size_t tag : some) tags = WithName(tags, wanted_[tag], wanted_);
    }
  }

  void CutFaces() {
    Triangulator triangulator;
    std::span<const std::uint32_t> rest = corners_;
    soup_.indices.reserve(3 * triangles_);
    for (std::size_t i = 0; i < faces_.size(); ++i) {
      if (const auto tags = tags_from_face_.find(i); tags != tags_from_face_.end())
        soup_.Tag(tags->second);
      const std::span<const std::uint32_t> face = rest.first(faces_[i].corners);
      rest = rest.subspan(face.size());
      try {
        const std::uint32_t highest = *std::ranges::max_element(face);
        if (highest >= soup_.vertices.size()) RefuseNumber(std::int64_t{highest} + 1);
        triangulator.Add(soup_.vertices, face, soup_.indices);
      } catch (const BadInput& refusal) {
        Refuse(LineName(faces_[i].line), refusal.what());
      }
    }
  }

  Statements statements_;
  const std::vector<std::string>& wanted_;
  TriangleSoup soup_;
  std::vector<std::uint32_t> vertex_lines_;
  std::vector<Face> faces_;
  std::vector<std::uint32_t> corners_;
  std::size_t triangles_ = 0;
  std::array<TagSet, 3> named_;  // By Kind.
  std::map<std::size_t, TagSet> tags_from_face_;
};

}  // namespace

TriangleSoup ReadObj(std::string_view text, const std::vector<std::string>& tags) {
  return ObjReader(text, tags).Read();
}

}  // namespace tusk::internal::io
