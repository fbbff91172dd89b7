// Which stages share the transistors next to a rail. The stacks of a group of sharers form a
// prefix tree, so a stage saves the longest beginning that it has in common with another member.
// A group is joined through its channels and acts as one stage: no member may depend on another.

#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {
namespace {

constexpr uint64_t kLeafCountBits = 31;
constexpr unsigned kMaxReadersSearched = 40;
constexpr unsigned kMaxHostsTried = 3;
/// Joining and leaving a group take time in proportion to its size.
constexpr unsigned kMaxSharers = 256;

/// Reorders `own` to begin as `host` does, and returns the transistors in that beginning. A host
/// that shares with nobody yet is reordered too.
unsigned alignStacks(Stack &own, Stack &host, bool hostIsFixed) {
  unsigned common = 0, saving = 0;
  for (unsigned part = 0; part < host.size; ++part) {
    unsigned match = common;
    while (match < own.size && own.parts[match] != host.parts[part])
      ++match;
    if (match < own.size) {
      std::swap(own.parts[common], own.parts[match]);
      std::swap(host.parts[common], host.parts[part]);
      saving += own.parts[common++] & kLeafCountBits;
    } else if (hostIsFixed) {
      break;
    }
  }
  return saving;
}

} // namespace

uint64_t Stack::keyOf(const Formula &formula, unsigned at) {
  if (formula.isLeaf(at))
    return formula.leaf(at).code * (kLeafCountBits + 1) + 1;
  return (formula.hash(at) & ~kLeafCountBits) | formula.leafCount(at);
}

Stack Stack::of(const Formula &formula, Connective side) {
  Stack stack{side};
  auto add = [&](unsigned at) {
    if (stack.size < kMaxParts)
      stack.parts[stack.size++] = keyOf(formula, at);
  };
  if (formula.isLeaf() || formula.connective() != side)
    add(0);
  else
    formula.forEachChild(0, add);
  return stack;
}

Stack StageNetwork::stackOn(Signal net, Connective side) const {
  const Stack &known = stack(net);
  return known.size != 0 && known.side == side ? known : Stack::of(pullDown(net), side);
}

Signal StageNetwork::firstSharer(Signal net) const {
  Signal first = net;
  forEachSharer(net, [&](Signal member) { first = std::min(first, member); });
  return first;
}

unsigned StageNetwork::sharedSaving(Signal net) const {
  const Stack &own = stack(net);
  unsigned best = 0;
  forEachSharer(net, [&](Signal member) {
    const Stack &other = stack(member);
    const unsigned size = member == net ? 0 : std::min(own.size, other.size);
    unsigned saving = 0;
    for (unsigned part = 0; part < size && own.parts[part] == other.parts[part]; ++part)
      saving += own.parts[part] & kLeafCountBits;
    best = std::max(best, saving);
  });
  return best;
}

void StageNetwork::leaveSharers(Signal net) {
  if (!shares(net))
    return;
  totalCost += sharedSaving(net);
  Signal previous;
  forEachSharer(net, [&](Signal member) { previous = member; });
  modify(previous).nextSharer = stages[net.code].nextSharer;
  modify(net).nextSharer = net;
}

void StageNetwork::findHosts(Signal net, Random &random, SmallVector<Host, 16> &hosts) {
  const Formula &formula = pullDown(net);
  auto search = [&](Connective side, unsigned part) {
    while (!formula.isLeaf(part))
      ++part;
    const ArrayRef<Signal> candidates = readers(formula.leaf(part));
    if (candidates.size() < 2)
      return;
    const Stack own = stackOn(net, side);
    size_t index = random.below(candidates.size());
    for (size_t left = std::min<size_t>(candidates.size(), kMaxReadersSearched); left-- > 0;) {
      const Signal host = candidates[index];
      index = index + 1 == candidates.size() ? 0 : index + 1;
      work += 8;
      const Formula &other = pullDown(host);
      // Two stages that are both in parallel on this side could share only if they were the same.
      const bool bothWhole = own.size == 1 && (other.isLeaf() || other.connective() != side);
      if (host == net || bothWhole || (shares(host) && stack(host).side != side))
        continue;
      Stack mine = own, theirs = stackOn(host, side);
      if (const unsigned saving = alignStacks(mine, theirs, shares(host)))
        hosts.push_back({host, side, saving});
    }
  };
  const Connective side = formula.isLeaf() ? Connective::And : formula.connective();
  modify(net).stack = Stack::of(formula, side);
  if (formula.isLeaf())
    search(side, 0);
  else
    formula.forEachChild(0, [&](unsigned child) { search(side, child); });
  search(dualOf(side), 0);
}

void StageNetwork::joinSharers(Signal net, Signal host) {
  if (level(net) < level(host))
    raise(net, level(host), host);
  else
    raise(host, level(net), net);
  std::swap(modify(net).nextSharer, modify(host).nextSharer);
  totalCost -= sharedSaving(net);
}

bool StageNetwork::shareWith(Signal net, const Host &host) {
  unsigned members = 0;
  forEachSharer(host.net, [&](Signal) { ++members; });
  if (members >= kMaxSharers)
    return false;
  // Sharers have one level, so the lower of the two must be able to rise without lifting the other.
  const bool hostIsLower = level(host.net) < level(net);
  const Signal lower = hostIsLower ? host.net : net, higher = hostIsLower ? net : host.net;
  if (reaches(lower, higher))
    return false;

  Stack mine = stackOn(net, host.side), theirs = stackOn(host.net, host.side);
  alignStacks(mine, theirs, shares(host.net));
  modify(net).stack = mine;
  modify(host.net).stack = theirs;
  joinSharers(net, host.net);
  return true;
}

bool StageNetwork::reaches(Signal from, Signal to) {
  const uint32_t ceiling = level(to);
  ++searchMark;
  forEachSharer(to, [&](Signal member) { searchMarks[member.code] = searchMark; });
  ++searchMark;
  frontier.assign({from});
  bool found = false;
  for (size_t next = 0; next < frontier.size() && !found; ++next) {
    if (searchMarks[frontier[next].code] == searchMark)
      continue;
    forEachSharer(frontier[next], [&](Signal member) {
      work += 10;
      searchMarks[member.code] = searchMark;
      for (const Signal reader : readers(member)) {
        found |= searchMarks[reader.code] == searchMark - 1;
        if (level(reader) < ceiling)
          frontier.push_back(reader);
      }
    });
  }
  return found;
}

void StageNetwork::share(Signal net, Random &random) {
  SmallVector<Host, 16> hosts;
  findHosts(net, random, hosts);
  for (unsigned tries = 0; tries < kMaxHostsTried && !hosts.empty(); ++tries) {
    std::swap(hosts.front(), hosts[random.below(hosts.size())]);
    const Host best = *std::max_element(hosts.begin(), hosts.end(),
                                        [](Host a, Host b) { return a.saving < b.saving; });
    if (shareWith(net, best))
      return;
    // The other members of that group would close the same loop.
    llvm::erase_if(hosts, [&](Host host) {
      return host.net == best.net || (shares(best.net) && level(host.net) == level(best.net) &&
                                      stack(host.net).parts[0] == stack(best.net).parts[0]);
    });
  }
}

} // namespace gatec::cmos
