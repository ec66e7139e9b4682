// Reads or writes the fields of a saved game, so that one function can describe both.
#pragma once

#include <cereal/archives/portable_binary.hpp>
#include <cmath>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "tusk/path.h"
#include "worker/crowd/position.h"

namespace tusk::internal::crowd {

// The bytes are not a game that tusk could have saved.
struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// cereal writes the numbers, in little-endian order. Containers are read an item at a time, since
// cereal would allocate whatever a damaged count asked for. Reading throws Damage, or
// cereal::Exception at the end of the bytes.
class Archive {
 public:
  static constexpr std::uint32_t kVersion = 2;  // Version 1 has no floors.

  explicit Archive(std::ostream& out) {
    out_.emplace(out, cereal::PortableBinaryOutputArchive::Options::LittleEndian());
  }
  explicit Archive(std::istream& in, std::uint32_t version = kVersion) : version_(version) {
    in_.emplace(in);
  }

  bool loading() const { return in_.has_value(); }
  void operator()(auto&... fields) { (Field(fields), ...); }
  // Fields that older saves lack, and which then keep their values.
  void Since(std::uint32_t version, auto&... fields) {
    if (version_ >= version) (*this)(fields...);
  }

  static void Require(bool condition, const char* what) {
    if (!condition) throw Damage(what);
  }
  template <class T>
  static T Take(Result<T> result) {
    if (!result) throw Damage(result.error().message);
    if constexpr (!std::is_void_v<T>) return *std::move(result);
  }

  // An enum, a bool or an index, from 0 to `last`.
  template <class T>
  void Choice(T& value, T last) {
    auto byte = static_cast<std::uint8_t>(value);
    Field(byte);
    Require(byte <= static_cast<std::uint8_t>(last), "a field has a value that means nothing");
    value = static_cast<T>(byte);
  }

  // A std::size_t, which is wider on some platforms than on others.
  void Index(std::size_t& index) {
    std::uint64_t wide = index;
    Field(wide);
    index = static_cast<std::size_t>(wide);
  }

  // A number that may be vast, or infinite.
  void Unbounded(double& number) { loading() ? (void)(*in_)(number) : (void)(*out_)(number); }

  void List(auto& items, const auto& each) {
    std::uint64_t count = items.size();
    Field(count);
    for (std::size_t i = 0; i < count; ++i) {
      if (loading()) items.push_back({});
      each(items[i]);
    }
  }

 private:
  template <class T>
  requires std::is_arithmetic_v<T>
  void Field(T& number) {
    loading() ? (void)(*in_)(number) : (void)(*out_)(number);
    if constexpr (std::is_floating_point_v<T>)
      Require(std::abs(number) < 1e100, "a number is out of range");
  }
  void Field(bool& flag) { Choice(flag, true); }
  void Field(Point& point) { (*this)(point.x, point.y); }
  void Field(Position& at) {
    (*this)(at.x, at.y);
    Since(2, at.height);
  }
  void Field(Point3& point) { (*this)(point.x, point.y, point.z); }
  void Field(Heights& heights) {  // They are checked with their shape.
    Unbounded(heights.min);
    Unbounded(heights.max);
  }
  void Field(Walker& walker) { (*this)(walker.height, walker.step, walker.slope, walker.cell); }
  void Field(std::string& text) {
    List(text, [this](char& c) { Field(c); });
  }
  template <class T>
  void Field(std::vector<T>& items) {
    List(items, [this](T& item) { Field(item); });
  }

  template <class T>
  void Field(std::optional<T>& value) {
    bool present = value.has_value();
    Field(present);
    if (present) Field(value ? *value : value.emplace());
  }

  template <class... Ts>
  void Field(std::variant<Ts...>& value) {
    std::size_t index = value.index();
    Choice(index, sizeof...(Ts) - 1);
    std::size_t i = 0;
    if (loading()) ((i++ == index ? (void)value.template emplace<Ts>() : void()), ...);
    std::visit([this](auto& alternative) { this->Field(alternative); }, value);
  }

  void Field(ObstacleId& id) { Field(id.value); }
  void Field(Box& box) { (*this)(box.min, box.max); }
  void Field(Polygon& polygon) { (*this)(polygon.outline, polygon.holes, polygon.radius); }
  void Field(Wall& wall) { (*this)(wall.points, wall.radius); }
  void Field(Circle& circle) { (*this)(circle.center, circle.radius); }
  void Field(Capsule& capsule) { (*this)(capsule.a, capsule.b, capsule.radius); }
  void Field(Obstacle& obstacle) { (*this)(obstacle.shape, obstacle.tags, obstacle.heights); }
  void Field(Area& area) { (*this)(area.shape, area.tags, area.heights); }
  void Field(Link& link) {
    (*this)(link.from, link.to, link.cost, link.one_way, link.tags, link.from_height,
            link.to_height);
  }
  void Field(Disc& disc) { Field(disc.radius); }
  void Field(Convex& convex) { Field(convex.corners); }
  void Field(ToPoint& /*goal*/) {}
  void Field(ToObstacle& goal) { Field(goal.id.value); }
  void Field(ToAnyOf& goal) {
    Field(goal.points);
    Since(2, goal.heights);
  }
  void Field(AwayFrom& /*goal*/) {}
  void Field(Wander& goal) { Field(goal.seed); }

  std::uint32_t version_ = kVersion;
  std::optional<cereal::PortableBinaryOutputArchive> out_;
  std::optional<cereal::PortableBinaryInputArchive> in_;
};

}  // namespace tusk::internal::crowd
