#pragma once

#include "driver/Load.h"
#include "ir/Diagnostic.h"

namespace gatec::test {

/// A Logisim file, drawn a part at a time and read from memory. Its last circuit is the main one.
class Sketch : private FileSource {
public:
  explicit Sketch(StringRef release = "2.7.1", StringRef firstCircuit = "main");

  /// Starts another circuit.
  Sketch &circuit(StringRef name);
  /// A built-in part, with settings such as "width=4;label=carry in".
  Sketch &part(StringRef name, Point at, StringRef settings = {});
  Sketch &use(StringRef circuit, Point at);
  Sketch &input(Point at, StringRef label, unsigned width = 1);
  Sketch &output(Point at, StringRef label, unsigned width = 1);
  /// Wires from each point to the next.
  Sketch &wire(ArrayRef<Point> points);
  /// Any other element of the circuit.
  Sketch &raw(StringRef xml);

  std::string text() const;
  DesignSource source() const { return {.path = "sketch.circ", .files = this}; }

private:
  std::string read(StringRef /*path*/) const override { return text(); }

  std::string release, main, body;
};

} // namespace gatec::test
