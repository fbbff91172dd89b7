#include "frontend/logisim/picture/DrawSheet.h"
#include "frontend/logisim/picture/Pen.h"

#include <map>

namespace gatec::logisim {

void drawMarks(const Layout &layout, ArrayRef<Diagnostic> marks, Picture &picture) {
  constexpr Colour kErrorColour = 0xffe01020, kWarningColour = 0xffe07000;
  std::multimap<Point, unsigned> partsAt;
  for (unsigned part = 0; part < layout.parts.size(); ++part)
    partsAt.emplace(layout.sheet.circuit->components[part].location, part);

  auto isHere = [&](const Place &place) {
    return place.point && place.sheet == layout.sheet.circuit->name &&
           place.file == layout.sheet.project->path;
  };
  // The part located there, and of several the one that the message names; else just the point.
  auto subjectOf = [&](Point point, StringRef message) {
    std::optional<Bounds> subject;
    for (const auto &[location, part] : llvm::make_range(partsAt.equal_range(point)))
      if (!subject || message.contains(layout.describe(part)))
        subject = layout.parts[part].bounds;
    const Bounds box = subject.value_or(Bounds{point.x - 4, point.y - 4, 8, 8});
    return Bounds{box.x - 5, box.y - 5, box.width + 10, box.height + 10};
  };

  for (const Diagnostic &mark : marks) {
    if (!isHere(mark.place))
      continue;
    const Colour colour = mark.severity == Severity::Error ? kErrorColour : kWarningColour;
    const std::string number = std::to_string(picture.captions.size() + 1);
    const Pen pen{picture.items.emplace_back(Picture::Item{mark.message})};
    for (const Note &note : mark.notes)
      if (isHere(note.place))
        pen.box(subjectOf(*note.place.point, note.message), {colour, 1}, 9);
    const Bounds ring = subjectOf(*mark.place.point, mark.message);
    const Spot badge{ring.x - 3.0, ring.y - 3.0};
    pen.box(ring, {colour, 2.5, colour & 0x33ffffff}, 9);
    pen.circle(badge, 8, {0, 0, colour});
    pen.text(number, badge, {.size = 11, .colour = kWhite, .bold = true});
    picture.captions.push_back(number + ". " + mark.message);
  }
}

} // namespace gatec::logisim
