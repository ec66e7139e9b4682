#include "worker/c/boundary.h"

#include <new>
#include <string_view>

namespace tusk::internal::c {
namespace {

// Far beyond any struct's future, and far below most garbage.
constexpr std::size_t kLargestSize = 4096;

// Allocates nothing, and never cuts a character in two.
tusk_result Fail(tusk_result result, std::string_view message, tusk_error* error) {
  if (error == nullptr) return result;
  std::size_t length = std::min(message.size(), sizeof error->message - 1);
  const auto continues = [&](std::size_t i) { return (message[i] & 0xC0) == 0x80; };
  while (length > 0 && length < message.size() && continues(length)) --length;
  error->message[message.copy(error->message, length)] = '\0';
  return result;
}

Goal ToGoal(const tusk_order& order) {
  switch (order.goal) {
    case TUSK_GOAL_POINT:
      return ToPoint{};
    case TUSK_GOAL_OBSTACLE:
      return ToObstacle{{order.obstacle}};
    case TUSK_GOAL_ANY_OF: {
      ToAnyOf goal{ToPoints(order.points, order.point_count)};
      if (order.heights != nullptr)
        goal.heights.assign(order.heights, order.heights + order.point_count);
      return goal;
    }
    case TUSK_GOAL_AWAY_FROM:
      return AwayFrom{};
    case TUSK_GOAL_WANDER:
      return Wander{order.seed};
    default:
      throw Refusal("there is no goal of kind " + std::to_string(order.goal));
  }
}

}  // namespace

tusk_result Report(tusk_error* error) noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return Fail(TUSK_REFUSED, refusal.what(), error);
  } catch (const std::bad_alloc&) {
    return Fail(TUSK_OUT_OF_MEMORY, "out of memory", error);
  } catch (const std::length_error&) {
    return Fail(TUSK_OUT_OF_MEMORY, "out of memory: a count is too large", error);
  } catch (const std::exception& exception) {
    return Fail(TUSK_FAILED, exception.what(), error);
  } catch (...) {
    return Fail(TUSK_FAILED, "an unknown exception", error);
  }
}

std::vector<Point> ToPoints(const tusk_point* points, std::size_t count) {
  std::vector<Point> copy;
  copy.reserve(count);
  for (const tusk_point point : Items(points, count, "points")) copy.push_back(FromC(point));
  return copy;
}

Polygon ToPolygon(const tusk_point* points, std::span<const std::size_t> ring_sizes) {
  Polygon polygon;
  for (std::size_t i = 0; i < ring_sizes.size(); points += ring_sizes[i++]) {
    (i == 0 ? polygon.outline : polygon.holes.emplace_back()) = ToPoints(points, ring_sizes[i]);
  }
  return polygon;
}

std::vector<std::string> ToNames(tusk_names names) {
  std::vector<std::string> copy;
  copy.reserve(names.count);
  for (const char* name : Items(names.items, names.count, "a list of names")) {
    copy.push_back(Text(name, "a name in a list"));
  }
  return copy;
}

const tusk_body& BodyOf(const tusk_body* body) {
  static const tusk_body kPoint;
  return body != nullptr ? *body : kPoint;
}

Order ToOrder(const tusk_order& order) {
  return {FromC(order.to), ToGoal(order), order.range, order.clear_line != 0, order.to_height};
}

void CheckSize(std::size_t size, std::size_t least, const char* name) {
  if (size >= least && size <= kLargestSize) return;
  throw Refusal(std::string("the size of ") + name + " is " + std::to_string(size) +
                ": set it to the struct's sizeof");
}

void CheckUnknownIsZero(const void* bytes, std::size_t known, std::size_t size, const char* name) {
  for (std::size_t i = known; i < size; ++i) {
    if (static_cast<const unsigned char*>(bytes)[i] == 0) continue;
    throw Refusal(std::string(name) + " sets a field that tusk " TUSK_VERSION " does not have");
  }
}

}  // namespace tusk::internal::c
