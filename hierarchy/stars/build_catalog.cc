// StarCatalog::Build, which lives here because a catalog carries its sector graph.
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/stars/catalog.h"
#include "hierarchy/stars/sector_survey.h"
#include "tusk/stars.h"

namespace tusk {
namespace internal {
namespace {

Result<> PackRows(const StarRows& rows, const OnProgress& report, PerSection<Words>& sections) {
  report("sorting stars", 0);
  const std::vector<std::uint32_t> order = StarTree::Pack(rows.positions, sections);

  report("sorting ids and names", 0);
  Labels::Packed ids = Labels::Pack(rows.ids, order);
  const std::optional<Labels> opened =
      Labels::Open(BytesOf(ids.values), BytesOf(ids.text), BytesOf(ids.order), order.size());
  if (const std::optional<std::string> id = opened->FindRepeat()) {
    return Error{"two stars have the id '" + *id + "'"};
  }
  sections[Section::kIdValues] = std::move(ids.values);
  sections[Section::kIdText] = std::move(ids.text);
  sections[Section::kIdOrder] = std::move(ids.order);

  Labels::Packed names = Labels::Pack(rows.names, order);
  sections[Section::kNameValues] = std::move(names.values);
  sections[Section::kNameText] = std::move(names.text);
  sections[Section::kNameOrder] = std::move(names.order);
  return {};
}

StarTree TreeOf(const PerSection<Words>& sections) {
  PerSection<Bytes> views;
  for (std::size_t i = 0; i < kSectionCount; ++i) {
    views[static_cast<Section>(i)] = BytesOf(sections[static_cast<Section>(i)]);
  }
  return StarTree::Open(views).value();
}

}  // namespace
}  // namespace internal

Result<StarCatalog> StarCatalog::Build(StarList stars, const OnProgress& on_progress) {
  if (stars.size() == 0) return Error{"the catalog has no stars"};
  const OnProgress report = on_progress ? on_progress : [](std::string_view, double) {};
  internal::PerSection<internal::Words> sections;
  if (const Result<> packed = internal::PackRows(*stars.rows_, report, sections); !packed) {
    return packed.error();
  }
  stars.rows_.reset();  // The survey needs the memory.
  SurveySectors(internal::TreeOf(sections), report, sections);
  const auto file = std::make_shared<const internal::Words>(JoinSections(std::move(sections)));
  return FromPacked(internal::BytesOf(*file), file);
}

}  // namespace tusk
