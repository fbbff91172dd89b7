#include "frontend/logisim/Layout.h"

#include "frontend/logisim/Appearance.h"
#include "frontend/logisim/PartBuilder.h"
#include "frontend/logisim/Wiring.h"

#include <llvm/ADT/IntEqClasses.h>

namespace gatec::logisim {
namespace {

/// Two bits that a splitter joins, each given as a port of the sheet and a bit of that port.
struct BitJoin {
  std::pair<unsigned, unsigned> bits[2];
};

/// Runs a part's function to learn its ports and its outline.
class PartMeasurer : public PartBuilder {
public:
  PartMeasurer(Layout &layout, const Component &component, Builder &scratch,
               std::vector<BitJoin> &joins)
      : PartBuilder(layout.sheet, component, scratch), layout(layout), joins(joins) {}

  bool isMeasuring() const override { return true; }

  void setBounds(Bounds offsets, Facing facing) override {
    layout.parts.back().bounds = offsets + component.location;
    layout.parts.back().facing = facing;
  }

  unsigned addPort(Point at, unsigned width, PortName name, PortRole role) override {
    ++layout.parts.back().portCount;
    const unsigned part = layout.parts.size() - 1;
    layout.ports.push_back({name, component.location + at, width, role, false, part});
    return layout.ports.size() - 1;
  }

  std::optional<Value> read(unsigned /*port*/) override { return std::nullopt; }
  void drive(unsigned /*port*/, Value /*value*/, unsigned /*delay*/) override {}
  bool isWired(unsigned /*port*/) const override { return false; }

  void join(unsigned port, unsigned bit, unsigned other, unsigned itsBit) override {
    joins.push_back({{{port, bit}, {other, itsBit}}});
  }

private:
  Layout &layout;
  std::vector<BitJoin> &joins;
};

void measureSubcircuit(PartBuilder &part, const Circuit &circuit, const Appearance &appearance) {
  const Facing facing = part.facing(appearance.facing);
  part.setBounds(turn(appearance.bounds, facing, appearance.facing), facing);
  for (const Appearance::Pin &pin : appearance.pins)
    if (pin.offset)
      part.addPort(turn(*pin.offset, facing, appearance.facing), pin.width,
                   circuit.components[pin.component].label(),
                   pin.isOutput ? PortRole::Output : PortRole::Input);
}

class LayoutBuilder {
public:
  LayoutBuilder(Sheet sheet, Libraries &libraries) : layout{sheet}, libraries(libraries) {}

  Layout layout;

  void place(const Component &component) {
    const unsigned firstPort = layout.ports.size();
    layout.parts.push_back({.bounds = Bounds{} + component.location, .firstPort = firstPort});
    scratch.cells.clear();
    scratch.memories.clear();
    Builder builder(scratch);
    PartMeasurer part(layout, component, builder, joins);
    const Definition definition = libraries.define(layout.sheet, component);
    if (definition.type)
      definition.type->lower(part);
    else
      measureSubcircuit(part, *definition.subcircuit.circuit,
                        libraries.appearance(definition.subcircuit));
    layout.parts.back().definition = definition;
  }

  void build() {
    layout.parts.reserve(layout.sheet.circuit->components.size());
    for (const Component &component : layout.sheet.circuit->components) {
      try {
        place(component);
      } catch (Error &error) {
        layout.errors.push_back(std::move(error.diagnostic));
      }
    }
    connectWires(layout);
    assignWidths();
    findNets();
  }

private:
  void assignWidths() {
    std::vector<const PartPort *> deciders(layout.bundles.size());
    for (const PartPort &port : layout.ports) {
      Bundle &bundle = layout.bundles[port.bundle];
      if (!bundle.width) {
        bundle.width = port.width;
        deciders[port.bundle] = &port;
      } else if (port.width && port.width != bundle.width && !bundle.mismatched) {
        bundle.mismatched = true;
        reportMismatch(deciders[port.bundle], &port);
      }
    }
  }

  void reportMismatch(const PartPort *source, const PartPort *sink) {
    if (sink->role == PortRole::Output || source->role == PortRole::Input)
      std::swap(source, sink);
    auto note = [&](const PartPort *port) -> Note {
      return {formatv("{0} is {1} bit{2} wide", layout.describe(*port), port->width,
                      port->width == 1 ? "" : "s")};
    };
    layout.errors.push_back(
        {"width-mismatch",
         layout.sheet.place(sink->point),
         formatv("a wire of width {0} meets a port of width {1}", source->width, sink->width),
         {note(source), note(sink)}});
  }

  void findNets() {
    unsigned bits = 0;
    for (Bundle &bundle : layout.bundles) {
      bundle.firstBit = bits;
      bits += bundle.width;
    }
    auto bundleAt = [&](auto bit) -> const Bundle & {
      return layout.bundles[layout.ports[bit.first].bundle];
    };
    llvm::IntEqClasses nets(bits);
    for (const BitJoin &join : joins) {
      const auto [a, b] = join.bits;
      if (!bundleAt(a).mismatched && !bundleAt(b).mismatched)
        nets.join(bundleAt(a).firstBit + a.second, bundleAt(b).firstBit + b.second);
    }
    nets.compress();
    layout.netCount = nets.getNumClasses();
    for (unsigned bit = 0; bit < bits; ++bit)
      layout.bitNets.push_back(nets[bit]);
  }

  Libraries &libraries;
  Module scratch;
  std::vector<BitJoin> joins;
};

} // namespace

std::string Layout::describe(unsigned part) const {
  const Component &component = sheet.circuit->components[part];
  return Part{component.name, component.label().str(), sheet.place(component.location)}.describe();
}

std::string Layout::describe(const PartPort &port) const {
  const std::string name = port.name.str();
  return name.empty() ? describe(port.part) : formatv("\"{0}\" of {1}", name, describe(port.part));
}

Layout layOut(Sheet sheet, Libraries &libraries) {
  LayoutBuilder builder(sheet, libraries);
  builder.build();
  return std::move(builder.layout);
}

std::vector<PartPort> portsOf(const Component &component, Sheet sheet, Libraries &libraries) {
  LayoutBuilder builder(sheet, libraries);
  builder.place(component);
  return std::move(builder.layout.ports);
}

} // namespace gatec::logisim
