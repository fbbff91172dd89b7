#include "cli/Console.h"

#include <llvm/ADT/ScopeExit.h>

#include <chrono>
#include <clocale>

#define NCURSES_NOMACROS
#include <curses.h>

namespace gatec {
namespace {

using WallClock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kFrameTime{20};

/// The nearest of the terminal's colours: the 6 x 6 x 6 cube if it has that, else the basic eight.
int terminalColour(play::Colour colour) {
  const int steps = COLORS >= 256 ? 6 : 2;
  auto level = [&](int shift) {
    return static_cast<int>((colour >> shift & 0xFF) * (steps - 1) + 127) / 255;
  };
  if (steps == 2)
    return level(16) * COLOR_RED | level(8) * COLOR_GREEN | level(0) * COLOR_BLUE;
  return 16 + 36 * level(16) + 6 * level(8) + level(0);
}

class Console {
public:
  explicit Console(play::Session &session)
      : session(session), sheet(newpad(session.size().y + 1, session.size().x + 1), delwin) {
    if (!sheet)
      fail("too-large", {}, "the sheet is too large for a terminal");
    cbreak();
    noecho();
    keypad(stdscr, true);
    set_escdelay(kFrameTime.count());
    curs_set(0);
    start_color();
    use_default_colors();
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, nullptr);
    mouseinterval(0);
  }

  void run() {
    for (WallClock::time_point last = WallClock::now();;) {
      const WallClock::time_point start = WallClock::now();
      const WallClock::time_point end = start + kFrameTime;
      session.advance(std::chrono::duration<double>(start - std::exchange(last, start)).count(),
                      [&] { return WallClock::now() < end; });
      draw();
      do {
        wtimeout(stdscr,
                 std::max<int>(0, (end - WallClock::now()) / std::chrono::milliseconds(1) + 1));
        if (const int key = wgetch(stdscr); key != ERR && !handle(key))
          return;
      } while (WallClock::now() < end);
    }
  }

private:
  static constexpr Point kMargin{1, 0};

  void draw() {
    const Point view{COLS - kMargin.x, LINES - 1};
    scrolled = {std::clamp(scrolled.x, 0, std::max(0, session.size().x - view.x)),
                std::clamp(scrolled.y, 0, std::max(0, session.size().y - view.y))};
    werase(sheet.get());
    for (const play::Span &span : session.draw()) {
      const int pair =
          span.colour == play::kPlain ? 0 : alloc_pair(terminalColour(span.colour), -1);
      wattr_set(sheet.get(), span.isInverted ? A_REVERSE : A_NORMAL, std::max(pair, 0), nullptr);
      mvwaddstr(sheet.get(), span.at.y, span.at.x, span.text.c_str());
    }
    const bool overflows = session.size().x > view.x || session.size().y > view.y;
    std::string status = " " + session.status() + (overflows ? "  arrows scroll" : "");
    status.resize(COLS, ' ');
    werase(stdscr);
    wattr_set(stdscr, A_REVERSE, 0, nullptr);
    mvwaddstr(stdscr, LINES - 1, 0, status.c_str());
    wnoutrefresh(stdscr);
    pnoutrefresh(sheet.get(), scrolled.y, scrolled.x, 0, kMargin.x, view.y - 1, COLS - 1);
    doupdate();
  }

  bool handle(int key) {
    constexpr int kScrollStep = 8;
    switch (key) {
    case KEY_MOUSE: handleMouse(); return true;
    case KEY_LEFT: scrolled.x -= kScrollStep; return true;
    case KEY_RIGHT: scrolled.x += kScrollStep; return true;
    case KEY_PPAGE: scrolled.y -= kScrollStep; return true;
    case KEY_NPAGE: scrolled.y += kScrollStep; return true;
    case KEY_UP:
    case KEY_DOWN:
      if (!session.hasSelection())
        scrolled.y += key == KEY_UP ? -1 : 1;
      return session.type(key == KEY_UP ? play::kUp : play::kDown);
    case KEY_BTAB: return session.type(play::kBackTab);
    case KEY_ENTER: return session.type(play::kEnter);
    case KEY_BACKSPACE: return session.type('\b');
    default: return key > 127 || session.type(key);
    }
  }

  void handleMouse() {
    // ncurses hands over the events of one burst newest first.
    std::vector<MEVENT> events;
    for (MEVENT event; getmouse(&event) == OK;)
      events.push_back(event);
    for (const MEVENT &event : llvm::reverse(events))
      if (event.bstate & BUTTON1_PRESSED)
        session.mouseDown(Point{event.x, event.y} + scrolled - kMargin);
      else
        session.mouseUp();
  }

  play::Session &session;
  std::unique_ptr<WINDOW, int (*)(WINDOW *)> sheet;
  Point scrolled;
};

} // namespace

void runOnConsole(play::Session &session) {
  std::setlocale(LC_CTYPE, "C.UTF-8");
  SCREEN *screen = newterm(nullptr, stdout, stdin);
  if (!screen)
    fail("no-terminal", {}, "the environment variable TERM names no known terminal");
  const auto restore = llvm::make_scope_exit([&] {
    endwin();
    delscreen(screen);
  });
  Console(session).run();
}

} // namespace gatec
