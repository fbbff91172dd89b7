#include "backends/verilog/DefinedNets.h"

#include "backends/verilog/Editor.h"
#include "passes/netlist/Flatten.h"

#include <numeric>

namespace gatec::verilog {
namespace {

/// What a net may be, in any copy of its module.
struct NetFacts {
  bool mayFloat = false;
  bool mayBeError = false;
  /// In some copy, some bit is never 0 or 1.
  bool isOpen = false;
};

/// A probe is a Wire whose parameter, which flattening keeps, is its number from 1 up.
class Probes {
public:
  explicit Probes(Design &design) : design(design) {}

  Value add(Module &module, Value net) {
    return Builder(module).add({.op = Op::Wire,
                                .width = module[net].width,
                                .part = module[net].part,
                                .parameter = ++count,
                                .operands = {net}});
  }

  /// Turns each probe into what `rewrite` makes of its net.
  void finish(const ResolveOptions &options,
              function_ref<Value(Editor &, Value, NetFacts)> rewrite) {
    const std::vector<NetFacts> facts = measure(options);
    for (Module &module : design.modules) {
      Editor edit(module);
      for (Value value = 0, end = module.cells.size(); value < end; ++value)
        if (isProbe(module[value])) {
          edit.part = module[value].part;
          edit.replace(value,
                       rewrite(edit, module[value].operands[0], facts[module[value].parameter]));
        }
    }
  }

private:
  static bool isProbe(const Cell &cell) { return cell.op == Op::Wire && cell.parameter > 0; }

  /// Shows each copy of each probe as an output, and sees which rails it gets.
  std::vector<NetFacts> measure(ResolveOptions options) const {
    Design flat = flatten(design);
    Module &top = flat.top();
    std::vector<uint64_t> probeOf(top.ports.size());
    for (Value value = 0; value < top.cells.size(); ++value)
      if (isProbe(top[value])) {
        probeOf.push_back(std::exchange(top[value].parameter, 0));
        Builder(top).output({}, value);
      }
    options.showUndefined = options.showFloating = true;
    options.keepNamedNets = false;
    flat = resolveValues(std::move(flat), options);

    Editor edit(flat.top());
    std::vector<std::pair<Value, Value>> rails(probeOf.size(), {kNoValue, kNoValue});
    for (const ModulePort &port : llvm::drop_begin(flat.top().ports, probeOf.size()))
      if (!edit.isZero(port.value))
        (port.rail == Rail::Undefined ? rails[port.owner].first : rails[port.owner].second) =
            port.value;
    std::vector<NetFacts> facts(count + 1);
    for (auto [probe, rail] : llvm::zip(probeOf, rails)) {
      const auto [undefined, floating] = rail;
      facts[probe].mayFloat |= floating != kNoValue;
      facts[probe].mayBeError |= undefined != floating;
      facts[probe].isOpen |= undefined != kNoValue && hasConstantOne(flat.top(), undefined);
    }
    return facts;
  }

  static bool hasConstantOne(const Module &module, Value mask) {
    auto isSet = [&](Value piece) { return module.constant(piece).value_or(0) != 0; };
    return isSet(mask) || ((module[mask].op == Op::Concat || module[mask].op == Op::Or) &&
                           llvm::any_of(module[mask].operands, isSet));
  }

  Design &design;
  uint64_t count = 0;
};

void probePorts(Module &module, Probes &probes) {
  std::vector<Value> probed(module.cells.size());
  std::iota(probed.begin(), probed.end(), 0);
  for (Value value = 0; value < probed.size(); ++value)
    if (module[value].op == Op::Input || module[value].op == Op::InstanceOutput)
      probed[value] = probes.add(module, value);
  for (Value value = 0; value < probed.size(); ++value)
    for (Value &operand : module[value].operands)
      operand = probed[operand];
  for (ModulePort &port : module.ports)
    if (port.isOutput())
      port.value = probed[port.value];
}

Value withFacts(Editor &edit, Value net, NetFacts facts) {
  const unsigned width = edit.width(net);
  if (facts.mayFloat)
    return facts.mayBeError ? net : edit.taint(net, edit.floatingBits(net), edit.ones(width));
  return facts.mayBeError ? edit.taint(net, edit.undefinedBits(net), edit.zeros(width))
                          : edit.assumeDefined(net);
}

/// Whether x at this operand only makes the result x, or yields to another driver.
bool passesFloatingOn(Op op, unsigned pin) {
  if (op == Op::TriState || op == Op::Mux)
    return pin > 0;
  return op <= Op::SignExtend || op == Op::Bus || op == Op::Pull || op == Op::Taint ||
         op >= Op::Delay;
}

} // namespace

void markDefinedPorts(Design &design, const ResolveOptions &options) {
  Probes probes(design);
  for (Module &module : design.modules)
    probePorts(module, probes);
  probes.finish(options, withFacts);
}

void ignorePassingFaults(Design &design, const ResolveOptions &options) {
  Probes probes(design);
  for (Module &module : design.modules)
    for (Value value = 0, end = module.cells.size(); value < end; ++value)
      for (unsigned pin = 0; pin < module[value].operands.size(); ++pin)
        if (!passesFloatingOn(module[value].op, pin)) {
          const Value probe = probes.add(module, module[value].operands[pin]);
          module[value].operands[pin] = probe;
        }
  probes.finish(options, [](Editor &edit, Value net, NetFacts facts) {
    return facts.isOpen ? net : edit.assumeDefined(net);
  });
}

} // namespace gatec::verilog
