// What a BodyView holds.
#pragma once

#include <utility>

#include "core/collision/probe.h"
#include "core/search/query.h"
#include "tusk/body_view.h"

namespace tusk {

namespace internal {

// The query must outlive it.
inline Probe ProbeFor(const Query& query) {
  return {*query.snapshot, query.request.body, *query.rules, query.options.vector_sweeps};
}

}  // namespace internal

struct BodyView::State {
  explicit State(internal::Query of) : query(std::move(of)), probe(internal::ProbeFor(query)) {}

  internal::Query query;
  internal::Probe probe;
};

}  // namespace tusk
