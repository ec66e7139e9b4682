// Bar charts as SVG.
#pragma once

#include <string>
#include <vector>

namespace tusk::bench {

struct Bar {
  std::string label;
  double value = 0;
};

struct Panel {
  std::string title;
  std::vector<Bar> bars;  // Drawn to one scale from zero. The first is picked out.
};

// Two panels to a row, under a title.
std::string ChartSvg(const std::string& title, const std::vector<Panel>& panels);

}  // namespace tusk::bench
