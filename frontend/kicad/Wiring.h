#pragma once

#include "frontend/kicad/Schematic.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace gatec::kicad {

inline uint64_t pointKey(Point p) {
  // Offsetting keeps every key clear of the two that DenseMap reserves.
  return uint64_t(p.x + 2 * int64_t{kMaxCoordinate}) << 32 | uint32_t(p.y + 2 * kMaxCoordinate);
}

/// What touches what on one layer of a sheet, the wires or the buses. It depends on geometry
/// alone, so all copies of a sheet share it.
class Wiring {
public:
  Wiring(const Schematic &schematic, Segment::Kind layer);

  /// The number of separate pieces of wiring.
  unsigned size() const { return pieceCount; }
  /// The piece that has an end, a junction, a label or a sheet pin at this point.
  std::optional<unsigned> pieceAt(Point point) const;
  /// Whether the point lies in the middle of one segment, with no junction.
  bool isMidSegment(Point point) const { return midSegmentTaps.lookup(pointKey(point)) == 1; }
  /// Whether the end of a bus entry at this point lies anywhere on the layer.
  bool carriesEntry(Point end) const { return entryEnds.contains(pointKey(end)); }

private:
  llvm::DenseSet<uint64_t> entryEnds;
  /// How many segments pass through each tap that is neither an end nor a junction.
  llvm::DenseMap<uint64_t, unsigned> midSegmentTaps;
  llvm::DenseMap<uint64_t, unsigned> pieces;
  unsigned pieceCount = 0;
};

} // namespace gatec::kicad
