#include "backends/kicad/Symbols.h"

#include "backends/kicad/Syntax.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::schematic {
namespace {

using bom::Symbol;

bool isBox(const bom::Component &component) { return component.symbol >= Symbol::Header; }

/// Strokes, in millimetres with y upwards, between semicolons. "o" starts a circle, given by its
/// centre and radius, and "*" a filled shape.
StringRef strokesOf(Symbol symbol) {
  switch (symbol) {
  case Symbol::Nmos:
    return "-5.08,0 -2.8,0;-2.8,1.8 -2.8,-1.8;-2.2,2.1 -2.2,1.1;-2.2,0.5 -2.2,-0.5;"
           "-2.2,-1.1 -2.2,-2.1;-2.2,1.6 0,1.6 0,2.54;-2.2,-1.6 0,-1.6;-2.2,0 0,0 0,-2.54;"
           "*-2.1,0 -1,0.45 -1,-0.45 -2.1,0";
  case Symbol::Pmos:
    return "-5.08,0 -3.9,0;o-3.35,0 0.55;-2.8,1.8 -2.8,-1.8;-2.2,2.1 -2.2,1.1;-2.2,0.5 -2.2,-0.5;"
           "-2.2,-1.1 -2.2,-2.1;-2.2,-1.6 0,-1.6 0,-2.54;-2.2,1.6 0,1.6;-2.2,0 0,0 0,2.54;"
           "*-0.1,0 -1.2,0.45 -1.2,-0.45 -0.1,0";
  case Symbol::Npn:
    return "-5.08,0 -2.4,0;-2.4,1.8 -2.4,-1.8;-2.4,0.7 0,2.54;-2.4,-0.7 0,-2.54;"
           "*-0.1,-2.46 -0.7,-1.4 -1.3,-2.15 -0.1,-2.46";
  case Symbol::Resistor: return "-0.9,2.54 0.9,2.54 0.9,-2.54 -0.9,-2.54 -0.9,2.54";
  case Symbol::Capacitor: return "0,2.54 0,0.6;-1.8,0.6 1.8,0.6;-1.8,-0.6 1.8,-0.6;0,-0.6 0,-2.54";
  case Symbol::Led:
    return "0,2.54 0,1.1;-1.3,1.1 1.3,1.1 0,-1.1 -1.3,1.1;-1.3,-1.1 1.3,-1.1;0,-1.1 0,-2.54;"
           "-1.7,0.6 -2.9,-0.2 -2.3,-0.15;-1.7,-0.4 -2.9,-1.2 -2.3,-1.15";
  case Symbol::Button:
    return "0,2.54 0,2;o0,1.6 0.4;o0,-1.6 0.4;0,-2 0,-2.54;-1.1,2 -1.1,-2;-1.1,0 -2.4,0";
  default: return "";
  }
}

void writeStrokes(StringRef strokes, raw_ostream &out) {
  for (StringRef stroke : llvm::split(strokes, ';')) {
    const bool filled = stroke.consume_front("*");
    if (stroke.consume_front("o")) {
      const auto [centre, radius] = stroke.split(' ');
      out << formatv("        (circle (center {0} {1}) (radius {2})", centre.split(',').first,
                     centre.split(',').second, radius);
    } else {
      out << "        (polyline (pts";
      for (StringRef point : llvm::split(stroke, ' '))
        out << formatv(" (xy {0} {1})", point.split(',').first, point.split(',').second);
      out << ')';
    }
    out << " (stroke (width 0.2) (type default)) (fill (type " << (filled ? "outline" : "none")
        << ")))\n";
  }
}

/// A library's y runs upwards.
std::string inLibrary(Point point) { return millimetres({point.x, -point.y}); }

void writeLibraryPin(StringRef type, Point at, int angle, int length, StringRef name,
                     StringRef number, raw_ostream &out) {
  out << formatv("        (pin {0} line (at {1} {2}) (length {3:f2}) (name {4} {6}) "
                 "(number {5} {6}))\n",
                 type, inLibrary(at), angle, length * 1.27, quote(name.empty() ? "~" : name),
                 quote(number), textEffects());
}

void openSymbol(StringRef name, StringRef flags, StringRef prefix, StringRef description,
                raw_ostream &out) {
  out << formatv("    (symbol {0} {1} (in_bom yes) (on_board yes)\n", quote("gatec:" + name.str()),
                 flags);
  for (auto [key, text] : {std::pair{"Reference", prefix}, std::pair{"Value", name},
                           std::pair{"Description", description}})
    out << formatv("      (property \"{0}\" {1} (at 0 0 0) {2})\n", key, quote(text),
                   textEffects("(hide yes)"));
  out << "      (symbol " << quote(name.str() + "_1_1") << '\n';
}

/// Each gate's inputs go down the left and its outputs down the right, a row apart from the next.
SymbolShape chipShape(const bom::Component &chip) {
  constexpr int kHalfWidth = 6;
  SymbolShape shape{{chip.pins.size(), std::nullopt}, {-kHalfWidth, 0}};
  int top = 4;
  for (char unit = '1'; unit <= '6'; ++unit) {
    int rows[2] = {top, top};
    for (size_t pin = 0; pin < chip.pins.size(); ++pin)
      if (const bool isOutput = chip.pins[pin].kind == bom::PinKind::Output;
          chip.pins[pin].name.front() == unit) {
        shape.pins[pin] = {isOutput ? kHalfWidth + 2 : -kHalfWidth - 2, rows[isOutput]};
        rows[isOutput] += 2;
      }
    top = rows[0] == top ? top : rows[0] + 2;
  }
  shape.most = {kHalfWidth, top};
  for (size_t pin = 0; pin < chip.pins.size(); ++pin)
    if (const std::string &name = chip.pins[pin].name; name == "VCC" || name == "GND")
      shape.pins[pin] = {0, name == "VCC" ? -2 : top + 2};
  return shape;
}

} // namespace

