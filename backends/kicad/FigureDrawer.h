#pragma once

#include "backends/kicad/Drawing.h"

namespace gatec::discrete {
struct Branch;
} // namespace gatec::discrete

namespace gatec::schematic {

/// Draws each gate as a textbook does: the supply on top, the pull-up, the output, the pull-down,
/// and ground.
class FigureDrawer {
public:
  explicit FigureDrawer(const bom::Assembly &assembly);
  Drawing draw(const bom::Figure &figure);

private:
  /// Its upper end is at the origin, and its lower end `height` below.
  struct Strand {
    Drawing drawing;
    int height = 0;
    /// An end that goes on elsewhere, by a label, and not to the rail.
    bool openAbove = false;
    bool openBelow = false;
  };

  Drawing drawBox(uint32_t component) const;
  Drawing drawColumn(const bom::Figure::Column &column);
  discrete::Branch branchesOf(const bom::Figure::Column &column);
  Strand drawBranch(const discrete::Branch &branch) const;
  Strand drawComponent(uint32_t component) const;
  Strand drawSeries(const discrete::Branch &branch) const;
  Strand drawParallel(const discrete::Branch &branch) const;

  const bom::Assembly &assembly;
  /// The nets that wires alone do not connect.
  std::vector<bool> needsLabel;
  std::vector<unsigned> pinCounts;
  /// By net: the resistor that feeds a base.
  std::map<Net, uint32_t> baseResistors;
  /// Where a bridge is cut open, the loose end is a net past the real ones, which stands for this.
  std::vector<Net> cutNets;
};

} // namespace gatec::schematic
