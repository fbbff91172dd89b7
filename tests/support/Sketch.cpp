#include "tests/support/Sketch.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::test {

Sketch::Sketch(StringRef release, StringRef firstCircuit)
    : release(release), main(firstCircuit), body(formatv(R"(<circuit name="{0}">)", firstCircuit)) {
}

Sketch &Sketch::raw(StringRef xml) {
  body += xml;
  body += '\n';
  return *this;
}

Sketch &Sketch::circuit(StringRef name) {
  main = name;
  return raw(formatv(R"(</circuit><circuit name="{0}">)", name).str());
}

Sketch &Sketch::part(StringRef name, Point at, StringRef settings) {
  raw(formatv(R"x(<comp lib="0" loc="({0},{1})" name="{2}">)x", at.x, at.y, name).str());
  for (const StringRef setting : llvm::split(settings, ';'))
    if (!setting.empty())
      raw(formatv(R"(<a name="{0}">{1}</a>)", setting.split('=').first, setting.split('=').second)
              .str());
  return raw("</comp>");
}

Sketch &Sketch::use(StringRef circuit, Point at) {
  return raw(formatv(R"x(<comp loc="({0},{1})" name="{2}"/>)x", at.x, at.y, circuit).str());
}

Sketch &Sketch::input(Point at, StringRef label, unsigned width) {
  return part("Pin", at, formatv("tristate=false;label={0};width={1}", label, width).str());
}

Sketch &Sketch::output(Point at, StringRef label, unsigned width) {
  return part("Pin", at,
              formatv("output=true;facing=west;label={0};width={1}", label, width).str());
}

Sketch &Sketch::wire(ArrayRef<Point> points) {
  for (const auto &[from, to] : llvm::zip(points, points.drop_front()))
    raw(formatv(R"x(<wire from="({0},{1})" to="({2},{3})"/>)x", from.x, from.y, to.x, to.y).str());
  return *this;
}

std::string Sketch::text() const {
  return formatv(
      R"(<project source="{0}" version="1.0"><lib desc="#Wiring" name="0"/><main name="{1}"/>{2}</circuit></project>)",
      release, main, body);
}

} // namespace gatec::test
