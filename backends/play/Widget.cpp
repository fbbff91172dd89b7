#include "backends/play/Widget.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Unicode.h>

#include <climits>
#include <map>

namespace gatec::play {
namespace {

using Kind = Widget::Kind;

/// A label's first letter is its key if no other of its kind starts so. The rest take what is left.
void assignKeys(MutableArrayRef<Widget> widgets) {
  std::string free = "1234567890abcdefghijklmnoprstuvwxyz";
  auto initial = [](const Widget &widget) { return llvm::toLower(widget.label[0]); };
  auto give = [&](Widget &widget, size_t index) {
    if (index < free.size() && !widget.key) {
      widget.key = free[index];
      free.erase(index, 1);
    }
  };
  for (const Kind kind : {Kind::Button, Kind::Input}) {
    auto group = llvm::make_filter_range(
        widgets, [&](const Widget &widget) { return widget.kind == kind && widget.grid.x == 1; });
    std::string initials;
    for (const Widget &widget : group)
      initials += initial(widget);
    for (Widget &widget : group)
      if (llvm::count(initials, initial(widget)) == 1)
        give(widget, free.find(initial(widget)));
    for (Widget &widget : group)
      give(widget, 0);
  }
}

/// Moves widgets along one axis, keeping level those that are level on the sheet. `after` gives the
/// least place of a widget, in view of one that comes earlier.
void compact(MutableArrayRef<Widget> widgets, int Point::*axis,
             function_ref<int(const Widget &)> least,
             function_ref<int(const Widget &, const Widget &)> after) {
  std::map<int, std::vector<Widget *>> levels;
  for (Widget &widget : widgets)
    levels[widget.topLeft.*axis].push_back(&widget);
  std::vector<const Widget *> placed;
  for (const auto &level : levels) {
    auto placeFor = [&](const Widget &widget, int place) {
      for (const Widget *earlier : placed)
        place = std::max(place, after(*earlier, widget));
      return place;
    };
    int shared = 0;
    for (const Widget *widget : level.second)
      shared = std::max(shared, placeFor(*widget, least(*widget)));
    // Only those that lie on one another part from the rest.
    for (Widget *widget : level.second) {
      widget->cell.*axis = placeFor(*widget, shared);
      placed.push_back(widget);
    }
  }
}

int rowAfter(const Widget &above, const Widget &below) {
  constexpr int kClearGap = 30;
  constexpr int kTallestBeside = 3;
  const int gap = below.topLeft.y - above.bottomRight.y;
  const int height = bodySize(above).y;
  if (above.topLeft.x < below.bottomRight.x && below.topLeft.x < above.bottomRight.x)
    return above.cell.y + height + (gap >= 2 * kClearGap && gap < 3 * kClearGap);
  return above.cell.y + (gap >= kClearGap ? std::min(height, kTallestBeside) : 0);
}

int rightEdge(const Widget &widget) {
  return widget.cell.x + bodySize(widget).x + columnsOf(rightLabel(widget));
}

int columnAfter(const Widget &left, const Widget &right) {
  const bool sharesRows = left.cell.y < right.cell.y + bodySize(right).y &&
                          right.cell.y < left.cell.y + bodySize(left).y;
  const int label = columnsOf(leftLabel(right));
  return sharesRows ? rightEdge(left) + (label ? 2 : 1) + label : 0;
}

} // namespace

Widget widgetFor(const Port &port, unsigned number) {
  Widget widget{llvm::StringSwitch<Kind>(port.kind)
                    .Case("button", Kind::Button)
                    .Case("keyboard", Kind::Keyboard)
                    .Case("led", Kind::Led)
                    .Case("seven-segment", Kind::Segments)
                    .Case("hex-digit", Kind::Hex)
                    .Case("tty", Kind::Tty)
                    .Default(port.isInput() ? Kind::Input : Kind::Output),
                port.name,
                {number}};
  if (port.kind == "rgb-led" && port.width == 3)
    widget.kind = Kind::RgbLed;
  if (widget.kind == Kind::Input || widget.kind == Kind::Output)
    widget.grid.x = port.width;
  if (widget.kind == Kind::Tty)
    widget.grid = {32, 8};
  return widget;
}

int columnsOf(StringRef text) {
  const int columns = llvm::sys::unicode::columnWidthUTF8(text);
  return columns < 0 ? text.size() : columns;
}

std::string leftLabel(const Widget &widget) {
  const bool isKey = widget.label == std::string(1, widget.key);
  return widget.takesInput() && !widget.label.empty() && !isKey ? widget.label + " " : "";
}

std::string rightLabel(const Widget &widget) {
  if (widget.kind == Kind::Input && widget.key)
    return formatv(" ({0})", widget.key);
  const bool isShown = widget.kind >= Kind::Output && widget.kind <= Kind::RgbLed;
  return isShown && !widget.label.empty() ? " " + widget.label : "";
}

Point bodySize(const Widget &widget) {
  switch (widget.kind) {
  case Kind::Text: return {columnsOf(widget.label), 1};
  case Kind::Button: return {3, 1};
  case Kind::Keyboard: return {16, 1};
  case Kind::Segments:
  case Kind::Hex: return {4, 3};
  case Kind::Matrix: return {2 * widget.grid.x, widget.grid.y};
  case Kind::Tty: return widget.grid + Point{2, 2};
  default: return widget.grid;
  }
}

Point placeWidgets(MutableArrayRef<Widget> widgets) {
  // A column stands for a letter's width on the sheet, or more if that would be too wide.
  constexpr int kColumnsAimedAt = 66;
  constexpr int kLetterWidth = 7;
  int leftmost = INT_MAX;
  int rightmost = INT_MIN;
  for (const Widget &widget : widgets) {
    leftmost = std::min(leftmost, widget.topLeft.x);
    rightmost = std::max(rightmost, widget.topLeft.x);
  }
  auto column = [&](const Widget &widget) {
    const double scale =
        std::max<double>(kLetterWidth, (1.0 * rightmost - leftmost) / kColumnsAimedAt);
    return std::max<int>(columnsOf(leftLabel(widget)), (1.0 * widget.topLeft.x - leftmost) / scale);
  };
  assignKeys(widgets);
  compact(
      widgets, &Point::y, [](const Widget &) { return 0; }, rowAfter);
  compact(widgets, &Point::x, column, columnAfter);
  Point size;
  for (const Widget &widget : widgets)
    size = {std::max(size.x, rightEdge(widget)),
            std::max(size.y, widget.cell.y + bodySize(widget).y)};
  return size;
}

} // namespace gatec::play
