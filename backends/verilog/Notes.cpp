#include "backends/verilog/Notes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace gatec::verilog {
namespace {

/// In Logisim's units, in which a gate is 50 long.
constexpr int kLineSpacing = 25, kParagraphSlack = 150, kNoteReach = 80;

struct Paragraph {
  Point lastLine;
  std::string text;
};

/// Leaves out repeats, and what only labels a pin or numbers it.
std::vector<Paragraph> readParagraphs(const Design &design, const Module &module) {
  std::multimap<std::pair<int, int>, StringRef> lines;
  for (PartId id : module.parts)
    if (const Part &part = design.parts[id]; part.kind == "Text" && part.place.point)
      lines.emplace(std::pair(part.place.point->y, part.place.point->x),
                    StringRef(part.label).trim());
  llvm::StringSet<> seen;
  for (const Port &port : module.ports)
    seen.insert(port.name);
  std::vector<Paragraph> paragraphs;
  for (const auto &[at, text] : lines) {
    const Point point{at.second, at.first};
    const bool isNumber = text.size() <= 2 && llvm::none_of(text, llvm::isAlpha);
    if (isNumber || !seen.insert(text).second)
      continue;
    // A paragraph that this line continues is among the last few.
    const auto recent = MutableArrayRef<Paragraph>(paragraphs).take_back(8);
    Paragraph *above = llvm::find_if(recent, [&](const Paragraph &paragraph) {
      const Point step = point - paragraph.lastLine;
      return step.y <= kLineSpacing && std::abs(step.x) <= kParagraphSlack;
    });
    if (above == recent.end())
      paragraphs.push_back({point, text.str()});
    else
      *above = {point, above->text + (point.y == above->lastLine.y ? "   " : "\n") + text.str()};
  }
  return paragraphs;
}

/// The cell whose statement `value` is written in, if that statement can carry a comment.
Value statementOf(const Module &module, const Layout &layout, Value value) {
  while (layout.isInline(value) && !layout.drivesPort[value] && !layout.readers[value].empty())
    value = layout.readers[value].front();
  if (layout.forms[value] == Form::Target || layout.forms[value] == Form::Piece)
    return module[value].operands[0];
  return changesMemory(module[value].op) ? kNoValue : value;
}

} // namespace

Notes::Notes(const Design &design, const Module &module, const Layout &layout) {
  // A KiCad sheet's text has no position. A module may also hold sheets that have no logic.
  for (PartId id : module.parts)
    if (const Part &part = design.parts[id];
        part.kind == "Text" && !part.place.point &&
        part.place.sheet == design.parts[module.parts.front()].place.sheet)
      heading += part.label + "\n";
  const std::vector<Paragraph> paragraphs = readParagraphs(design, module);
  if (paragraphs.empty())
    return;
  std::multimap<int, std::pair<int, Value>> rows;
  for (Value value : layout.order)
    if (const Cell &cell = module[value]; cell.op > Op::SignExtend)
      if (const std::optional<Point> point = design.parts[cell.part].place.point)
        rows.emplace(point->y, std::pair(point->x, value));

  for (const auto &[point, text] : paragraphs) {
    // Text runs sideways from its position, so distance counts for less that way.
    std::pair<int, Value> nearest{kNoteReach, kNoValue};
    for (const auto &[y, cell] : llvm::make_range(rows.lower_bound(point.y - kNoteReach),
                                                  rows.upper_bound(point.y + kNoteReach)))
      nearest = std::min(nearest,
                         {std::abs(y - point.y) + std::abs(cell.first - point.x) / 3, cell.second});
    const Value statement =
        nearest.second == kNoValue ? kNoValue : statementOf(module, layout, nearest.second);
    (statement == kNoValue ? heading : beside[statement]) += text + "\n";
  }
}

} // namespace gatec::verilog
