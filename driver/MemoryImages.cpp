#include "driver/MemoryImages.h"

#include "frontend/PortMatch.h"
#include "frontend/tables/MemoryImage.h"

namespace gatec {
namespace {

using Memories = SmallVector<Memory *>;

Memories findMemories(Design &design, function_ref<bool(const Memory &, bool isRam)> isWanted) {
  Memories found;
  for (Module &module : design.modules) {
    std::vector<bool> isRam(module.memories.size());
    for (const Cell &cell : module.cells)
      if (cell.op == Op::MemoryWrite)
        isRam[cell.parameter] = true;
    for (size_t index = 0; index < isRam.size(); ++index)
      if (isWanted(module.memories[index], isRam[index]))
        found.push_back(&module.memories[index]);
  }
  return found;
}

Memories findRams(Design &design) {
  Memories found = findMemories(design, [](const Memory &, bool isRam) { return isRam; });
  if (found.empty())
    fail("no-memory", design.parts.front().place, "the circuit has no RAM",
         {{"to fill a ROM, write LABEL=FILE, or ROM=FILE for the only one"}});
  return found;
}

Memories findLabelled(Design &design, StringRef label) {
  Memories found = findMemories(design, [&](const Memory &one, bool) { return one.name == label; });
  if (found.empty())
    found =
        findMemories(design, [&](const Memory &one, bool) { return isSameName(one.name, label); });
  if (found.empty() && label.equals_insensitive("rom")) {
    found = findMemories(design, [](const Memory &, bool isRam) { return !isRam; });
    if (found.size() != 1)
      fail("no-memory", design.parts.front().place,
           formatv("the circuit has {0} ROMs, and none is labelled \"{1}\"", found.size(), label));
  }
  if (found.empty())
    fail("no-memory", design.parts.front().place, formatv("no memory is labelled \"{0}\"", label));
  return found;
}

} // namespace

std::vector<unsigned> loadMemoryImages(Design &design, ArrayRef<std::string> requests,
                                       const FileSource &files) {
  std::vector<unsigned> widths;
  for (const StringRef request : requests) {
    const bool labelled = request.contains('=') && !files.exists(request);
    const auto [label, path] = labelled ? request.split('=') : std::pair(StringRef(), request);
    const std::string bytes = files.read(path);
    for (Memory *memory : labelled ? findLabelled(design, label) : findRams(design)) {
      memory->image = std::make_shared<MemoryImage>(
          readMemoryImage(bytes, {memory->addressWidth, memory->dataWidth}, {path.str()}));
      widths.push_back(memory->dataWidth);
    }
  }
  return widths;
}

} // namespace gatec
