#include "backends/play/Session.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::play {

Session::Session(Design design, std::vector<Widget> panel, double cyclesPerSecond)
    : simulator(std::move(design)), widgets(std::move(panel)), extent(placeWidgets(widgets)),
      cyclesPerSecond(cyclesPerSecond),
      hasClock(llvm::any_of(simulator.ports(), [](const Port &port) { return port.isClock(); })),
      isRunning(hasClock) {
  restart();
}

void Session::restart() {
  simulator.reset();
  states.assign(widgets.size(), {});
  presses.clear();
  ticks = 0;
  // A pin that may float starts at 0, as it does on opening the file.
  for (const Widget &widget : widgets)
    if (widget.kind == Widget::Kind::Input)
      simulator.set(widget.ports[0], {simulator.ports()[widget.ports[0]].rest.value});
  settle();
}

void Session::settle() {
  oscillates = !simulator.settle();
  bool changed = false;
  for (auto [widget, state] : llvm::zip(widgets, states))
    changed |= follow(widget, state, simulator, ticks);
  if (changed)
    oscillates = !simulator.settle();
}

void Session::step() {
  if (!hasClock)
    return;
  oscillates = !simulator.tick();
  ++ticks;
  if (!oscillates)
    settle();
}

void Session::set(unsigned widget, uint64_t value) {
  const unsigned port = widgets[widget].ports[0];
  simulator.set(port, {value & lowMask(simulator.ports()[port].width)});
  settle();
}

void Session::operate(unsigned widget, unsigned bit, bool byMouse) {
  // While the clock is paused a button stays down, so that it can be stepped past.
  if (widgets[widget].kind == Widget::Kind::Button && (isRunning || !hasClock || byMouse))
    presses.push_back({widget, byMouse});
  else if (widgets[widget].kind != Widget::Kind::Keyboard)
    set(widget, simulator.get(widgets[widget].ports[0]).value ^ uint64_t{1} << bit);
}

void Session::workButtons() {
  constexpr uint64_t kTicksInPhase = 4;
  if (presses.empty())
    return;
  Press &press = presses.front();
  const bool hasLasted = !isRunning || oscillates || ticks >= press.since + kTicksInPhase;
  const uint64_t rest = simulator.ports()[widgets[press.widget].ports[0]].rest.value;
  if (press.phase == Press::Waiting) {
    press = {press.widget, press.isHeldByMouse, Press::Down, ticks};
    set(press.widget, ~rest);
  } else if (press.phase == Press::Down && hasLasted && !press.isHeldByMouse) {
    press = {press.widget, false, Press::Up, ticks};
    set(press.widget, rest);
  } else if (press.phase == Press::Up && hasLasted) {
    presses.pop_front();
  }
}

void Session::advance(double seconds, function_ref<bool()> hasTime) {
  constexpr uint64_t kTicksBetweenChecks = 16;
  workButtons();
  if (!isRunning)
    return;
  for (ticksDue += 2 * cyclesPerSecond * seconds; ticksDue >= 1; --ticksDue) {
    if (!oscillates)
      step();
    if (oscillates || (ticks % kTicksBetweenChecks == 0 && !hasTime()))
      ticksDue = 1;
  }
}

void Session::select(int step) {
  const int count = widgets.size();
  int next = selected ? *selected : step > 0 ? -1 : 0;
  for (int tries = 0; tries < count; ++tries) {
    next = (next + step + count) % count;
    if (widgets[next].takesInput()) {
      selected = next;
      return;
    }
  }
}

bool Session::typeIntoSelected(int key) {
  const Widget &widget = widgets[*selected];
  const uint64_t value = simulator.get(widget.ports[0]).value;
  const bool isWord = widget.kind == Widget::Kind::Input && widget.grid.x > 1;
  if (widget.kind == Widget::Kind::Keyboard && key < 127) {
    states[*selected].lines[0] += static_cast<char>(key);
    settle();
  } else if (key == kEnter) {
    operate(*selected, 0, false);
  } else if (widget.kind == Widget::Kind::Input && (key == kUp || key == kDown)) {
    set(*selected, key == kUp ? value + 1 : value - 1);
  } else if (isWord && key < 127 && llvm::isHexDigit(key)) {
    set(*selected, value << 4 | llvm::hexDigitValue(key));
  } else {
    return false;
  }
  return true;
}

bool Session::type(int key) {
  constexpr double kSlowest = 0.25;
  constexpr double kFastest = 1e9;
  if (key == kTab || key == kBackTab)
    select(key == kTab ? 1 : -1);
  else if (key == kEscape)
    selected.reset();
  else if (key == kRestart)
    restart();
  else if (selected && typeIntoSelected(key))
    return true;
  else if (key == ' ')
    isRunning = hasClock && !isRunning;
  else if (key == '.')
    step();
  else if (key == '+' || key == '=' || key == '-')
    cyclesPerSecond = std::clamp(cyclesPerSecond * (key == '-' ? 0.5 : 2), kSlowest, kFastest);
  for (unsigned widget = 0; widget < widgets.size(); ++widget)
    if (key && widgets[widget].key == key)
      operate(widget, 0, false);
  return key != 'q';
}

void Session::mouseDown(Point cell) {
  mouseUp();
  selected.reset();
  for (unsigned index = 0; index < widgets.size(); ++index) {
    const Widget &widget = widgets[index];
    const int x = cell.x - widget.cell.x;
    if (!widget.takesInput() || cell.y != widget.cell.y || x >= bodySize(widget).x ||
        x < -columnsOf(leftLabel(widget)))
      continue;
    if (widget.grid.x > 1 || widget.kind == Widget::Kind::Keyboard)
      selected = index;
    if (widget.grid.x == 1 || x >= 0)
      operate(index, widget.grid.x == 1 ? 0 : widget.grid.x - 1 - x, true);
  }
}

void Session::mouseUp() {
  for (Press &press : presses)
    press.isHeldByMouse = false;
}

std::vector<Span> Session::draw() const {
  std::vector<Span> spans;
  for (unsigned index = 0; index < widgets.size(); ++index)
    drawWidget(widgets[index], states[index], simulator, ticks, selected == index, spans);
  return spans;
}

std::string Session::status() const {
  if (oscillates)
    return "The circuit oscillates. Change an input, or press Ctrl-R to restart.";
  if (selected && widgets[*selected].kind == Widget::Kind::Keyboard)
    return "Typing into the keyboard.  Esc leave";
  if (selected)
    return "Enter work it  Up/Down count  0-f type hex  Tab next  Esc leave";
  const StringRef always = "Tab select  Ctrl-R restart  q quit";
  if (!hasClock)
    return always.str();
  if (!isRunning)
    return formatv("Paused at tick {0}  Space run  . step  {1}", ticks, always);
  return formatv("{0:f1} Hz  Space pause  +/- speed  {1}", cyclesPerSecond, always);
}

} // namespace gatec::play
