#include "frontend/UniqueNames.h"

#include <llvm/ADT/StringSet.h>

namespace gatec {

std::vector<std::string> uniqueNames(ArrayRef<std::string> labels,
                                     ArrayRef<std::string> fallbacks) {
  llvm::StringSet<> taken;
  std::vector<std::string> names(labels.size());
  for (auto [name, label] : llvm::zip(names, labels))
    if (!label.empty() && taken.insert(label).second)
      name = label;

  llvm::StringMap<unsigned> lastSuffix;
  for (auto [name, label, fallback] : llvm::zip(names, labels, fallbacks)) {
    if (!name.empty())
      continue;
    const std::string &stem = label.empty() ? fallback : label;
    unsigned &suffix = lastSuffix.try_emplace(stem, 1).first->second;
    for (name = stem; !taken.insert(name).second;)
      name = formatv("{0}_{1}", stem, ++suffix);
  }
  return names;
}

} // namespace gatec
