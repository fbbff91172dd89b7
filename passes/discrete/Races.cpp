// Inputs are taken to change one port at a time. Each such *event* is followed through gates and
// cells, to find where two of its effects meet with nothing but delays to say which comes first.

#include "passes/discrete/Races.h"

#include "passes/discrete/Influence.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::discrete {
namespace {

/// A bit for each edge of each input port. Past 32 ports they share bits, which only adds risks.
using Events = uint64_t;

/// Chains of cells that clock each other are followed this far.
constexpr unsigned kMostSweeps = 64;
constexpr size_t kMostNamesShown = 4;

/// When a signal can rise.
struct Rises {
  /// Through gates alone, and through a storage cell, which is slower.
  Events early = 0;
  Events late = 0;

  Events any() const { return early | late; }
  Rises operator|(Rises other) const { return {early | other.early, late | other.late}; }
  bool operator==(const Rises &) const = default;
};

/// The clock of all the flip-flops that a node reads.
struct Domain {
  std::optional<Signal> clock;
  bool isMixed = false;

  Domain operator|(Domain other) const {
    const bool differ = clock && other.clock && clock != other.clock;
    return {clock ? clock : other.clock, isMixed || other.isMixed || differ};
  }
  bool operator==(const Domain &) const = default;
};

class EventTracer {
public:
  explicit EventTracer(const LogicGraph &graph)
      : graph(graph), rising(2 * graph.size()), domains(graph.size()), glitchy(graph.size()),
        derived(graph.size()) {
    for (unsigned index = 0; const LogicPort &port : graph.ports) {
      if (!port.isInput())
        continue;
      const Events up = Events{1} << (2 * index++ % 64), down = up << 1;
      for (const Signal bit : port.bits) {
        rising[bit.code].early = port.width == 1 ? up : up | down;
        rising[(~bit).code].early = port.width == 1 ? down : up | down;
      }
    }
    for (unsigned sweep = 0; sweep < kMostSweeps && std::exchange(hasChanged, false); ++sweep) {
      for (uint32_t node = 0; node < graph.size(); ++node)
        if (graph.isAnd(node))
          traceGate(node);
      for (const StateBit &bit : graph.state)
        bit.kind == StateBit::Kind::Feedback ? traceWire(bit) : traceCell(bit);
    }
  }

  bool canGlitch(Signal signal) const { return glitchy[signal.node()]; }

  /// Whether the event that makes a cell store can also change what it stores.
  bool racesWithData(const StateBit &bit) const {
    const Rises data = rising[bit.data.code] | rising[(~bit.data).code];
    if (bit.kind == StateBit::Kind::Latch)
      return data.any() & rising[(~bit.enable).code].any();
    const Domain domain = domains[bit.data.node()];
    const bool isSkewed = derived[bit.clock.node()] &&
                          (domain.isMixed || (domain.clock && domain.clock != bit.clock));
    return (isSkewed ? data.any() : data.early) & rising[bit.clock.code].any();
  }

private:
  template <typename Field, typename Value>
  void update(Field &&field, Value value) {
    hasChanged |= field != value;
    field = value;
  }

  /// An AND can glitch where one operand rises as the other falls, unless the fall is sure to lead.
  bool canCross(Signal riser, Signal faller) const {
    const Rises up = rising[riser.code], down = rising[(~faller).code];
    return (up.early & down.any()) | (up.late & down.late);
  }

  void traceGate(uint32_t node) {
    const Signal self = Signal::ofNode(node), left = graph.left(node), right = graph.right(node);
    rising[self.code] = rising[left.code] | rising[right.code];
    rising[(~self).code] = rising[(~left).code] | rising[(~right).code];
    domains[node] = domains[left.node()] | domains[right.node()];
    glitchy[node] =
        canGlitch(left) || canGlitch(right) || canCross(left, right) || canCross(right, left);
    derived[node] = true;
  }

  void traceWire(const StateBit &wire) {
    const uint32_t node = wire.output.node();
    update(rising[wire.output.code], rising[wire.data.code]);
    update(rising[(~wire.output).code], rising[(~wire.data).code]);
    update(domains[node], domains[wire.data.node()]);
    update(glitchy[node], canGlitch(wire.data));
    update(derived[node], bool(derived[wire.data.node()]));
  }