std::string symbolName(const bom::Component &component) {
  constexpr const char *kNames[] = {"Q_NMOS_", "Q_PMOS_", "Q_NPN_", "R", "C", "LED", "SW_Push"};
  if (component.symbol == Symbol::Header)
    return component.item.value + "_" + pinType(component.pins.front()).str();
  return isBox(component) ? component.item.value
                          : kNames[static_cast<size_t>(component.symbol)] + component.item.pins;
}

SymbolShape shapeOf(const bom::Component &component) {
  if (component.symbol == Symbol::Chip)
    return chipShape(component);
  if (component.symbol != Symbol::Header)
    return {{Point{0, -kHalfHeight}, Point{0, kHalfHeight}, Point{-kGateReach, 0}}};
  SymbolShape shape{{}, {-1, 0}, {1, 0}};
  for (; shape.pins.size() < component.pins.size(); shape.most.y += 2)
    shape.pins.emplace_back(Point{4, shape.most.y + 1});
  return shape;
}

StringRef pinType(const bom::Component::Pin &pin) {
  constexpr const char *kTypes[] = {"passive", "input", "output", "power_in"};
  return kTypes[static_cast<size_t>(pin.kind)];
}

void writeSymbol(const bom::Component &component, raw_ostream &out) {
  const SymbolShape shape = shapeOf(component);
  openSymbol(symbolName(component),
             isBox(component) ? "(pin_names (offset 0.5))" : "(pin_numbers hide) (pin_names hide)",
             StringRef(component.reference).rtrim("0123456789"),
             component.symbol == Symbol::Resistor || component.symbol == Symbol::Capacitor
                 ? ""
                 : component.title,
             out);
  if (isBox(component))
    out << formatv("        (rectangle (start {0}) (end {1}) (stroke (width 0.25) (type default)) "
                   "(fill (type background)))\n",
                   inLibrary(shape.least), inLibrary(shape.most));
  else
    writeStrokes(strokesOf(component.symbol), out);
  for (size_t pin = 0; pin < component.pins.size(); ++pin)
    if (const std::optional<Point> at = shape.pins[pin])
      writeLibraryPin(pinType(component.pins[pin]), *at,
                      at->x       ? (at->x < 0 ? 0 : 180)
                      : at->y < 0 ? 270
                                  : 90,
                      component.symbol == Symbol::Header ? 3 : 2, component.pins[pin].name,
                      component.pins[pin].number, out);
  out << "      ))\n";
}

void writePowerSymbols(raw_ostream &out) {
  constexpr const char *kSymbols[][3] = {
      {"VCC", "power_in", "0,0 0,1.8;-1.2,1.8 1.2,1.8"},
      {"GND", "power_in", "0,0 0,-1;-1.3,-1 1.3,-1;-0.8,-1.6 0.8,-1.6;-0.3,-2.2 0.3,-2.2"},
      {"PWR_FLAG", "power_out", "0,0 0,2.4 1.6,1.8 0,1.2"}};
  for (const auto &[name, type, strokes] : kSymbols) {
    openSymbol(name, "(power) (pin_numbers hide) (pin_names hide)", "#PWR", "", out);
    writeStrokes(strokes, out);
    writeLibraryPin(type, {}, 90, 0, "", "1", out);
    out << "      ))\n";
  }
}

} // namespace gatec::schematic
