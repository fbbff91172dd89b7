#pragma once

// Where everything on one sheet is, and what touches what.

#include "frontend/logisim/Geometry.h"
#include "frontend/logisim/Libraries.h"

namespace gatec::logisim {

enum class PortRole : uint8_t {
  Input,   ///< The part reads it, as an output pin does.
  Output,  ///< The part drives it, as an input pin does.
  Both,    ///< A RAM's shared data bus.
  Passive, ///< Of a tunnel, splitter, pull resistor or probe.
};

/// "carry in", or "input" and 2. A subcircuit's ports have its pins' labels, which may be empty.
struct PortName {
  PortName(const char *text, int number = -1) : text(text), number(number) {}
  PortName(StringRef text) : text(text) {}
  std::string str() const { return number < 0 ? text.str() : formatv("{0} {1}", text, number); }

  StringRef text;
  int number = -1;
};

struct PartPort {
  PortName name;
  /// On the sheet.
  Point point;
  /// 0 if it takes any width.
  unsigned width = 0;
  PortRole role = PortRole::Input;
  /// Whether a wire or another part touches it.
  bool wired = false;
  /// Indexes into `Layout::parts` and `Layout::bundles`.
  unsigned part = 0;
  unsigned bundle = 0;
};

struct PlacedPart {
  /// Both members are null for a part that is refused.
  Definition definition;
  /// On the sheet, without the label.
  Bounds bounds;
  Facing facing = Facing::East;
  unsigned firstPort = 0;
  unsigned portCount = 0;
  /// A tunnel that joins nothing, as evolution erases its label on opening the file. It does so
  /// where a part that is saved later has that word as its name, in any letter case.
  bool losesLabel = false;
};

/// The points that wires and tunnels join. Every port is on one, even if alone.
struct Bundle {
  /// 0 if no port gives it one. Where ports disagree, that of the first.
  unsigned width = 0;
  bool mismatched = false;
  unsigned firstBit = 0;
  /// Whether it is no more than inputs, probes and nameless tunnels that touch one another.
  bool isBare = true;
};

/// It points into the project and the libraries, which must outlive it.
struct Layout {
  Sheet sheet;
  /// One for each of `Circuit::components`, in order.
  std::vector<PlacedPart> parts;
  /// A splitter's first port is its combined end. A subcircuit's are in the order of its pins.
  std::vector<PartPort> ports;
  std::vector<Bundle> bundles;
  /// The bundle of each of `Circuit::wires`.
  std::vector<unsigned> wireBundles;
  /// Splitters join single bits of bundles into nets, which are numbered from 0.
  std::vector<unsigned> bitNets;
  unsigned netCount = 0;
  /// Why the sheet cannot be compiled: unknown parts, bad attributes and width mismatches.
  std::vector<Diagnostic> errors;

  ArrayRef<PartPort> portsOf(unsigned part) const {
    return ArrayRef<PartPort>(ports).slice(parts[part].firstPort, parts[part].portCount);
  }
  /// The net of each bit, lowest first.
  ArrayRef<unsigned> netsOf(unsigned bundle) const {
    return ArrayRef<unsigned>(bitNets).slice(bundles[bundle].firstBit, bundles[bundle].width);
  }
  /// Whether the part is the built-in one of that name, and not a subcircuit that shares it.
  bool is(unsigned part, StringRef name) const {
    return parts[part].definition.type && name == parts[part].definition.type->name;
  }
  /// `the Adder "low" at (380,200)`
  std::string describe(unsigned part) const;
  /// `"carry in" of the Adder at (380,200)`
  std::string describe(const PartPort &port) const;
};

/// Never throws for a fault on the sheet, but lists it in `errors`. Subcircuits are not entered.
Layout layOut(Sheet sheet, Libraries &libraries);

/// The ports of one component, were it placed on `sheet`. For programs that draw.
std::vector<PartPort> portsOf(const Component &component, Sheet sheet, Libraries &libraries);

} // namespace gatec::logisim
