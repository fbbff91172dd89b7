// Logisim repairs wires as it loads them. Those that touch or overlap on one line become one, and
// a wire is then split wherever a port or the end of another wire lies on it.

#include "frontend/logisim/Wiring.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/StringSet.h>

namespace gatec::logisim {
namespace {

/// A straight stretch of wire. Points are written (line, position along it).
struct Run {
  Point start;
  int end = 0;
  /// A wire that is part of it.
  unsigned wire = 0;
};

/// A port, or the end of a wire.
struct Terminal {
  enum Kind : uint8_t { Port, HorizontalEnd, VerticalEnd };
  Point point;
  Kind kind = Port;
  unsigned port = 0;
};

Point transposed(Point point) { return {point.y, point.x}; }

/// Sets are numbered with the wires first, then the ports.
class WireJoiner {
public:
  explicit WireJoiner(Layout &layout)
      : layout(layout), wires(layout.sheet.circuit->wires),
        sets(wires.size() + layout.ports.size()) {}

  void run() {
    collect();
    mergeRuns(horizontal);
    mergeRuns(vertical);
    llvm::sort(terminals, [](const Terminal &a, const Terminal &b) { return a.point < b.point; });
    for (ArrayRef<Terminal> rest = terminals; !rest.empty();) {
      const Point point = rest.front().point;
      const auto here = rest.take_while([&](const Terminal &each) { return each.point == point; });
      joinAt(point, here);
      rest = rest.drop_front(here.size());
    }
    joinTunnels();
    numberBundles();
  }

private:
  void collect() {
    terminals.reserve(2 * wires.size() + layout.ports.size());
    for (unsigned index = 0; index < wires.size(); ++index) {
      const auto [from, to] = std::minmax(wires[index].from, wires[index].to);
      if (from == to)
        continue;
      const bool isUpright = from.x == to.x;
      if (isUpright)
        vertical.push_back({from, to.y, index});
      else
        horizontal.push_back({transposed(from), to.x, index});
      for (const Point end : {from, to})
        terminals.push_back({end, isUpright ? Terminal::VerticalEnd : Terminal::HorizontalEnd});
    }
    for (unsigned index = 0; index < layout.ports.size(); ++index)
      terminals.push_back({layout.ports[index].point, Terminal::Port, index});
  }

  void mergeRuns(std::vector<Run> &runs) {
    llvm::sort(runs, [](const Run &a, const Run &b) { return a.start < b.start; });
    std::vector<Run> merged;
    for (const Run &run : runs) {
      if (merged.empty() || merged.back().start.x != run.start.x || merged.back().end < run.start.y)
        merged.push_back(run);
      merged.back().end = std::max(merged.back().end, run.end);
      sets.join(merged.back().wire, run.wire);
    }
    runs = std::move(merged);
  }

  static const Run *runThrough(ArrayRef<Run> runs, Point point) {
    const Run *after =
        llvm::partition_point(runs, [&](const Run &run) { return run.start <= point; });
    if (after == runs.begin())
      return nullptr;
    const Run *run = std::prev(after);
    return run->start.x == point.x && point.y <= run->end ? run : nullptr;
  }

  void joinAt(Point point, ArrayRef<Terminal> here) {
    SmallVector<unsigned, 4> members;
    bool has[3] = {false, false, false};
    bool endsRun = false;
    auto addRun = [&](ArrayRef<Run> runs, Point at) {
      if (const Run *run = runThrough(runs, at)) {
        members.push_back(run->wire);
        endsRun |= at == run->start || at.y == run->end;
      }
    };
    addRun(horizontal, transposed(point));
    addRun(vertical, point);
    bool wired = !members.empty();
    for (const Terminal &terminal : here) {
      has[terminal.kind] = true;
      if (terminal.kind != Terminal::Port)
        continue;
      members.push_back(wires.size() + terminal.port);
      wired = wired || layout.ports[terminal.port].part != layout.ports[here.front().port].part;
    }
    // Otherwise two runs only cross here, one of them at a seam that the repair removes.
    if (!has[Terminal::Port] && !endsRun &&
        !(has[Terminal::HorizontalEnd] && has[Terminal::VerticalEnd]))
      return;
    for (const unsigned member : members) {
      sets.join(members.front(), member);
      if (member >= wires.size())
        layout.ports[member - wires.size()].wired = wired;
    }
  }

  void findErasedLabels() {
    const std::vector<Component> &components = layout.sheet.circuit->components;
    llvm::StringSet<> laterNames;
    for (size_t part = components.size(); part-- > 0;) {
      laterNames.insert(StringRef(components[part].name).lower());
      layout.parts[part].losesLabel =
          layout.is(part, "Tunnel") && laterNames.contains(components[part].label().lower());
    }
  }

  StringRef tunnelLabel(unsigned part) const {
    return layout.parts[part].losesLabel ? ""
                                         : layout.sheet.circuit->components[part].label().trim();
  }

  void joinTunnels() {
    if (layout.sheet.project->version.evolutionSince(2, 13, 18))
      findErasedLabels();
    llvm::StringMap<unsigned> tunnels;
    for (unsigned part = 0; part < layout.parts.size(); ++part) {
      if (!layout.is(part, "Tunnel"))
        continue;
      const StringRef label = tunnelLabel(part);
      const unsigned member = wires.size() + layout.parts[part].firstPort;
      if (!label.empty())
        sets.join(tunnels.try_emplace(label, member).first->second, member);
    }
  }

  void numberBundles() {
    sets.compress();
    layout.bundles.resize(sets.getNumClasses());
    for (unsigned index = 0; index < wires.size(); ++index)
      layout.wireBundles.push_back(sets[index]);
    for (unsigned index = 0; index < layout.ports.size(); ++index)
      layout.ports[index].bundle = sets[wires.size() + index];
    for (const unsigned bundle : layout.wireBundles)
      layout.bundles[bundle].isBare = false;
    for (const PartPort &port : layout.ports)
      layout.bundles[port.bundle].isBare &=
          port.role == PortRole::Input || layout.is(port.part, "Probe") ||
          (layout.is(port.part, "Tunnel") && tunnelLabel(port.part).empty());
  }

  Layout &layout;
  ArrayRef<Wire> wires;
  llvm::IntEqClasses sets;
  std::vector<Run> horizontal;
  std::vector<Run> vertical;
  std::vector<Terminal> terminals;
};

} // namespace

void connectWires(Layout &layout) { WireJoiner(layout).run(); }

} // namespace gatec::logisim