  void traceCell(const StateBit &cell) {
    const bool isLatch = cell.kind == StateBit::Kind::Latch;
    Rises causes = rising[(isLatch ? cell.enable : cell.clock).code];
    if (isLatch)
      causes = causes | rising[cell.data.code] | rising[(~cell.data).code];
    update(rising[cell.output.code], Rises{0, (causes | rising[cell.load.code]).any()});
    update(rising[(~cell.output).code], Rises{0, (causes | rising[cell.clear.code]).any()});
    const uint32_t node = cell.output.node();
    update(domains[node], Domain{cell.clock, isLatch});
    update(glitchy[node], isLatch && canGlitch(cell.data));
    update(derived[node], true);
  }

  const LogicGraph &graph;
  /// By Signal::code.
  std::vector<Rises> rising;
  // By node.
  std::vector<Domain> domains;
  std::vector<bool> glitchy;
  /// Whether it is more than an input.
  std::vector<bool> derived;
  bool hasChanged = true;
};

/// "3 (count[0], count[1], ...)"
std::string listBits(const LogicGraph &graph, function_ref<bool(const StateBit &)> isMeant) {
  size_t count = 0;
  std::vector<std::string> names;
  for (const StateBit &bit : graph.state) {
    if (!isMeant(bit))
      continue;
    ++count;
    if (!bit.name.empty() && names.size() < kMostNamesShown)
      names.push_back(bit.name);
  }
  if (count == 0 || names.empty())
    return count ? std::to_string(count) : "";
  return formatv("{0} ({1}{2})", count, llvm::join(names, ", "),
                 names.size() < count ? ", ..." : "");
}

/// The inputs that reach the clock of a flip-flop through gates alone.
std::vector<const LogicPort *> clockInputs(const LogicGraph &graph) {
  const std::vector<bool> reached = findNodesBeforeClocks(graph);
  std::vector<const LogicPort *> ports;
  for (const LogicPort &port : graph.ports)
    if (port.isInput() && llvm::any_of(port.bits, [&](Signal bit) { return reached[bit.node()]; }))
      ports.push_back(&port);
  return ports;
}

void describeClockInputs(const LogicGraph &graph, std::vector<std::string> &notes) {
  std::vector<std::string> pins, buttons;
  for (const LogicPort *port : clockInputs(graph))
    (port->kind == "button" ? buttons : pins).push_back(port->name);
  if (!pins.empty())
    notes.push_back("These inputs clock flip-flops, and need clean edges of under 100 ns: " +
                    llvm::join(pins, ", ") +
                    ". Drive them from an oscillator or a 74HC14, never straight from a switch.");
  if (!buttons.empty())
    notes.push_back("These buttons clock flip-flops, and will not work as they are: " +
                    llvm::join(buttons, ", ") +
                    ". A contact bounces, and its edges are too slow. Between each button and its "
                    "net, add 100k in series, 100nF to ground and two gates of a 74HC14.");
}

} // namespace

std::vector<std::string> describeRaces(const LogicGraph &graph) {
  std::vector<std::string> notes;
  if (graph.state.empty())
    return notes;
  auto note = [&](StringRef subject, StringRef advice,
                  function_ref<bool(const StateBit &)> isMeant) {
    if (const std::string bits = listBits(graph, isMeant); !bits.empty())
      notes.push_back(formatv("{0}: {1}. {2}", subject, bits, advice));
  };
  const EventTracer tracer(graph);
  auto isCell = [](const StateBit &bit) { return bit.kind != StateBit::Kind::Feedback; };
  note("Stored bits whose clock or enable can glitch",
       "The board may store where the simulation does not. Use the plain clock and the enable "
       "input.",
       [&](const StateBit &bit) {
         return isCell(bit) && (tracer.canGlitch(bit.clock) || tracer.canGlitch(bit.enable));
       });
  note("Stored bits whose clear or set can glitch",
       "The board may lose them. Take that signal straight from an input or a flip-flop.",
       [&](const StateBit &bit) {
         return isCell(bit) && (tracer.canGlitch(bit.clear) || tracer.canGlitch(bit.load));
       });
  note("Stored bits whose data can change just as they store it",
       "The board may keep the old value or the new. Clock all flip-flops straight from one input.",
       [&](const StateBit &bit) { return isCell(bit) && tracer.racesWithData(bit); });
  if (hasLoopOfGates(graph))
    notes.push_back("The design has loops of gates. They wake up in any state, even with "
                    "--add-reset, and real delays decide any race within them.");
  describeClockInputs(graph, notes);
  return notes;
}

} // namespace gatec::discrete
