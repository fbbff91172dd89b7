#include "grade/Similarity.h"

#include "frontend/logisim/Layout.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/Hashing.h>

#include <cmath>

namespace gatec::grade {
namespace {

/// A hash's lowest bit says which kind it is.
enum FeatureKind { kLayoutFeature, kStructureFeature };

void addFeature(size_t hash, FeatureKind kind, std::vector<uint32_t> &hashes) {
  hashes.push_back(static_cast<uint32_t>(hash) << 1 | kind);
}

void addSpacing(const logisim::Circuit &circuit, std::vector<uint32_t> &hashes) {
  std::vector<std::pair<Point, size_t>> parts, wires;
  for (const logisim::Component &component : circuit.components)
    if (component.name != "Text")
      parts.emplace_back(component.location,
                         component.library.empty() ? 0 : size_t(llvm::hash_value(component.name)));
  for (const logisim::Wire &wire : circuit.wires) {
    const logisim::Bounds box = logisim::Bounds::between(wire.from, wire.to);
    wires.emplace_back(box.topLeft(), llvm::hash_combine(box.width, box.height));
  }
  for (auto *things : {&parts, &wires}) {
    llvm::sort(*things);
    for (size_t next = 1; next < things->size(); ++next) {
      const auto &before = (*things)[next - 1], &after = (*things)[next];
      const Point step = after.first - before.first;
      addFeature(llvm::hash_combine(before.second, after.second, step.x, step.y), kLayoutFeature,
                 hashes);
    }
  }
}

/// Each round folds a part's neighbours into its hash.
void addConnections(const logisim::Layout &layout, std::vector<uint32_t> &hashes) {
  constexpr unsigned kRounds = 2;
  std::vector<size_t> parts;
  for (const logisim::PlacedPart &part : layout.parts)
    parts.push_back(
        llvm::hash_value(StringRef(part.definition.type ? part.definition.type->name : "")));
  for (unsigned round = 0; round < kRounds; ++round) {
    std::vector<size_t> bundles(layout.bundles.size());
    for (const logisim::PartPort &port : layout.ports)
      if (port.role != logisim::PortRole::Passive)
        bundles[port.bundle] += llvm::hash_combine(parts[port.part], port.role);
    for (const logisim::PartPort &port : layout.ports)
      if (port.wired)
        parts[port.part] += llvm::hash_combine(bundles[port.bundle], port.role, round);
  }
  for (const size_t hash : parts)
    addFeature(hash, kStructureFeature, hashes);
}

} // namespace

void addFingerprint(LogisimFile &file, std::vector<uint32_t> &hashes) {
  for (const logisim::Circuit &circuit : file.project.circuits) {
    addSpacing(circuit, hashes);
    addConnections(logisim::layOut({&file.project, &circuit}, file.libraries), hashes);
  }
  llvm::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
}

std::vector<SimilarPair> findSimilarPairs(ArrayRef<Result> results, ArrayRef<uint32_t> starter) {
  constexpr size_t kMostPairs = 50, kLeastShared = 5;
  constexpr double kLeastShare = 0.4;
  // The upper bound also keeps the work in proportion to the class.
  const size_t mostOwners = std::clamp<size_t>(results.size() / 2, 3, 32);
  llvm::DenseMap<uint64_t, SmallVector<unsigned, 2>> owners;
  for (unsigned index = 0; index < results.size(); ++index)
    for (const uint32_t hash : results[index].fingerprint)
      if (!std::binary_search(starter.begin(), starter.end(), hash))
        owners[hash].push_back(index);

  std::vector<double> totals(results.size());
  std::vector<SimilarPair> pairs;
  for (unsigned second = 0; second < results.size(); ++second) {
    llvm::DenseMap<unsigned, SimilarPair> earlier;
    for (const uint32_t hash : results[second].fingerprint) {
      const auto found = owners.find(hash);
      if (found == owners.end() || found->second.size() > mostOwners)
        continue;
      const double weight = 1 / std::log2(std::max<size_t>(found->second.size(), 2));
      totals[second] += weight;
      for (const unsigned *first = found->second.begin(); *first != second; ++first) {
        SimilarPair &pair = earlier.try_emplace(*first, SimilarPair{*first, second}).first->second;
        pair.share += weight;
        ++(hash & kStructureFeature ? pair.structureFeatures : pair.layoutFeatures);
      }
    }
    for (SimilarPair &pair : llvm::make_second_range(earlier))
      if ((pair.share *= 2 / (totals[pair.first] + totals[second])) >= kLeastShare &&
          pair.layoutFeatures + pair.structureFeatures >= kLeastShared)
        pairs.push_back(pair);
  }
  llvm::sort(pairs, [](const SimilarPair &a, const SimilarPair &b) {
    auto evidence = [](const SimilarPair &pair) {
      return pair.share * (pair.layoutFeatures + pair.structureFeatures);
    };
    return std::tuple(-evidence(a), a.first, a.second) <
           std::tuple(-evidence(b), b.first, b.second);
  });
  pairs.resize(std::min(pairs.size(), kMostPairs));
  return pairs;
}

} // namespace gatec::grade
