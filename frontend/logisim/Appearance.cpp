// A subcircuit's ports are not saved with each use, so wires meet them only if the box is laid out
// exactly as the program that wrote the file lays it out.

#include "frontend/logisim/Appearance.h"

#include "frontend/logisim/parts/Parts.h"

#include <llvm/ADT/StringExtras.h>

#include <charconv>
#include <cmath>
#include <llvm/ADT/StringMap.h>

namespace gatec::logisim {
namespace {

using Edge = std::vector<Appearance::Pin *>;

void placeAlong(const Edge &edge, Point first, Point step) {
  for (Appearance::Pin *pin : edge) {
    pin->offset = first;
    first = first + step;
  }
}

/// Counts as Java does: a character outside the basic plane is two.
int textLength(StringRef text) {
  int length = 0;
  for (const unsigned char byte : text)
    length += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
  return length;
}

/// In the proportional font of the Holy Cross box.
int textWidth(StringRef text) {
  // One hex digit for each character from the space up to the tilde.
  constexpr llvm::StringLiteral kWidths = "34586a93445834336666666666338885b778876883376988"
                                          "78775879676434855665664662252a6666454668665636";
  int width = 0;
  for (const char character : text)
    if (const size_t index = character - ' '; index < kWidths.size())
      width += llvm::hexDigitValue(kWidths[index]) - 8;
  return width + 8 * textLength(text);
}

Point rounded(double x, double y) {
  return {static_cast<int>(std::floor(x + 0.5)), static_cast<int>(std::floor(y + 0.5))};
}

Point centreOf(const Shape &shape) {
  return rounded(coordinate(shape, "x") + coordinate(shape, "width") / 2,
                 coordinate(shape, "y") + coordinate(shape, "height") / 2);
}

class AppearanceBuilder {
public:
  explicit AppearanceBuilder(Sheet sheet) : sheet(sheet), circuit(*sheet.circuit) {}

  Appearance build() {
    findPins();
    result.style = chooseStyle();
    if (result.style == Appearance::Style::Custom)
      layOutCustom();
    else if (result.style == Appearance::Style::Classic)
      layOutClassic();
    else
      layOutNamedBox();
    for (Appearance::Pin &pin : result.pins)
      if (pin.offset)
        pin.offset = *pin.offset - result.anchor;
    result.bounds = result.bounds + (Point{} - result.anchor);
    return std::move(result);
  }

private:
  const Component &componentOf(const Appearance::Pin &pin) const {
    return circuit.components[pin.component];
  }

  void findPins() {
    // As in Libraries: any built-in library gives a Pin, and of two with one name the later counts.
    llvm::StringMap<bool> isBuiltIn;
    for (const Library &library : sheet.project->libraries)
      isBuiltIn[library.name] = !library.name.empty() && library.description.starts_with('#');
    for (unsigned index = 0; index < circuit.components.size(); ++index) {
      const Settings pin(sheet, circuit.components[index]);
      if (pin.component.name == "Pin" && isBuiltIn.lookup(pin.component.library))
        result.pins.push_back({index, pin.width(1), isOutputPin(pin), isZeroWhenUnwired(pin)});
    }
    llvm::stable_sort(result.pins, [&](const auto &a, const auto &b) {
      return comesBefore(componentOf(a), componentOf(b));
    });
  }

  Appearance::Style chooseStyle() const {
    const Version &version = sheet.project->version;
    const StringRef named = circuit.attributes.get("appearance");
    // Later versions keep the shapes of a custom appearance that is not in use.
    const bool keepsShapes = version.evolutionSince(3, 7) && !named.empty();
    if (!circuit.appearance.empty() && (named == "custom" || !keepsShapes))
      return Appearance::Style::Custom;
    const StringRef namedBox = circuit.attributes.get("circuitnamedbox");
    if (named == "logisim_evolution" || namedBox == "true" ||
        (!namedBox.empty() && version.evolutionSince(3, 0)))
      return Appearance::Style::Evolution;
    if (named == "evolution" || (named.empty() && version.isHolyCross()))
      return Appearance::Style::HolyCross;
    return named == "custom" ? Appearance::Style::Evolution : Appearance::Style::Classic;
  }

  void layOutCustom() {
    std::multimap<Point, Appearance::Pin *> unplaced;
    for (Appearance::Pin &pin : result.pins)
      unplaced.emplace(componentOf(pin).location, &pin);
    std::map<Point, Appearance::Pin *> ports;
    std::optional<Bounds> bounds;
    for (const Shape &shape : circuit.appearance) {
      for (const Point point : outlineOf(shape))
        bounds = bounds.value_or(Bounds{point.x, point.y}).including(point);
      if (shape.tag == "circ-anchor" || shape.tag == "circ-origin") {
        result.anchor = centreOf(shape);
        result.facing = parseFacing(shape.attributes.get("facing")).value_or(Facing::East);
      } else if (const std::optional<Point> pin = parsePoint(shape.attributes.get("pin"))) {
        const bool isOutput =
            shape.attributes.get("dir") == "out" || coordinate(shape, "width") > 8;
        // Of two ports in one place, the later hides the earlier.
        if (Appearance::Pin *found = takePin(unplaced, *pin, isOutput))
          ports[centreOf(shape)] = found;
      }
    }
    for (const auto &[point, pin] : ports)
      pin->offset = point;
    result.bounds = bounds.value_or(Bounds{});
  }

