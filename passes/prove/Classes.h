#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

/// Groups items that have so far always been equal, or always opposite. Item 0 should be the
/// constant 0, so that its class holds the items that seem constant.
class EquivalenceClasses {
public:
  /// Takes 64 more values of every item, and returns whether a class was split.
  bool refine(ArrayRef<uint64_t> words) {
    if (leaders.empty())
      for (uint32_t item = 0; item < words.size(); ++item) {
        phases.push_back(words[item] & 1);
        leaders.push_back(0);
        followers.push_back(item);
      }
    auto normal = [&](uint32_t item) { return phases[item] ? ~words[item] : words[item]; };
    llvm::DenseMap<std::pair<uint32_t, uint64_t>, uint32_t> newLeaders;
    llvm::erase_if(followers, [&](uint32_t item) {
      uint32_t &leader = leaders[item];
      if (normal(item) != normal(leader))
        leader = newLeaders.try_emplace({leader, normal(item)}, item).first->second;
      return leader == item;
    });
    return !newLeaders.empty();
  }

  /// The first item of the class, inverted if `item` is its opposite.
  Signal leader(uint32_t item) const {
    return Signal::ofNode(leaders[item], phases[item] != phases[leaders[item]]);
  }

private:
  std::vector<uint32_t> leaders;
  std::vector<uint8_t> phases;
  /// The items that are not their own leaders, in order.
  std::vector<uint32_t> followers;
};

} // namespace gatec
