#pragma once

#include "frontend/logisim/Layout.h"
#include "frontend/logisim/Settings.h"
#include "ir/Builder.h"

namespace gatec::logisim {

/// What a part's one function is written against. The function runs twice: first to measure the
/// part, when nothing is wired and its cells are thrown away, then to lower it. It must name the
/// same ports in the same order both times. Offsets count from the part's location, as it faces.
class PartBuilder : public Settings {
public:
  PartBuilder(Sheet sheet, const Component &component, Builder &builder)
      : Settings(sheet, component), builder(builder) {}
  virtual ~PartBuilder() = default;

  Builder &ops() const { return builder; }
  /// Lets a part skip costly work that moves no port.
  virtual bool isMeasuring() const = 0;
  /// The part's outline as it faces.
  virtual void setBounds(Bounds /*offsets*/, Facing /*facing*/) {}
  void body(Bounds offsets) { setBounds(offsets, Facing::East); }
  /// The outline is given facing east, and turned.
  void body(Bounds offsets, Facing facing) { setBounds(turn(offsets, facing), facing); }

  /// Absent if nothing touches the port.
  std::optional<Value> wiredInput(Point at, unsigned width, PortName name) {
    return read(addPort(at, width, name, PortRole::Input));
  }
  /// Floating if nothing touches the port.
  Value input(Point at, unsigned width, PortName name);
  /// The same, for parts that read such a port as 0 or as E in the new simulator.
  Value inputElseZero(Point at, unsigned width, PortName name);
  Value inputElseError(Point at, unsigned width, PortName name);
  /// A control that is 1 only when the port is 1. Never x or E.
  Value activeIfOne(Point at, PortName name);
  /// A control that is 1 unless the port is 0. Never x or E.
  Value activeUnlessZero(Point at, PortName name);
  /// Drives a port, `delay` time units late.
  void output(Point at, Value value, PortName name, unsigned delay) {
    drive(addPort(at, builder.width(value), name, PortRole::Output), value, delay);
  }

  /// The three steps behind the calls above. Returns the port's number.
  virtual unsigned addPort(Point at, unsigned width, PortName name, PortRole role) = 0;
  virtual std::optional<Value> read(unsigned port) = 0;
  virtual void drive(unsigned port, Value value, unsigned delay) = 0;
  virtual bool isWired(unsigned port) const = 0;

  /// Joins two bits of ports into one net.
  virtual void join(unsigned /*port*/, unsigned /*bit*/, unsigned /*other*/, unsigned /*itsBit*/) {}
  /// Gives each floating bit at a port the one-bit value `to`.
  virtual void pull(unsigned /*port*/, Word /*to*/) {}

  /// The input that toggles on each tick.
  virtual Value tick() { return builder.zeros(1); }
  /// A port of the module, through which the part meets the world outside. `port` need give only
  /// its kind, width and rest value; `suffix` tells apart several ports of one part.
  virtual Value fromOutside(const Port &port, StringRef /*suffix*/ = {}) {
    return builder.zeros(port.width);
  }
  virtual void toOutside(StringRef /*kind*/, Value /*value*/, StringRef /*suffix*/ = {}) {}
  /// Makes the part's ports to the outside reach the top from any depth. Otherwise, inside a
  /// subcircuit, its inputs rest and its outputs are dropped.
  virtual void reachTop() {}
  /// Whether the part is on the circuit that is being compiled, and not inside a subcircuit.
  virtual bool isOnTop() const { return false; }

  /// Gives a cell the part's label as its name.
  Value labelled(Value value) const;

private:
  Builder &builder;
};

} // namespace gatec::logisim
