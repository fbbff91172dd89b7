#include "frontend/logisim/Lower.h"

#include "frontend/UniqueNames.h"
#include "frontend/logisim/Appearance.h"
#include "frontend/logisim/NetValues.h"
#include "frontend/logisim/PartBuilder.h"
#include "ir/Limits.h"

#include <llvm/ADT/StringExtras.h>

#include <numeric>

namespace gatec::logisim {
namespace {

/// A module in the making, and what all of its parts share.
struct SheetModule {
  SheetModule(const Layout &layout, bool isTop) : layout(layout), isTop(isTop) {}

  const Layout &layout;
  const bool isTop;
  bool showsBundles = false;
  Module module;
  Builder builder{module};
  NetValues nets{layout, builder};
  /// Stands for the clock input, which is made last.
  Value clock = kNoValue;

  Value tick() {
    if (clock == kNoValue)
      clock = builder.wire(1);
    return clock;
  }

  void finish() {
    std::vector<Value> shown;
    for (unsigned bundle = 0; showsBundles && bundle < layout.bundles.size(); ++bundle)
      if (layout.bundles[bundle].width)
        shown.push_back(nets.read(bundle));
    nets.finish();
    builder.part = 0;
    if (clock != kNoValue)
      builder.connect(clock, builder.input({.kind = kClockKind, .place = layout.sheet.place()}));
    for (const Value bundle : shown)
      builder.output({.kind = "wire"}, bundle);
    namePorts();
  }

  /// Until now a port's name has been its label, which may be empty or repeated.
  void namePorts() {
    std::vector<std::string> labels;
    std::vector<std::string> fallbacks;
    for (const ModulePort &port : module.ports) {
      labels.push_back(port.name);
      fallbacks.push_back(port.isClock()   ? "clk"
                          : !port.isPin()  ? port.kind
                          : port.isInput() ? "in"
                                           : "out");
    }
    std::vector<std::string> names = uniqueNames(labels, fallbacks);
    for (auto [port, name] : llvm::zip(module.ports, names))
      port.name = std::move(name);
  }
};

/// Runs a part's function on a sheet whose wiring is known.
class PartLowerer : public PartBuilder {
public:
  PartLowerer(SheetModule &owner, unsigned index)
      : PartBuilder(owner.layout.sheet, owner.layout.sheet.circuit->components[index],
                    owner.builder),
        owner(owner), ports(owner.layout.portsOf(index)), reachesOut(owner.isTop) {}

  bool isMeasuring() const override { return false; }
  bool isOnTop() const override { return owner.isTop; }
  void reachTop() override { reachesOut = true; }
  Value tick() override { return owner.tick(); }

  unsigned addPort(Point /*at*/, unsigned /*width*/, PortName /*name*/,
                   PortRole /*role*/) override {
    return nextPort++;
  }

  bool isWired(unsigned port) const override { return ports[port].wired; }

  std::optional<Value> read(unsigned port) override {
    const unsigned bundle = ports[port].bundle;
    if (!isWired(port) || !owner.layout.bundles[bundle].width)
      return std::nullopt;
    return owner.nets.read(bundle);
  }

  void drive(unsigned port, Value value, unsigned delay) override {
    if (isWired(port) || owner.showsBundles)
      owner.nets.drive(ports[port].bundle, ops().delay(value, std::max(delay, 1U)));
  }

  void pull(unsigned port, Word to) override { owner.nets.pull(ports[port].bundle, to); }

  Value fromOutside(const Port &port, StringRef suffix) override {
    return reachesOut ? ops().input(identify(port, suffix)) : ops().constant(port.rest, port.width);
  }

  void toOutside(StringRef kind, Value value, StringRef suffix) override {
    if (reachesOut)
      ops().output(identify({.kind = kind.str()}, suffix), value);
  }

  /// The child's first ports are its pins. Any others are passed on upwards.
  void instantiate(const Module &child, unsigned childIndex, const Appearance &appearance) {
    const Value instance = ops().instance(childIndex, {}, component.label().trim());
    for (unsigned number = 0; number < child.ports.size(); ++number) {
      const Port &port = child.ports[number];
      if (port.isInput()) {
        const Value value = port.isPin()     ? readPin(appearance.pins[number])
                            : port.isClock() ? tick()
                                             : ops().input(port);
        ops().module[instance].operands.push_back(value);
      } else if (!port.isPin()) {
        ops().output(port, ops().instanceOutput(instance, number, port.width));
      } else if (appearance.pins[number].offset) {
        drive(nextPort++, ops().instanceOutput(instance, number, port.width), 1);
      }
    }
    // Ports that are passed up can double at each level.
    if (ops().module.ports.size() > kMaxPorts)
      fail("too-large", place(), formatv("the circuit has over {0} ports", kMaxPorts));
  }

private:
  Value readPin(const Appearance::Pin &pin) {
    if (!pin.offset)
      return ops().floating(pin.width);
    const unsigned bundle = ports[nextPort++].bundle;
    if (!owner.layout.bundles[bundle].isBare)
      return owner.nets.read(bundle);
    return pin.isZeroWhenUnwired ? ops().zeros(pin.width) : ops().floating(pin.width);
  }

