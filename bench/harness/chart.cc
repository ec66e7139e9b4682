#include "bench/harness/chart.h"

#include <algorithm>
#include <cstddef>
#include <ostream>
#include <sstream>

#include "bench/harness/table.h"

namespace tusk::bench {
namespace {

constexpr std::size_t kMargin = 20;
constexpr std::size_t kLine = 26;
constexpr std::size_t kPanelWidth = 420;
constexpr std::size_t kLabelWidth = 135;
constexpr double kLongestBar = 215;

void WriteText(std::ostream& svg, double x, std::size_t y, const std::string& text, bool bold) {
  svg << "<text x='" << x << "' y='" << y << (bold ? "' font-weight='bold'>" : "'>");
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&') {
      svg << "&#" << int{c} << ';';
    } else {
      svg << c;
    }
  }
  svg << "</text>\n";
}

void WritePanel(std::ostream& svg, const Panel& panel) {
  double most = 0;
  for (const Bar& bar : panel.bars) most = std::max(most, bar.value);
  WriteText(svg, 0, 0, panel.title, true);
  std::size_t y = 0;
  for (const Bar& bar : panel.bars) {
    const char* color = y == 0 ? "#0b6bcb" : "#9aa4af";
    const double width = bar.value > 0 ? kLongestBar * bar.value / most : 0;
    y += kLine;
    WriteText(svg, 0, y, bar.label, false);
    svg << "<rect x='" << kLabelWidth << "' y='" << y - 14 << "' width='" << Fixed(width, 1)
        << "' height='18' fill='" << color << "'/>\n";
    WriteText(svg, kLabelWidth + width + 6, y, Figure(bar.value), false);
  }
}

}  // namespace

std::string ChartSvg(const std::string& title, const std::vector<Panel>& panels) {
  std::size_t bars = 0;
  for (const Panel& panel : panels) bars = std::max(bars, panel.bars.size());
  const std::size_t row_height = (bars + 2) * kLine;
  const std::size_t width = 2 * (kPanelWidth + kMargin);
  const std::size_t height = 2 * kLine + (panels.size() + 1) / 2 * row_height;
  std::ostringstream svg;
  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << height
      << "' viewBox='0 0 " << width << ' ' << height
      << "' font-family='sans-serif' font-size='13' fill='#1c2128'>\n"
      << "<rect width='100%' height='100%' fill='white'/>\n";
  WriteText(svg, kMargin, kLine, title, false);
  for (std::size_t i = 0; i < panels.size(); ++i) {
    svg << "<g transform='translate(" << kMargin + i % 2 * kPanelWidth << ' '
        << 5 * kLine / 2 + i / 2 * row_height << ")'>\n";
    WritePanel(svg, panels[i]);
    svg << "</g>\n";
  }
  svg << "</svg>\n";
  return svg.str();
}

}  // namespace tusk::bench
