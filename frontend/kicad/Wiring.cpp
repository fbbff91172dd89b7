// Wires join at their ends. Only a junction, a label or a sheet pin can tap the middle of one.

#include "frontend/kicad/Wiring.h"

#include <llvm/ADT/IntEqClasses.h>

#include <cmath>

namespace gatec::kicad {
namespace {

/// How far a tap may lie from a wire.
constexpr int kTapTolerance = 1;

Point transposed(Point p) { return {p.y, p.x}; }

bool liesOn(Point p, Point from, Point to) {
  if (p.y < std::min(from.y, to.y) - kTapTolerance || p.y > std::max(from.y, to.y) + kTapTolerance)
    return false;
  const Point along = to - from;
  const Point offset = p - from;
  const double area = double(along.x) * offset.y - double(along.y) * offset.x;
  return std::abs(area) <= kTapTolerance * std::hypot(along.x, along.y);
}

/// Finds the points on a segment without trying each.
class TapIndex {
public:
  explicit TapIndex(std::vector<Point> taps) : byColumn(std::move(taps)) {
    for (Point tap : byColumn)
      byRow.push_back(transposed(tap));
    for (std::vector<Point> *points : {&byColumn, &byRow}) {
      llvm::sort(*points);
      points->erase(std::unique(points->begin(), points->end()), points->end());
    }
  }

  void forEachOn(const Segment &segment, function_ref<void(Point)> visit) const {
    const Point size = segment.to - segment.from;
    if (std::abs(size.x) <= std::abs(size.y))
      scan(byColumn, segment.from, segment.to, visit);
    else
      scan(byRow, transposed(segment.from), transposed(segment.to),
           [&](Point tap) { visit(transposed(tap)); });
  }

private:
  static void scan(ArrayRef<Point> sorted, Point from, Point to, function_ref<void(Point)> visit) {
    const Point low{std::min(from.x, to.x) - kTapTolerance, std::min(from.y, to.y) - kTapTolerance};
    const Point high{std::max(from.x, to.x) + kTapTolerance,
                     std::max(from.y, to.y) + kTapTolerance};
    const Point *tap = llvm::lower_bound(sorted, low);
    while (tap != sorted.end() && tap->x <= high.x) {
      if (tap->y < low.y || tap->y > high.y) {
        tap = llvm::lower_bound(sorted, Point{tap->x + (tap->y > high.y), low.y});
        continue;
      }
      if (liesOn(*tap, from, to))
        visit(*tap);
      ++tap;
    }
  }

  std::vector<Point> byColumn;
  std::vector<Point> byRow;
};

std::vector<Point> tapsOf(const Schematic &schematic) {
  std::vector<Point> taps = schematic.junctions;
  for (const Label &label : schematic.labels)
    taps.push_back(label.at);
  for (const PlacedSheet &sheet : schematic.sheets)
    for (const Label &pin : sheet.pins)
      taps.push_back(pin.at);
  return taps;
}

std::vector<Point> entryEndsOf(const Schematic &schematic) {
  std::vector<Point> ends;
  for (const Segment &segment : schematic.segments)
    if (segment.kind == Segment::Kind::BusEntry)
      ends.insert(ends.end(), {segment.from, segment.to});
  return ends;
}

} // namespace

Wiring::Wiring(const Schematic &schematic, Segment::Kind layer) {
  llvm::IntEqClasses touching;
  auto node = [&](Point point) {
    const unsigned index = pieces.try_emplace(pointKey(point), pieces.size()).first->second;
    touching.grow(pieces.size());
    return index;
  };
  const TapIndex taps(tapsOf(schematic));
  std::vector<Point> ends = schematic.junctions;
  const TapIndex entries(entryEndsOf(schematic));
  for (const Segment &segment : schematic.segments)
    if (segment.kind == layer) {
      const unsigned start = node(segment.from);
      touching.join(start, node(segment.to));
      taps.forEachOn(segment, [&](Point tap) {
        touching.join(start, node(tap));
        if (tap != segment.from && tap != segment.to)
          ++midSegmentTaps[pointKey(tap)];
        else
          ends.push_back(tap);
      });
      entries.forEachOn(segment, [&](Point end) { entryEnds.insert(pointKey(end)); });
    }
  for (Point end : ends)
    midSegmentTaps.erase(pointKey(end));
  touching.compress();
  pieceCount = touching.getNumClasses();
  for (auto &entry : pieces)
    entry.second = touching[entry.second];
}

std::optional<unsigned> Wiring::pieceAt(Point point) const {
  const auto found = pieces.find(pointKey(point));
  return found == pieces.end() ? std::nullopt : std::optional(found->second);
}

} // namespace gatec::kicad
