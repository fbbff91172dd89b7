#include "grade/hints/Edits.h"

#include "passes/evaluate/Lanes.h"

namespace gatec::grade {
namespace {

using logisim::Layout;
using logisim::PartPort;
using logisim::PortRole;

int stepsBetween(Point point, const logisim::Wire &wire) {
  const logisim::Bounds box = logisim::Bounds::between(wire.from, wire.to);
  return std::abs(point.x - std::clamp(point.x, box.x, box.x + box.width)) +
         std::abs(point.y - std::clamp(point.y, box.y, box.y + box.height));
}

/// What drives, reads and makes up each bundle of a sheet.
class WireSurvey {
public:
  struct Bundle {
    /// A port stands here as a wire of no length.
    std::vector<logisim::Wire> pieces;
    SmallVector<const PartPort *, 1> drivers;
    /// A splitter may carry a value either way.
    const PartPort *splitter = nullptr;
    const PartPort *reader = nullptr;
    const Suspects::Evidence *known = nullptr;

    const PartPort *source() const { return drivers.empty() ? splitter : drivers.front(); }
  };

  WireSurvey(const Layout &layout, const Suspects &suspects)
      : layout(layout), circuit(*layout.sheet.circuit), bundles(layout.bundles.size()) {
    for (auto [wire, bundle] : llvm::zip(circuit.wires, layout.wireBundles))
      bundles[bundle].pieces.push_back(wire);
    for (const PartPort &port : layout.ports) {
      Bundle &bundle = bundles[port.bundle];
      bundle.pieces.push_back({port.point, port.point});
      if (port.role == PortRole::Input)
        bundle.reader = &port;
      else if (port.role != PortRole::Passive)
        bundle.drivers.push_back(&port);
      else if (layout.is(port.part, "Splitter"))
        bundle.splitter = &port;
    }
    for (Bundle &bundle : bundles)
      if (bundle.drivers.size() == 1 && bundle.drivers[0]->wired)
        bundle.known = suspects.find(circuit.name, circuit.components[bundle.drivers[0]->part]);
  }

  int distance(Point point, unsigned bundle) const {
    int least = INT_MAX / 2;
    for (const logisim::Wire &piece : bundles[bundle].pieces)
      least = std::min(least, stepsBetween(point, piece));
    return least;
  }

