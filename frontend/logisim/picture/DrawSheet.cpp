#include "frontend/logisim/picture/PartView.h"

#include <map>

namespace gatec::logisim {
namespace {

constexpr Colour kMismatchColour = 0xffff7b00;

Colour colourOfBundle(const Layout &layout, BundleValues values, unsigned bundle) {
  if (layout.bundles[bundle].mismatched)
    return kMismatchColour;
  return colourOfWire(values.empty() ? std::nullopt : values[bundle], layout.bundles[bundle].width);
}

/// One item for each bundle, with a dot wherever three things meet.
void drawWires(const Layout &layout, BundleValues values, Picture &picture) {
  std::map<unsigned, std::vector<Spot>> ends;
  std::map<Point, std::pair<unsigned, unsigned>> meetings;
  for (const PartPort &port : layout.ports)
    meetings[port.point] = {port.bundle, 1};
  for (auto [wire, bundle] : llvm::zip(layout.sheet.circuit->wires, layout.wireBundles))
    for (const Point end : {wire.from, wire.to}) {
      ends[bundle].push_back(spotOf(end));
      meetings[end] = {bundle, meetings[end].second + 1};
    }
  for (const auto &[bundle, spots] : ends) {
    std::string steps;
    while (steps.size() < spots.size())
      steps += "ML";
    Pen{picture.items.emplace_back()}.path(
        steps, spots,
        {colourOfBundle(layout, values, bundle), layout.bundles[bundle].width > 1 ? 3.5 : 2});
  }
  const Pen dots{picture.items.emplace_back()};
  for (const auto &[point, meeting] : meetings)
    if (meeting.second > 2)
      dots.circle(spotOf(point), 4, {0, 0, colourOfBundle(layout, values, meeting.first)});
}

StringRef usualLabelSide(const PartView &part, bool isSubcircuit) {
  if (isSubcircuit)
    return "north";
  if (part.kind == "Pin" || part.kind == "Clock" || part.kind == "Probe")
    return "west";
  if (part.kind == "LED" || part.kind == "Button")
    return part.version().isEvolution() ? (part.kind == "LED" ? "east" : "west") : "center";
  return part.kind.endswith("OR Gate") || part.kind.endswith("AND Gate") ? "center" : "north";
}

void drawLabel(const PartView &part, bool isSubcircuit) {
  Font font = part.font("labelfont");
  font.colour =
      parseColour(part.text("labelcolor"), part.version().isEvolution() ? 0xff0000ff : kBlack);
  std::optional<Facing> side =
      parseFacing(part.text("labelloc", usualLabelSide(part, isSubcircuit)));
  // Evolution sets a pin's label opposite its wire.
  if (part.kind == "Pin" && part.version().isEvolution() && part.text("labelloc", "west") == "west")
    side = static_cast<Facing>(static_cast<int>(part.pen.facing) ^ 2);
  Spot at = centreOf(part.bounds);
  if (side) {
    const Point outward = turn(Point{1, 0}, *side);
    at = {at.x + outward.x * (part.bounds.width / 2.0 + 4),
          at.y + outward.y * (part.bounds.height + font.size + 4) / 2};
    font.align = static_cast<Align>(1 - outward.x);
  }
  part.sheetPen.text(part.component.label(), at, font);
}

void drawPart(const PartView &part, const Definition &definition, Libraries &libraries) {
  if (const Circuit *circuit = definition.subcircuit.circuit) {
    drawSubcircuit(part, *circuit, libraries.appearance(definition.subcircuit));
  } else if (!definition.type) {
    part.pen.box({-10, -10, 20, 20}, {kMismatchColour});
    part.pen.text("? " + part.component.name, {14, 0},
                  {.size = 10, .align = Align::Start, .colour = kMismatchColour});
    return;
  } else if (!drawGate(part) && !drawWiringPart(part) && !drawDevice(part)) {
    drawBox(part);
  }
  if (!definition.type || part.kind != "Tunnel")
    drawLabel(part, !definition.type);
  for (const PartPort &port : part.ports)
    part.sheetPen.circle(
        spotOf(port.point), port.wired ? 2 : 1.5,
        {0, 0, port.wired ? colourOfBundle(part.layout, part.values, port.bundle) : kGrey});
}

} // namespace

Picture drawSheet(const Layout &layout, Libraries &libraries, BundleValues values) {
  Picture picture{layout.sheet.circuit->name};
  drawWires(layout, values, picture);
  for (unsigned part = 0; part < layout.parts.size(); ++part) {
    Picture::Item &item = picture.items.emplace_back(Picture::Item{layout.describe(part)});
    drawPart({layout, part, values, item}, layout.parts[part].definition, libraries);
  }
  return picture;
}

} // namespace gatec::logisim
