#pragma once

#include "backends/sim/Simulator.h"
#include "driver/Kicad.h"

namespace gatec::test {

/// A .kicad_sch file from statements that end in a semicolon or a line break:
///
///   Q1 NMOS/2N7002 D=y G=a S=GND    a part (symbol/value) with a label on each named pin;
///   U1 74HC00 1=a 2=b 3=y           a pin may be given by its number, or as number:name
///   sheet NAME FILE A=a Y=y         a sheet, likewise
///   export A Y                      hierarchical labels
///   pin REF X Y                     a part with one pin, at a point
///   wire|bus|entry X1 Y1 X2 Y2
///   dot X Y
///   label|global TEXT X Y
///   (...)                           as it stands
///
/// The labels GND and VCC are global.
std::string sketch(StringRef statements, StringRef library = {}, unsigned version = 20231120);

/// A project in memory, whose root is "top.kicad_sch" unless `root` is set.
class SketchedProject : public FileSource {
public:
  SketchedProject() = default;
  explicit SketchedProject(StringRef statements) { add("top.kicad_sch", sketch(statements)); }

  SketchedProject &add(StringRef path, StringRef text);
  bool exists(StringRef path) const override { return files.count(path.str()); }
  std::string read(StringRef path) const override;

  /// With "parts.toml" as its parts file, if there is one.
  DesignSource source() const;
  /// "A.1 B.1 | C.1 D.1"
  std::string nets() const;
  /// The outputs for each row, with the first input changing slowest: "1 1 1 0".
  std::string table() const;
  /// "a b -> y"
  std::string ports() const;
  /// The text of the error with which loading fails, or "".
  std::string refusal() const;
  /// The text of all that `check` finds.
  std::string findings() const;

  std::string root = "top.kicad_sch";

private:
  std::map<std::string, std::string> files;
};

/// Runs a design one step at a time.
class Bench {
public:
  explicit Bench(const SketchedProject &project) : simulator(loadDesign(project.source())) {}
  /// Takes "a=1 b=x" and the like, or "tick". Gives the digit of each output.
  std::string operator()(StringRef settings);

private:
  Simulator simulator;
};

} // namespace gatec::test
