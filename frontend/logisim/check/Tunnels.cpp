#include "frontend/logisim/check/SheetCheck.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::logisim {
namespace {

struct TunnelGroup {
  const PartPort *first = nullptr;
  unsigned count = 0;
};

/// A name without its letter case, spaces and separators.
std::string looseSpelling(StringRef name) {
  std::string loose;
  for (const char c : name)
    if (!StringRef(" _-.").contains(c))
      loose += llvm::toLower(c);
  return loose;
}

/// Names that share one of these are a slip of one letter apart. D1 and D2 are no such slip, and
/// nor are A and B.
SmallVector<std::string> nearSpellings(StringRef name) {
  constexpr size_t kShortest = 4, kLongest = 64;
  const std::string loose = looseSpelling(name);
  SmallVector<std::string> spellings{loose};
  if (loose.size() >= kShortest && loose.size() <= kLongest)
    for (size_t index = 0; index < loose.size(); ++index)
      if (llvm::isAlpha(loose[index]))
        spellings.push_back(std::string(loose).erase(index, 1));
  return spellings;
}

} // namespace

void checkTunnels(SheetCheck &sheet) {
  const Layout &layout = sheet.layout;
  std::map<StringRef, TunnelGroup> groups;
  std::vector<bool> isRead(layout.netCount);
  for (const PartPort &port : layout.ports) {
    if (layout.is(port.part, "Tunnel") && layout.parts[port.part].losesLabel) {
      sheet.warn("erased-label", port.point, layout.describe(port.part) + " joins nothing",
                 {{"Logisim-evolution erases a label that is also the name of a part or circuit"}});
      sheet.explain(port.bundle);
    } else if (layout.is(port.part, "Tunnel")) {
      TunnelGroup &group = groups[sheet.component(port.part).label().trim()];
      group.first = group.count++ ? group.first : &port;
    } else if (port.role == PortRole::Input) {
      for (const unsigned net : layout.netsOf(port.bundle))
        isRead[net] = true;
    }
  }
  groups.erase("");
  auto feedsSomething = [&](unsigned bundle) {
    return llvm::any_of(layout.netsOf(bundle), [&](unsigned net) { return isRead[net]; });
  };

  std::map<std::string, StringRef> drivenNames;
  for (const auto &[name, group] : groups)
    if (sheet.isDriven(group.first->bundle))
      for (std::string &spelling : nearSpellings(name))
        drivenNames.try_emplace(std::move(spelling), name);

  std::set<StringRef> reported;
  for (const auto &[name, group] : groups) {
    const PartPort &tunnel = *group.first;
    if (sheet.isDriven(tunnel.bundle) || !feedsSomething(tunnel.bundle))
      continue;
    for (const std::string &spelling : nearSpellings(name)) {
      const auto meant = drivenNames.find(spelling);
      if (meant == drivenNames.end())
        continue;
      const PartPort &other = *groups[meant->second].first;
      sheet.warn(
          "tunnel-name", tunnel.point,
          formatv("nothing drives the tunnel \"{0}\"; should it be \"{1}\"?", name, meant->second),
          {sheet.noteAt(other.point, layout.describe(other.part) + " is driven")});
      sheet.explain(tunnel.bundle);
      reported.insert({name, meant->second});
      break;
    }
  }

  auto isStarved = [&](const auto &entry) {
    const unsigned bundle = entry.second.first->bundle;
    return entry.second.count == 1 && !reported.count(entry.first) && !sheet.isDriven(bundle) &&
           feedsSomething(bundle);
  };
  const bool anyIsStarved = llvm::any_of(groups, isStarved);
  for (const auto &entry : groups) {
    const auto &[name, group] = entry;
    const PartPort &tunnel = *group.first;
    // A signal that is named and not used does no harm, unless it was meant for a starved tunnel.
    const bool isSpare =
        group.count == 1 && !reported.count(name) && !feedsSomething(tunnel.bundle);
    if (!isStarved(entry) && !(isSpare && anyIsStarved && sheet.isDriven(tunnel.bundle)))
      continue;
    sheet.warn("lone-tunnel", tunnel.point, formatv("the tunnel \"{0}\" has no partner", name));
    sheet.explain(tunnel.bundle);
  }
}

} // namespace gatec::logisim
