#include "passes/discrete/SeriesParallel.h"

namespace gatec::discrete {

static Branch joinTwo(Branch::Kind kind, const Branch &first, const Branch &second) {
  Branch whole{first.top, second.bottom, 0, kind};
  for (const Branch *part : {&first, &second})
    llvm::append_range(whole.parts, part->kind == kind ? ArrayRef(part->parts) : ArrayRef(*part));
  return whole;
}

static bool joinOnePair(std::vector<Branch> &branches, Net top, Net bottom) {
  auto isPlainJoint = [&](Net net) {
    return net != top && net != bottom && llvm::count_if(branches, [&](const Branch &branch) {
                                            return branch.top == net || branch.bottom == net;
                                          }) == 2;
  };
  for (Branch &first : branches)
    for (auto second = branches.begin(); second != branches.end(); ++second) {
      const bool parallel = first.top == second->top && first.bottom == second->bottom;
      if (&first == &*second ||
          !(parallel || (first.bottom == second->top && isPlainJoint(first.bottom))))
        continue;
      first = joinTwo(parallel ? Branch::Kind::Parallel : Branch::Kind::Series, first, *second);
      branches.erase(second);
      return true;
    }
  return false;
}

void joinBranches(std::vector<Branch> &branches, Net top, Net bottom) {
  while (joinOnePair(branches, top, bottom)) {
  }
}

} // namespace gatec::discrete
