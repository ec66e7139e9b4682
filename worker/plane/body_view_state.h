// What a BodyView holds.
#pragma once

#include <memory>
#include <utility>
#include <variant>

#include "core/collision/probe.h"
#include "core/search/query.h"
#include "hierarchy/floors/floor_view.h"
#include "tusk/body_view.h"

namespace tusk {

struct BodyView::State {
  explicit State(internal::Query of)
      : query(std::move(of)),
        probe(std::in_place_type<internal::Probe>, *query.snapshot, query.request.body,
              *query.rules, query.options.vector_sweeps) {}
  State(internal::Query of, internal::AtlasRef ref, std::shared_ptr<const internal::Snapshot> atlas)
      : query(std::move(of)),
        probe(std::in_place_type<internal::FloorView>, query, std::move(ref), std::move(atlas)) {}

  // Null in a flat world.
  internal::FloorView* floors() { return std::get_if<internal::FloorView>(&probe); }

  internal::Query query;
  std::variant<internal::Probe, internal::FloorView> probe;
};

}  // namespace tusk
