#include "backends/kicad/FigureDrawer.h"

#include "backends/kicad/Symbols.h"
#include "passes/discrete/SeriesParallel.h"

namespace gatec::schematic {

using discrete::Branch;
using ItemKind = Drawing::Item::Kind;

/// An element that only says that a strand goes on elsewhere.
constexpr uint32_t kElsewhere = ~uint32_t{0};

FigureDrawer::FigureDrawer(const bom::Assembly &assembly)
    : assembly(assembly), needsLabel(assembly.netNames.size()), pinCounts(needsLabel.size()) {
  std::vector<const bom::Figure::Column *> firstUser(needsLabel.size());
  std::vector<bool> isBase(needsLabel.size());
  for (const bom::Component &component : assembly.components)
    if (component.symbol == bom::Symbol::Npn)
      isBase[*component.pins[2].net] = true;
  auto noteUse = [&](const bom::Figure::Column &column, uint32_t index) {
    const bom::Component &component = assembly.components[index];
    for (size_t pin = 0; pin < component.pins.size(); ++pin) {
      const Net net = component.pins[pin].net.value_or(kGround);
      if (pin >= 2 || net == column.output || (firstUser[net] && firstUser[net] != &column))
        needsLabel[net] = true;
      firstUser[net] = &column;
      ++pinCounts[net];
      if (isBase[net] && component.symbol == bom::Symbol::Resistor)
        baseResistors[net] = index;
    }
  };
  for (const bom::Figure &figure : assembly.figures)
    for (const bom::Figure::Column &column : figure.columns)
      for (uint32_t index : column.components)
        noteUse(column, index);
}

Drawing FigureDrawer::draw(const bom::Figure &figure) {
  Drawing whole;
  for (const bom::Figure::Column &column : figure.columns) {
    const uint32_t first = column.components.front();
    const Drawing part = assembly.components[first].symbol >= bom::Symbol::Header
                             ? drawBox(first)
                             : drawColumn(column);
    whole.add(part, Point{whole.most.x + 1, 4} - part.least);
  }
  if (!figure.title.empty()) {
    whole.cover({textWidth(figure.title) * 5 / 4 + 1, 0});
    whole.add({.kind = ItemKind::Text, .at = {1, 2}, .text = figure.title});
  }
  if (figure.group && !figure.title.empty())
    whole.add({.kind = ItemKind::Frame, .size = whole.most + Point{1, 1}});
  return whole;
}

Drawing FigureDrawer::drawBox(uint32_t index) const {
  const bom::Component &component = assembly.components[index];
  const SymbolShape shape = shapeOf(component);
  Drawing box;
  box.add({ItemKind::Component, {}, index});
  box.cover({shape.least.x, -5});
  box.cover(shape.most + Point{textWidth(component.item.value), 0});
  for (auto [pin, at] : llvm::zip(component.pins, shape.pins)) {
    if (!at)
      continue;
    // A port that nothing uses keeps its label, and is marked as meant to be open.
    if (!pin.net || (*pin.net > kSupply && pinCounts[*pin.net] == 1))
      box.add({ItemKind::OpenPin, *at});
    if (!pin.net)
      continue;
    if (at->x) {
      box.addStub(*at, at->x < 0 ? -1 : 1, *pin.net, assembly);
    } else {
      box.add({ItemKind::Rail, *at, *pin.net});
      box.cover(*at + Point{0, at->y < 0 ? -4 : 4});
    }
  }
  return box;
}

Drawing FigureDrawer::drawColumn(const bom::Figure::Column &column) {
  Strand strand = drawBranch(branchesOf(column));
  if (!strand.openAbove)
    strand.drawing.add({ItemKind::Rail, {}, kSupply});
  if (!strand.openBelow)
    strand.drawing.add({ItemKind::Rail, {0, strand.height}, kGround});
  strand.drawing.cover({-2, -4});
  strand.drawing.cover({2, strand.height + 4});
  return std::move(strand.drawing);
}

Branch FigureDrawer::branchesOf(const bom::Figure::Column &column) {
  std::vector<Branch> branches;
  for (uint32_t index : column.components)
    if (const auto &pins = assembly.components[index].pins; !baseResistors.count(*pins[1].net))
      branches.push_back({*pins[0].net, *pins[1].net, index});
  auto count = [&](Net Branch::*end, Net net) {
    return llvm::count_if(branches, [&](const Branch &branch) { return branch.*end == net; });
  };
  for (const Branch &branch : std::vector(branches)) {
    if (branch.top != kSupply && !count(&Branch::bottom, branch.top))
      branches.push_back({kSupply, branch.top, kElsewhere});
    if (branch.bottom != kGround && !count(&Branch::top, branch.bottom))
      branches.push_back({branch.bottom, kGround, kElsewhere});
  }
  // A bridge is cut open where two branches meet, and a label closes it again.
  for (joinBranches(branches, kSupply, kGround); branches.size() > 1;
       joinBranches(branches, kSupply, kGround)) {
    Branch &cut = *llvm::find_if(branches, [&](const Branch &branch) {
      return branch.bottom != kGround && count(&Branch::bottom, branch.bottom) > 1;
    });
    needsLabel[cut.bottom] = true;
    cutNets.push_back(cut.bottom);
    const Net loose = cut.bottom = needsLabel.size() + cutNets.size() - 1;
    if (cut.kind == Branch::Kind::Series)
      cut.parts.back().bottom = loose;
    branches.push_back({loose, kGround, kElsewhere});
  }
  return branches.front();
}

FigureDrawer::Strand FigureDrawer::drawBranch(const Branch &branch) const {
  if (branch.kind != Branch::Kind::Element)
    return branch.kind == Branch::Kind::Series ? drawSeries(branch) : drawParallel(branch);
  if (branch.element == kElsewhere)
    return {{}, 0, branch.top == kSupply, branch.bottom == kGround};
  return drawComponent(branch.element);
}

FigureDrawer::Strand FigureDrawer::drawComponent(uint32_t index) const {
  const bom::Component &component = assembly.components[index];
  Strand strand{{}, 2 * kHalfHeight};
  Drawing &drawing = strand.drawing;
  drawing.add({ItemKind::Component, {0, kHalfHeight}, index});
  drawing.cover({-3, 0});
  drawing.cover({2 + std::max(textWidth(component.item.value), textWidth(component.reference)),
                 strand.height});
  if (component.pins.size() < 3)
    return strand;
  Point gate{-kGateReach, kHalfHeight};
  Net control = *component.pins[2].net;
  if (const auto resistor = baseResistors.find(control); resistor != baseResistors.end()) {
    drawing.add({ItemKind::Component, gate - Point{kHalfHeight, 0}, resistor->second, 90});
    gate.x -= 2 * kHalfHeight;
    control = *assembly.components[resistor->second].pins[0].net;
  }
  drawing.addStub(gate, -1, control, assembly);
  return strand;
}

FigureDrawer::Strand FigureDrawer::drawSeries(const Branch &branch) const {
  Strand whole;
  for (const Branch &part : branch.parts) {
    const Strand strand = drawBranch(part);
    whole.drawing.add(strand.drawing, {0, whole.height});
    whole.height += strand.height;
    whole.openAbove |= strand.openAbove;
    whole.openBelow = strand.openBelow;
    const Net joint =
        part.bottom < needsLabel.size() ? part.bottom : cutNets[part.bottom - needsLabel.size()];
    if (&part == &branch.parts.back() || !needsLabel[joint])
      continue;
    const Point tap{0, whole.height + 2};
    if (part.element != kElsewhere)
      whole.drawing.addWire({0, whole.height}, tap);
    whole.drawing.addWire(tap, tap + Point{3, 0});
    whole.drawing.addStub(tap + Point{3, 0}, 1, joint, assembly);
    whole.height += 3;
    if (std::next(&part)->element != kElsewhere)
      whole.drawing.addWire(tap, {0, whole.height});
  }
  return whole;
}

FigureDrawer::Strand FigureDrawer::drawParallel(const Branch &branch) const {
  std::vector<Strand> strands;
  Strand whole{{}, 0, true, true};
  for (const Branch &part : branch.parts) {
    const Strand &strand = strands.emplace_back(drawBranch(part));
    whole.height = std::max(whole.height, strand.height + 2);
    whole.openAbove &= strand.openAbove;
    whole.openBelow &= strand.openBelow;
  }
  std::stable_partition(strands.begin(), strands.end(), [](const Strand &strand) {
    return !strand.openAbove && !strand.openBelow;
  });
  Drawing &drawing = whole.drawing;
  Point upperBar{0, 1};
  Point lowerBar{0, whole.height - 1};
  if (!whole.openAbove)
    drawing.addWire({}, upperBar);
  if (!whole.openBelow)
    drawing.addWire(lowerBar, {0, whole.height});
  for (const Strand &strand : strands) {
    const int x = &strand == &strands.front() ? 0 : drawing.most.x + 1 - strand.drawing.least.x;
    const Point top{x, 1 + (whole.height - 2 - strand.height) / 2};
    drawing.add(strand.drawing, top);
    if (!strand.openAbove) {
      drawing.addWire(upperBar, {x, upperBar.y});
      upperBar.x = x;
      drawing.addWire(upperBar, top);
    }
    if (!strand.openBelow) {
      drawing.addWire(lowerBar, {x, lowerBar.y});
      lowerBar.x = x;
      drawing.addWire(top + Point{0, strand.height}, lowerBar);
    }
  }
  return whole;
}

} // namespace gatec::schematic
