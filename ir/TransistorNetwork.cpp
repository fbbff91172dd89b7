#include "ir/TransistorNetwork.h"

#include <llvm/ADT/IntEqClasses.h>

namespace gatec {

std::vector<Stage> TransistorNetwork::stages() const {
  const uint32_t firstNet = devices.size();
  llvm::IntEqClasses groups(firstNet + netNames.size());
  for (uint32_t index = 0; index < devices.size(); ++index)
    for (Net end : {devices[index].drain, devices[index].source})
      if (end != kGround && end != kSupply)
        groups.join(index, firstNet + end);
  groups.compress();

  std::vector<Stage> result;
  for (uint32_t index = 0; index < devices.size(); ++index) {
    if (groups[index] == result.size())
      result.emplace_back();
    result[groups[index]].push_back(index);
  }
  return result;
}

} // namespace gatec