  const Layout &layout;
  const logisim::Circuit &circuit;
  std::vector<Bundle> bundles;
};

std::string spellPoint(Point point) { return formatv("({0},{1})", point.x, point.y); }

Edit joining(const Layout &layout, Point at, const PartPort &target, int cost) {
  return {.layout = &layout,
          .at = at,
          .cost = cost,
          .describe =
              [&layout, at, &target] {
                return "join " + spellPoint(at) + " to the wire of " + layout.describe(target);
              },
          .joined = target.point,
          .width = target.width};
}

void joinLooseEnds(const WireSurvey &survey, std::vector<Edit> &edits) {
  constexpr int kNear = 30;
  std::map<Point, std::pair<unsigned, unsigned>> ends;
  for (unsigned bundle = 0; bundle < survey.bundles.size(); ++bundle)
    for (const logisim::Wire &piece : survey.bundles[bundle].pieces)
      for (const Point end : {piece.from, piece.to})
        ends[end] = {ends[end].first + 1, bundle};
  for (const auto &[point, use] : ends) {
    if (use.first != 1)
      continue;
    for (unsigned other = 0; other < survey.bundles.size(); ++other) {
      const WireSurvey::Bundle &near = survey.bundles[other];
      const PartPort *target = near.source() ? near.source() : near.reader;
      if (const int gap = survey.distance(point, other);
          target && other != use.second && gap <= kNear)
        edits.push_back(joining(survey.layout, point, *target, gap));
    }
  }
}

void driveOpenInputs(const WireSurvey &survey, std::vector<Edit> &edits) {
  constexpr int kAfterLooseEnds = 40;
  const Layout &layout = survey.layout;
  for (const WireSurvey::Bundle &open : survey.bundles) {
    if (open.source() || !open.reader ||
        (!open.reader->wired && !layout.is(open.reader->part, "Pin")))
      continue;
    const Point at = open.reader->point;
    for (unsigned other = 0; other < survey.bundles.size(); ++other)
      if (const PartPort *source = survey.bundles[other].source();
          source && source->width == open.reader->width)
        edits.push_back(joining(layout, at, *source, kAfterLooseEnds + survey.distance(at, other)));
  }
}

void partClashes(const WireSurvey &survey, std::vector<Edit> &edits) {
  for (unsigned wire = 0; wire < survey.circuit.wires.size(); ++wire) {
    if (survey.bundles[survey.layout.wireBundles[wire]].drivers.size() < 2)
      continue;
    const logisim::Wire ends = survey.circuit.wires[wire];
    edits.push_back({.layout = &survey.layout,
                     .at = ends.from,
                     .describe =
                         [ends] {
                           return "take out the wire from " + spellPoint(ends.from) + " to " +
                                  spellPoint(ends.to);
                         },
                     .removedWire = wire});
  }
}

/// To mend an input on which a circuit fails, a new source must differ there from the old. Of a
/// gate with one input missing, it must be the value that decides the gate.
bool couldReplace(const Suspects::Evidence *source, const WireSurvey::Bundle &old, bool isWired,
                  StringRef kind) {
  if (source && !isWired && kind.endswith(" Gate"))
    return source->value == everyLane(!kind.contains("AND"));
  return !source || !old.known ||
         ((source->value ^ old.known->value) | old.known->undefined) == ~uint64_t{0};
}

void rewireInput(const WireSurvey &survey, const PartPort &port, unsigned number, int cost,
                 std::vector<Edit> &edits) {
  const Layout &layout = survey.layout;
  const logisim::Component &component = survey.circuit.components[port.part];
  auto add = [&](const PartPort *source, int distance) {
    edits.push_back({&layout,
                     component.location,
                     cost + distance,
                     [&layout, &port, source] {
                       return source ? "take " + layout.describe(port) + " from " +
                                           layout.describe(*source)
                                     : "disconnect " + layout.describe(port);
                     },
                     port.part,
                     nullptr,
                     {{number, source ? std::optional(source->point) : std::nullopt}}});
  };
  for (unsigned other = 0; other < survey.bundles.size(); ++other) {
    const PartPort *source = survey.bundles[other].source();
    if (source && other != port.bundle && source->width == port.width &&
        source->part != port.part &&
        couldReplace(survey.bundles[other].known, survey.bundles[port.bundle], port.wired,
                     component.name))
      add(source, survey.distance(port.point, other));
  }
  if (constexpr int kUnlikely = 200; port.wired && StringRef(component.name).endswith(" Gate"))
    add(nullptr, kUnlikely);
}

void exchangePorts(const Layout &layout, unsigned part, int cost, std::vector<Edit> &edits) {
  const logisim::Component &component = layout.sheet.circuit->components[part];
  const ArrayRef<PartPort> ports = layout.portsOf(part);
  for (unsigned first = 0; first < ports.size(); ++first)
    for (unsigned second = first + 1; second < ports.size(); ++second) {
      const PartPort &a = ports[first], &b = ports[second];
      if (a.role != b.role || a.width != b.width || a.bundle == b.bundle || (!a.wired && !b.wired))
        continue;
      edits.push_back({&layout,
                       component.location,
                       cost + stepsBetween(a.point, {b.point, b.point}),
                       [&layout, &a, &b] {
                         return "exchange the wires at " + spellPoint(a.point) + " and " +
                                spellPoint(b.point) + " of " + layout.describe(a.part);
                       },
                       part,
                       nullptr,
                       {{first, b.point}, {second, a.point}}});
    }
}

} // namespace

void proposeWireMends(const Layout &layout, const Suspects &suspects, std::vector<Edit> &edits) {
  const WireSurvey survey(layout, suspects);
  joinLooseEnds(survey, edits);
  driveOpenInputs(survey, edits);
  partClashes(survey, edits);
}

void proposeRewirings(const Layout &layout, const Suspects &suspects, std::vector<Edit> &edits) {
  constexpr int kWithoutEvidence = 100;
  const WireSurvey survey(layout, suspects);
  for (unsigned part = 0; part < layout.parts.size(); ++part) {
    const logisim::Component &component = survey.circuit.components[part];
    const Suspects::Evidence *known = suspects.find(survey.circuit.name, component);
    if (known && !known->couldMend)
      continue;
    const int cost = known ? 0 : kWithoutEvidence;
    const bool isGate = StringRef(component.name).endswith(" Gate");
    bool hasTriedSpare = false;
    unsigned number = 0;
    for (const PartPort &port : layout.portsOf(part)) {
      // A gate's spare inputs are all alike.
      if (port.role == PortRole::Input && (port.wired || !std::exchange(hasTriedSpare, isGate)))
        rewireInput(survey, port, number, cost, edits);
      ++number;
    }
    if (!isGate)
      exchangePorts(layout, part, cost, edits);
  }
}

} // namespace gatec::grade
