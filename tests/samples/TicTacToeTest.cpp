#include "passes/logic/BitBlast.h"
#include "tests/samples/Script.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

#include <bit>
#include <random>

namespace gatec::test::noughts {
namespace {

constexpr unsigned kAllCells = 0777;
constexpr unsigned kLines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

bool hasLine(unsigned held) {
  return llvm::any_of(kLines, [&](unsigned line) { return (held & line) == line; });
}

unsigned bestMove(unsigned us, unsigned them) {
  const unsigned empty = kAllCells & ~us & ~them;
  for (const unsigned held : {us, them})
    for (const unsigned line : kLines)
      if (std::popcount(held & line) == 2 && empty & line)
        return empty & line;
  // What they must hold, and the cell to play.
  constexpr std::pair<unsigned, unsigned> kRules[] = {
      {0401, 7}, {0104, 7}, {0240, 8}, {0, 4}, {0400, 0}, {0001, 8}, {0100, 2}, {0004, 6},
      {0, 0},    {0, 2},    {0, 6},    {0, 8}, {0, 1},    {0, 3},    {0, 5},    {0, 7}};
  for (const auto &[theirs, cell] : kRules)
    if ((them & theirs) == theirs && empty >> cell & 1)
      return 1 << cell;
  return 0;
}

unsigned askEngine(Game &engine, unsigned us, unsigned them) {
  engine.set("us", us);
  engine.set("them", them);
  engine.run();
  return engine.get("move");
}

/// How many of the games from this board the engine loses. `games` counts them all.
unsigned countLosses(Game &engine, unsigned us, unsigned them, bool isOurTurn, unsigned &games) {
  if (hasLine(us) || hasLine(them) || (us | them) == kAllCells) {
    ++games;
    return hasLine(them);
  }
  if (isOurTurn) {
    const unsigned move = askEngine(engine, us, them);
    REQUIRE((std::has_single_bit(move) && !(move & (us | them))));
    return countLosses(engine, us | move, them, false, games);
  }
  unsigned losses = 0;
  for (unsigned cell = 1; cell < kAllCells; cell <<= 1)
    if (!(cell & (us | them)))
      losses += countLosses(engine, us, them | cell, true, games);
  return losses;
}

struct Match {
  unsigned held[2] = {};
  unsigned turn = 0;

  bool isWon() const { return hasLine(held[0]) || hasLine(held[1]); }
  bool isFull() const { return (held[0] | held[1]) == kAllCells; }
  void play(unsigned cells) {
    if (isWon() || !std::has_single_bit(cells) || cells & (held[0] | held[1]))
      return;
    held[turn] |= cells;
    turn ^= 1;
  }
};

TEST_CASE("the tic-tac-toe engine follows its rules on every board", "[samples]") {
  Game engine("tic-tac-toe", "Engine");
  for (unsigned us = 0; us <= kAllCells; ++us)
    for (unsigned them = 0; them <= kAllCells; ++them)
      if (!(us & them) && askEngine(engine, us, them) != bestMove(us, them))
        FAIL("us " << us << ", them " << them);
  for (const bool engineStarts : {true, false}) {
    unsigned games = 0;
    CHECK(countLosses(engine, 0, 0, engineStarts, games) == 0);
    CHECK(games > 50);
  }
}

TEST_CASE("the tic-tac-toe engine equals its ROM", "[samples]") {
  const std::string path = samplePath("tic-tac-toe");
  const Outcome outcome =
      Workspace().gatec({"equiv", path, path, "--top-a", "Engine", "--top-b", "EngineRom", "--care",
                         sourcePath("samples/tic-tac-toe/boards.circ")});
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
}

TEST_CASE("tic-tac-toe follows its rules", "[samples]") {
  Script script("tic-tac-toe");
  std::mt19937 random(1);
  unsigned endings[3] = {};
  for (unsigned round = 0; round < 24; ++round) {
    Match match;
    const bool hasComputer = round % 3 == 0;
    script.set("vs_computer", hasComputer);
    for (unsigned presses = 0; presses < 30; ++presses) {
      const unsigned cell = random() % 9;
      const unsigned cells = 1 << cell | (random() % 6 ? 0 : 1 << random() % 9);
      if (std::has_single_bit(cells) && random() % 2)
        script.press(std::to_string(cell + 1), 1, 2 + random() % 4);
      else
        script.press("press", cells, 2 + random() % 4);
      match.play(cells);
      if (hasComputer && match.turn == 1)
        match.play(bestMove(match.held[1], match.held[0]));
      script.expect("x", match.held[0]);
      script.expect("o", match.held[1]);
      script.expect("turn", match.turn);
      script.expect("x_wins", hasLine(match.held[0]));
      script.expect("o_wins", hasLine(match.held[1]));
      script.expect("draw", match.isFull() && !match.isWon());
    }
    if (match.isWon() || match.isFull())
      ++endings[match.isWon() ? hasLine(match.held[1]) : 2];
    script.press("reset");
  }
  CHECK(llvm::count(endings, 0) == 0);
  script.checkCpp();
  script.checkVerilog();
}

TEST_CASE("tic-tac-toe has 19 flip-flops", "[samples]") {
  CHECK(bitBlast(Game("tic-tac-toe").design, Fidelity::Hardware).state.size() == 19);
}

} // namespace
} // namespace gatec::test::noughts
