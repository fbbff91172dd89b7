#include "ir/Builder.h"
#include "ir/TextForm.h"
#include "tests/samples/Script.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

#include <random>
#include <set>

namespace gatec::test::mastermind {
namespace {

struct Score {
  unsigned exact = 0;
  unsigned misplaced = 0;
};

/// Each colour matches as often as the side that has fewer of it.
Score score(unsigned code, unsigned guess, unsigned bits) {
  unsigned counts[2][8] = {};
  Score result;
  for (unsigned peg = 0; peg < 4; ++peg, code >>= bits, guess >>= bits) {
    const unsigned mask = (1 << bits) - 1;
    ++counts[0][code & mask];
    ++counts[1][guess & mask];
    result.exact += (code & mask) == (guess & mask);
  }
  for (unsigned colour = 0; colour < 8; ++colour)
    result.misplaced += std::min(counts[0][colour], counts[1][colour]);
  result.misplaced -= result.exact;
  return result;
}

/// The same rule as a netlist, so that it can be proved on all 2^24 inputs.
Design scoringRule() {
  Design design;
  Builder ops(design.modules.emplace_back(Module{"rule"}));
  const Value code = ops.input({.name = "code", .width = 12});
  const Value guess = ops.input({.name = "guess", .width = 12});
  auto countPegs = [&](function_ref<Value(unsigned)> holds) {
    Value count = ops.zeros(3);
    for (unsigned peg = 0; peg < 4; ++peg)
      count = ops.binary(Op::Add, count, ops.zeroExtend(holds(3 * peg), 3));
    return count;
  };
  const Value exact = countPegs([&](unsigned low) {
    return ops.binary(Op::Equal, ops.slice(code, low, 3), ops.slice(guess, low, 3));
  });
  Value matches = ops.zeros(3);
  for (unsigned digit = 0; digit < 8; ++digit) {
    auto countIn = [&](Value word) {
      return countPegs([&](unsigned low) { return ops.equals(ops.slice(word, low, 3), digit); });
    };
    const Value a = countIn(code);
    const Value b = countIn(guess);
    matches = ops.binary(Op::Add, matches, ops.choose(ops.binary(Op::Less, a, b), a, b));
  }
  ops.output({.name = "correct"}, exact);
  ops.output({.name = "misplaced"}, ops.binary(Op::Sub, matches, exact));
  return design;
}

TEST_CASE("the Mastermind chip scores every guess of every key", "[samples]") {
  Game chip("mastermind-chip");
  Simulator &simulator = chip.simulator;
  const unsigned pegs = chip.port("pegs"), enter = chip.port("enter");
  const unsigned newGame = chip.port("new_game"), state = chip.port("state");
  const unsigned black = chip.port("black"), white = chip.port("white");
  auto press = [&](unsigned button, unsigned pegsShown, unsigned wait) {
    simulator.set(pegs, {pegsShown});
    simulator.set(button, {1});
    chip.run(2);
    simulator.set(button, {0});
    chip.run(wait);
  };
  unsigned wrong = 0;
  for (unsigned key = 0; key < 256; ++key)
    for (unsigned guess = 0; guess < 256; ++guess) {
      press(newGame, 0, 0);
      press(enter, key, 1);
      press(enter, guess, 4);
      const Score expected = score(key, guess, 2);
      wrong += simulator.get(black) != Word{expected.exact % 4} ||
               simulator.get(white) != Word{expected.misplaced} ||
               simulator.get(state) != Word{key == guess};
    }
  CHECK(wrong == 0);
}

TEST_CASE("the Mastermind chip follows its rules", "[samples]") {
  enum { Guessing, Won, Lost };
  Script script("mastermind-chip");
  std::mt19937 random(2);
  unsigned lowScore = 0;
  std::set<unsigned> endings;
  for (unsigned round = 0; round < 20; ++round) {
    const unsigned key = random() % 256;
    script.set("pegs", key);
    script.press("enter");
    unsigned guesses = 0;
    unsigned state = Guessing;
    Score last;
    for (unsigned presses = 0; presses < 9; ++presses) {
      const unsigned guess = presses == round % 10 + 2 || random() % 12 == 0 ? key : random() % 256;
      script.set("pegs", guess);
      script.press("enter", 1, 2 + random() % 10);
      if (state == Guessing) {
        last = score(key, guess, 2);
        ++guesses;
        state = guess == key ? Won : guesses == 7 ? Lost : Guessing;
      }
      if (state == Won && (lowScore == 0 || guesses < lowScore))
        lowScore = guesses;
      script.expect("black", last.exact % 4);
      script.expect("white", last.misplaced);
      script.expect("guesses", guesses);
      script.expect("state", state);
      script.expect("low_score", lowScore);
    }
    endings.insert(state);
    const bool resets = round % 6 == 5;
    script.press(resets ? "reset" : "new_game");
    lowScore = resets ? 0 : lowScore;
    for (const char *cleared : {"black", "white", "guesses", "state"})
      script.expect(cleared, 0);
    script.expect("low_score", lowScore);
  }
  CHECK(endings == std::set<unsigned>{Won, Lost});
  script.checkCpp();
  script.checkVerilog();
}

TEST_CASE("solo Mastermind scores every guess of every code", "[samples]") {
  const Workspace work;
  std::string rule;
  llvm::raw_string_ostream out(rule);
  printDesign(scoringRule(), out);
  const Outcome outcome = work.gatec(
      {"equiv", samplePath("mastermind-solo"), work.write("rule.ir", rule), "--top-a", "Scorer"});
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
}

TEST_CASE("solo Mastermind draws every code equally often", "[samples]") {
  Game generator("mastermind-solo", "Generator");
  std::vector<unsigned> counts(4096);
  for (unsigned cycle = 0; cycle < 2 * 4096; ++cycle) {
    for (const unsigned level : {1, 0}) {
      generator.set("clk", level);
      generator.run();
    }
    ++counts[generator.get("code")];
  }
  CHECK(llvm::count(counts, 2) == 4096);
}

TEST_CASE("solo Mastermind follows its rules", "[samples]") {
  constexpr unsigned kGeneratorStep = 2531;
  Script script("mastermind-solo");
  std::mt19937 random(3);
  for (unsigned round = 0; round < 12; ++round) {
    script.run(random() % 50);
    const unsigned code = kGeneratorStep * (script.cycles() + 1) % 4096;
    script.press("new_game");
    std::vector<unsigned> history;
    for (unsigned presses = 0; presses < 12; ++presses) {
      const unsigned guess = presses == round ? code : random() % 4096;
      if (history.size() < 10 && !llvm::is_contained(history, code))
        history.push_back(guess);
      const unsigned row = random() % 12;
      script.set("guess", guess);
      script.set("row", row);
      script.press("submit", 1, 2 + random() % 10);

      const bool won = history.back() == code;
      const bool lost = !won && history.size() == 10;
      const Score last = score(code, history.back(), 3);
      const Score kept = row < history.size() ? score(code, history[row], 3) : Score{};
      script.expect("correct", last.exact);
      script.expect("misplaced", last.misplaced);
      script.expect("guesses", history.size());
      script.expect("won", won);
      script.expect("lost", lost);
      script.expect("code", won || lost ? code : 0);
      script.expect("row_guess", row < history.size() ? history[row] : 0);
      script.expect("row_correct", kept.exact);
      script.expect("row_misplaced", kept.misplaced);
    }
  }
  script.checkCpp();
  script.checkVerilog();
}

} // namespace
} // namespace gatec::test::mastermind
