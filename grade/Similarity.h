#pragma once

#include "driver/LogisimFile.h"
#include "grade/Result.h"

namespace gatec::grade {

/// Adds hashes of what a copy would keep: the spacing of parts and wires, which survives moving
/// and renaming, and what feeds each part, which survives redrawing. The list stays sorted.
void addFingerprint(LogisimFile &file, std::vector<uint32_t> &hashes);

struct SimilarPair {
  unsigned first = 0;
  unsigned second = 0;
  /// From 0 to 1: how much of what is unusual in the two is in both.
  double share = 0;
  unsigned layoutFeatures = 0;
  unsigned structureFeatures = 0;
};

/// The most alike first. What is in the starter file, or common in the class, does not count.
std::vector<SimilarPair> findSimilarPairs(ArrayRef<Result> results, ArrayRef<uint32_t> starter);

} // namespace gatec::grade
