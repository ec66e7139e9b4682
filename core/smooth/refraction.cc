#include "core/smooth/refraction.h"

#include <algorithm>

namespace tusk::internal {
namespace {

Point FootOn(const Vertex& edge, Point p) { return NearestOnSegment(p, edge.at, edge.next()); }

}  // namespace

Point Refraction::Slid(const Bend& bend, Point p) {
  const Point foot = FootOn(*bend.edge, p);
  const Point out = bend.at - FootOn(*bend.edge, bend.at);
  // A bare edge is too thin to tell its sides by.
  return bend.edge->shape->radius() > 0 ? foot + Unit(p - foot) * Length(out) : foot + out;
}

double Refraction::CostOf(std::span<const Bend> chain) {
  double cost = 0;
  for (std::size_t i = 0; i + 1 < chain.size(); ++i)
    cost += chain[i].factor * Distance(chain[i].at, chain[i + 1].at);
  return cost;
}

void Refraction::FindSteps(std::span<const Bend> chain) {
  rows_.assign(chain.size(), {});
  for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
    const auto& [at, factor, edge] = chain[i];
    const Point pull =
        Unit(chain[i + 1].at - at) * factor + Unit(chain[i - 1].at - at) * chain[i - 1].factor;
    const Point foot = FootOn(*edge, at);
    const bool is_round = edge->shape->radius() > 0;
    const Point along = is_round ? Left(Unit(at - foot)) : Unit(edge->next() - edge->at);
    const double step = Dot(pull, along);
    if (!is_round && Distance2(foot, step > 0 ? edge->next() : edge->at) <= Distance2(foot, at))
      continue;  // It is at the end of its edge.
    const bool curves = is_round && (foot == edge->at || foot == edge->next());
    rows_[i] = {along, curves ? std::abs(Cross(pull, along)) / Distance(at, foot) : 0, 0, step};
  }
  for (std::size_t i = 0; i + 1 < chain.size(); ++i) {
    const Point leg = chain[i + 1].at - chain[i].at;
    const double stiffness = chain[i].factor / std::max(Length(leg), 1e-100);
    const double first = Cross(Unit(leg), rows_[i].along);
    const double second = Cross(Unit(leg), rows_[i + 1].along);
    // A leg that runs along its edge would otherwise leave its bend free to go anywhere.
    constexpr double kDamping = 1e-3;
    rows_[i].diagonal += stiffness * (Square(first) + kDamping);
    rows_[i + 1].diagonal += stiffness * (Square(second) + kDamping);
    rows_[i].with_next = -stiffness * first * second;
  }
  for (std::size_t i = 1; i < rows_.size(); ++i) {
    const double share = rows_[i - 1].with_next / rows_[i - 1].diagonal;
    rows_[i].diagonal -= share * rows_[i - 1].with_next;
    rows_[i].step -= share * rows_[i - 1].step;
  }
  for (std::size_t i = rows_.size() - 1; i-- > 0;)
    rows_[i].step = (rows_[i].step - rows_[i].with_next * rows_[i + 1].step) / rows_[i].diagonal;
}

void Refraction::Solve(std::span<Bend> chain) {
  constexpr int kMostSteps = 8;
  constexpr int kMostHalvings = 10;
  tried_.assign(chain.begin(), chain.end());
  double cost = CostOf(chain);
  for (int step = 0; step < kMostSteps; ++step) {
    FindSteps(chain);
    double lower = kInfinity;
    for (int halvings = 0; halvings < kMostHalvings && !(lower < cost); ++halvings) {
      for (std::size_t i = 1; i + 1 < chain.size(); ++i)
        tried_[i].at =
            Slid(chain[i], chain[i].at + rows_[i].along * std::ldexp(rows_[i].step, -halvings));
      lower = CostOf(tried_);
    }
    if (!(lower < cost)) return;
    std::ranges::copy(tried_, chain.begin());
    if (std::exchange(cost, lower) - lower < 1e-5 * lower) return;
  }
}

}  // namespace tusk::internal
