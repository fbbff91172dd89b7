#pragma once

// A piece of a schematic. Its unit is KiCad's grid of 1.27 mm, and y grows downwards.

#include "backends/bom/Assembly.h"

namespace gatec::schematic {

struct Drawing {
  struct Item {
    enum class Kind : uint8_t {
      Wire,      ///< From `at` to `at + size`.
      Component, ///< The one numbered `number`.
      Rail,      ///< A power symbol for the net `number`.
      RailFlag,  ///< Tells KiCad that a rail is fed.
      Label,     ///< Of the net `number`.
      SheetPort, ///< A hierarchical label of the net `number`.
      OpenPin,
      Text,
      Frame, ///< From `at` to `at + size`.
      Sheet, ///< The page numbered `number`, from `at` to `at + size`.
    };
    Kind kind = Kind::Wire;
    Point at;
    uint32_t number = 0;
    /// Anticlockwise, in degrees.
    int angle = 0;
    Point size;
    std::string text;
  };

  std::vector<Item> items;
  /// The corners of the room that it takes.
  Point least;
  Point most;

  Point size() const { return most - least; }
  void cover(Point point);
  void add(Item item);
  void add(const Drawing &other, Point offset);
  void addWire(Point from, Point to);
  /// A wire to the left (-1) or right (1) of `from` that bears the net's label or power symbol.
  void addStub(Point from, int side, Net net, const bom::Assembly &assembly);
};

/// How much room a text of the usual size takes.
inline int textWidth(StringRef text) { return static_cast<int>(text.size()) + 1; }

/// Puts drawings in rows, as words are set on a page.
class Shelves {
public:
  explicit Shelves(int width) : width(width) {}

  /// How high the whole would be with `next` added.
  int heightWith(const Drawing &next) const { return placeOf(next).y + next.size().y; }
  void add(const Drawing &next);
  void startRow() { cursor = {0, whole.items.empty() ? 0 : whole.most.y + kGap}; }

  Drawing whole;

private:
  static constexpr int kGap = 5;
  Point placeOf(const Drawing &next) const;

  int width;
  Point cursor;
};

} // namespace gatec::schematic