  Port identify(Port port, StringRef suffix) const {
    port.name = component.label().trim();
    if (!suffix.empty())
      port.name = (port.name.empty() ? port.kind : port.name) + "_" + suffix.str();
    port.place = place();
    return port;
  }

  SheetModule &owner;
  ArrayRef<PartPort> ports;
  unsigned nextPort = 0;
  bool reachesOut;
};

class DesignLowerer {
public:
  DesignLowerer(Libraries &libraries, bool showBundles)
      : libraries(libraries), showBundles(showBundles) {}

  Design run(Sheet top) {
    design.parts.front().place.file = top.project->path;
    // Before evolution 3.9, Logisim saved the limit and then ignored it.
    unsigned limit = 0;
    if (!top.project->options.get("simlimit").getAsInteger(10, limit))
      design.stepLimit =
          std::clamp(limit, top.project->version.evolutionSince(3, 9) ? 1U : 1000U, kMaxStepLimit);
    lowerCircuit(top);
    nameModules();
    return std::move(design);
  }

private:
  void lowerCircuit(Sheet sheet) {
    const Layout layout = layOut(sheet, libraries);
    if (!layout.errors.empty())
      throw Error(layout.errors.front());
    const bool isTop = open.empty();
    open.push_back(sheet.circuit);
    for (auto [part, component] : llvm::zip(layout.parts, sheet.circuit->components))
      if (!part.definition.type && !moduleOf.count(part.definition.subcircuit.circuit))
        enter(part.definition.subcircuit, sheet.place(component.location));
    open.pop_back();
    Module module = lowerParts(layout, isTop);
    moduleOf[sheet.circuit] = design.modules.size();
    design.modules.push_back(std::move(module));
  }

  void enter(Sheet child, const Place &place) {
    if (auto first = llvm::find(open, child.circuit); first != open.end()) {
      std::vector<StringRef> chain;
      for (const Circuit *circuit : llvm::make_range(first, open.end()))
        chain.push_back(circuit->name);
      chain.push_back(child.circuit->name);
      fail("recursive-circuit", place, formatv("\"{0}\" contains itself", child.circuit->name),
           {{llvm::join(chain, " contains ")}});
    }
    if (open.size() >= kMaxNesting)
      fail("too-deep", place, formatv("circuits are nested over {0} deep", kMaxNesting));
    lowerCircuit(child);
  }

  Module lowerParts(const Layout &layout, bool isTop) {
    SheetModule sheet(layout, isTop);
    sheet.showsBundles = isTop && showBundles;
    sheet.module.name = layout.sheet.circuit->name;
    sheet.module.cells.reserve(4 * layout.parts.size());
    for (const Component &component : layout.sheet.circuit->components) {
      const bool isText = layout.is(sheet.module.parts.size(), "Text");
      sheet.module.parts.push_back(
          design.addPart({component.name, component.attributes.get(isText ? "text" : "label").str(),
                          layout.sheet.place(component.location)}));
    }
    for (const unsigned index : portOrder(layout)) {
      sheet.builder.part = sheet.module.parts[index];
      PartLowerer part(sheet, index);
      const auto &[type, child] = layout.parts[index].definition;
      if (type) {
        type->lower(part);
      } else {
        const unsigned module = moduleOf.at(child.circuit);
        part.instantiate(design.modules[module], module, libraries.appearance(child));
      }
    }
    sheet.finish();
    return std::move(sheet.module);
  }

  /// Parts make ports as they are lowered: pins first, then the rest, each from the top down.
  static std::vector<unsigned> portOrder(const Layout &layout) {
    ArrayRef<Component> components = layout.sheet.circuit->components;
    std::vector<unsigned> order(components.size());
    std::iota(order.begin(), order.end(), 0);
    llvm::stable_sort(
        order, [&](unsigned a, unsigned b) { return comesBefore(components[a], components[b]); });
    std::stable_partition(order.begin(), order.end(),
                          [&](unsigned part) { return layout.is(part, "Pin"); });
    return order;
  }

  /// Circuits of different files may share a name. The top keeps its own.
  void nameModules() {
    std::vector<std::string> labels;
    for (const Module &module : llvm::reverse(design.modules))
      labels.push_back(module.name);
    std::vector<std::string> names =
        uniqueNames(labels, std::vector<std::string>(labels.size(), "circuit"));
    for (auto [module, name] : llvm::zip(llvm::reverse(design.modules), names))
      module.name = std::move(name);
  }

  Libraries &libraries;
  const bool showBundles;
  Design design;
  std::map<const Circuit *, unsigned> moduleOf;
  /// The circuits that contain the one being lowered, outermost first.
  std::vector<const Circuit *> open;
};

} // namespace

Design lower(Sheet top, Libraries &libraries, bool showBundles) {
  return DesignLowerer(libraries, showBundles).run(top);
}

} // namespace gatec::logisim