  /// An input pin and an output pin may touch, and so share a location.
  static Appearance::Pin *takePin(std::multimap<Point, Appearance::Pin *> &pins, Point location,
                                  bool isOutput) {
    const auto [first, last] = pins.equal_range(location);
    if (first == last)
      return nullptr;
    const auto chosen = first->second->isOutput == isOutput ? first : std::prev(last);
    Appearance::Pin *pin = chosen->second;
    pins.erase(chosen);
    return pin;
  }

  /// Each pin is on the edge that it faces away from.
  void layOutClassic() {
    Edge west, south, east, north;
    Edge *const edges[] = {&west, &south, &east, &north};
    for (Appearance::Pin &pin : result.pins)
      edges[static_cast<int>(Settings(sheet, componentOf(pin)).facing())]->push_back(&pin);
    for (Edge *edge : {&north, &south})
      llvm::stable_sort(*edge, [&](const Appearance::Pin *a, const Appearance::Pin *b) {
        return componentOf(*a).location.x < componentOf(*b).location.x;
      });
    const int across = std::max(north.size(), south.size());
    const int down = std::max(east.size(), west.size());
    auto length = [](int most, int others) {
      return most < 3 ? 30 : 10 * most + (others ? 10 : 0);
    };
    auto start = [](const Edge &edge, int most, int others) {
      const int margin = others || most == 2 ? 10 : most < 2 ? 15 : 5;
      return margin + 10 * ((most - static_cast<int>(edge.size())) / 2);
    };
    result.bounds = {0, 0, length(across, down), length(down, across)};
    placeAlong(west, {0, start(west, down, across)}, {0, 10});
    placeAlong(east, {result.bounds.width, start(east, down, across)}, {0, 10});
    placeAlong(north, {start(north, across, down), 0}, {10, 0});
    placeAlong(south, {start(south, across, down), result.bounds.height}, {10, 0});
    anchorAtFirstOf({&east, &north, &west, &south});
  }

  /// Inputs are on the left and outputs on the right, with room for their labels between.
  void layOutNamedBox() {
    const bool holyCross = result.style == Appearance::Style::HolyCross;
    Edge sides[2];
    int labels[2] = {0, 0};
    for (Appearance::Pin &pin : result.pins) {
      const StringRef label = componentOf(pin).label();
      sides[pin.isOutput].push_back(&pin);
      labels[pin.isOutput] =
          std::max(labels[pin.isOutput], holyCross ? textWidth(label) : 8 * textLength(label));
    }
    const int rows = std::max(sides[0].size(), sides[1].size());
    const int text = labels[0] + labels[1];
    if (holyCross) {
      result.bounds = {0, 0, std::max(100, (text + 34) / 10 * 10), std::max(40, 10 * rows + 35)};
    } else {
      const bool fixed = circuit.attributes.get("circuitnamedboxfixedsize") == "true";
      const int inside = fixed ? 200 : std::max(text + 35, 8 * textLength(circuit.name) + 15);
      result.bounds = {0, 0, inside / 10 * 10 + 20, std::max(20 * rows, 10) + 20};
    }
    const int top = holyCross ? 30 : 10;
    const Point step{0, holyCross ? 10 : 20};
    placeAlong(sides[0], {0, top}, step);
    placeAlong(sides[1], {result.bounds.width, top}, step);
    anchorAtFirstOf({&sides[1], &sides[0]});
  }

  void anchorAtFirstOf(ArrayRef<const Edge *> edges) {
    const auto *found = llvm::find_if(edges, [](const Edge *edge) { return !edge->empty(); });
    if (found != edges.end())
      result.anchor = *(*found)->front()->offset;
  }

  Sheet sheet;
  const Circuit &circuit;
  Appearance result;
};

} // namespace

double coordinate(const Shape &shape, StringRef name, double otherwise) {
  double value = 0;
  const StringRef text = shape.attributes.get(name);
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() && std::abs(value) < 1e8 ? value : otherwise;
}

SmallVector<Point> outlineOf(const Shape &shape) {
  auto get = [&](StringRef name) { return coordinate(shape, name); };
  if (shape.tag == "rect")
    return {rounded(get("x"), get("y")),
            rounded(get("x") + get("width"), get("y") + get("height"))};
  if (shape.tag == "ellipse")
    return {rounded(get("cx") - get("rx"), get("cy") - get("ry")),
            rounded(get("cx") + get("rx"), get("cy") + get("ry"))};
  if (shape.tag == "line")
    return {rounded(get("x1"), get("y1")), rounded(get("x2"), get("y2"))};
  if (StringRef(shape.tag).startswith("circ-"))
    return {centreOf(shape)};
  SmallVector<Point> points;
  for (const StringRef word :
       llvm::split(shape.attributes.get("points", shape.attributes.get("d")), ' '))
    if (const std::optional<Point> point = parsePoint(word.ltrim("MQ")))
      points.push_back(*point);
  return points;
}

Appearance appearanceOf(Sheet sheet) { return AppearanceBuilder(sheet).build(); }

} // namespace gatec::logisim
