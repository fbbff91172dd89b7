// Chips with state, against models that know only pin numbers and the data sheets' tables.

#include "tests/frontend/chips/ChipBench.h"

#include <catch2/catch.hpp>

#include <map>

namespace gatec::test {

/// The model gets a word of state, which starts at 0.
static void checkStateChip(StringRef chip, PinList restHigh, PinList restLow,
                           const std::function<void(ModelPins &, unsigned &)> &model) {
  unsigned state = 0;
  auto step = [&](ModelPins &pins) { model(pins, state); };
  CHECK_THAT(differenceFromModel(chip, step, restHigh, restLow, 8000), Catch::Equals(""));
}

static unsigned afterJk(unsigned q, bool j, bool k) { return j && k ? !q : j || (q && !k); }

TEST_CASE("Flip-flop chips", "[chips]") {
  checkStateChip("7474", {10, 13}, {}, [](ModelPins &p, unsigned &q) {
    q = !p[13] ? 0 : !p[10] ? 1 : p.rose(11) ? p[12] : q;
    p.put({9, 8}, !p[10] && !p[13] ? 3 : 2 - q);
  });
  checkStateChip("4013", {}, {4, 6}, [](ModelPins &p, unsigned &q) {
    q = p[4] ? 0 : p[6] ? 1 : p.rose(3) ? p[5] : q;
    p.put({1, 2}, p[4] && p[6] ? 3 : 2 - q);
  });
  checkStateChip("74107", {13}, {}, [](ModelPins &p, unsigned &q) {
    q = !p[13] ? 0 : p.fell(12) ? afterJk(q, p[1], p[4]) : q;
    p.put({3, 2}, 2 - q);
  });
  checkStateChip("74109", {1, 5}, {}, [](ModelPins &p, unsigned &q) {
    q = !p[1] ? 0 : !p[5] ? 1 : p.rose(4) ? afterJk(q, p[2], !p[3]) : q;
    p.put({6, 7}, !p[1] && !p[5] ? 3 : 2 - q);
  });
}

TEST_CASE("Register and latch chips", "[chips]") {
  const PinList data{3, 4, 7, 8, 13, 14, 17, 18}, outputs{2, 5, 6, 9, 12, 15, 16, 19};
  checkStateChip("74273", {1}, {}, [&](ModelPins &p, unsigned &q) {
    p.put(outputs, q = !p[1] ? 0 : p.rose(11) ? p.word(data) : q);
  });
  checkStateChip("74377", {}, {}, [&](ModelPins &p, unsigned &q) {
    p.put(outputs, q = !p[1] && p.rose(11) ? p.word(data) : q);
  });
  checkStateChip("74373", {}, {}, [&](ModelPins &p, unsigned &q) {
    p.put(outputs, q = p[11] ? p.word(data) : q, !p[1]);
  });
  checkStateChip("74574", {}, {}, [](ModelPins &p, unsigned &q) {
    q = p.rose(11) ? p.word({2, 3, 4, 5, 6, 7, 8, 9}) : q;
    p.put({19, 18, 17, 16, 15, 14, 13, 12}, q, !p[1]);
  });
  checkStateChip("74173", {}, {15}, [](ModelPins &p, unsigned &q) {
    q = p[15] ? 0 : p.rose(7) && !p[9] && !p[10] ? p.word({14, 13, 12, 11}) : q;
    p.put({3, 4, 5, 6}, q, !p[1] && !p[2]);
  });
  checkStateChip("74279", {1, 2, 3}, {},
                 [](ModelPins &p, unsigned &q) { p.put({4}, q = !p[2] || !p[3] || (q && p[1])); });
  checkStateChip("74259", {15}, {}, [](ModelPins &p, unsigned &q) {
    const unsigned chosen = !p[14] << p.word({1, 2, 3});
    p.put({4, 5, 6, 7, 9, 10, 11, 12}, q = (p[15] ? q & ~chosen : 0) | (p[13] ? chosen : 0));
  });
}

TEST_CASE("Shift register chips", "[chips]") {
  checkStateChip("74164", {9}, {}, [](ModelPins &p, unsigned &q) {
    p.put({3, 4, 5, 6, 10, 11, 12, 13}, q = !p[9] ? 0 : p.rose(8) ? q << 1 | (p[1] && p[2]) : q);
  });
  checkStateChip("74165", {1}, {}, [](ModelPins &p, unsigned &q) {
    const bool edge = (p[2] || p[15]) && !p.was(2) && !p.was(15);
    q = !p[1] ? p.word({11, 12, 13, 14, 3, 4, 5, 6}) : edge ? q << 1 | p[10] : q;
    p.put({9, 7}, q & 128 ? 1 : 2);
  });
  checkStateChip("74166", {9, 15}, {}, [](ModelPins &p, unsigned &q) {
    if ((p[6] || p[7]) && !p.was(6) && !p.was(7))
      q = p[15] ? q << 1 | p[1] : p.word({2, 3, 4, 5, 10, 11, 12, 14});
    p.put({13}, (q = p[9] ? q : 0) >> 7);
  });
  unsigned shown = 0;
  checkStateChip("74595", {10}, {}, [&](ModelPins &p, unsigned &q) {
    p.put({15, 1, 2, 3, 4, 5, 6, 7}, shown = p.rose(12) ? q : shown, !p[13]);
    p.put({9}, (q = !p[10] ? 0 : p.rose(11) ? q << 1 | p[14] : q) >> 7);
  });
  checkStateChip("74299", {9}, {}, [](ModelPins &p, unsigned &q) {
    const PinList bus{7, 13, 6, 14, 5, 15, 4, 16};
    const unsigned next[] = {q, (q << 1 | p[11]) & 255, q >> 1 | p[18] << 7, p.word(bus)};
    q = !p[9] ? 0 : p.rose(12) ? next[p.word({1, 19})] : q;
    p.put(bus, q, !p[2] && !p[3] && !(p[1] && p[19]));
    p.put({8, 17}, (q & 1) | q >> 7 << 1);
  });
}

TEST_CASE("Synchronous counter chips", "[chips]") {
  for (const bool clearsAtOnce : {true, false})
    checkStateChip(clearsAtOnce ? "74161" : "74163", {1, 9, 7}, {}, [&](ModelPins &p, unsigned &q) {
      if (!p[1] && (clearsAtOnce || p.rose(2)))
        q = 0;
      else if (p.rose(2))
        q = p[9] ? (q + (p[7] && p[10])) % 16 : p.word({3, 4, 5, 6});
      p.put({14, 13, 12, 11, 15}, q | (q == 15 && p[10]) << 4);
    });
  const PinList data{15, 1, 10, 9}, count{3, 2, 6, 7};
  checkStateChip("74191", {11}, {}, [&](ModelPins &p, unsigned &q) {
    q = !p[11] ? p.word(data) : p.rose(14) && !p[4] ? (q + (p[5] ? 15 : 1)) % 16 : q;
    const bool last = q == (p[5] ? 0 : 15);
    p.put(count, q);
    p.put({12, 13}, last | !(last && !p[4] && !p[14]) << 1);
  });
  checkStateChip("74193", {11}, {14}, [&, upward = false](ModelPins &p, unsigned &q) mutable {
    if (p[4] && p[5] && !(p.was(4) && p.was(5)))
      q = (q + (upward ? 1 : 15)) % 16;
    upward = !p[5];
    p.put(count, q = p[14] ? 0 : !p[11] ? p.word(data) : q);
    p.put({12, 13}, (q != 15 || p[5]) | (q != 0 || p[4]) << 1);
  });
  checkStateChip("4518", {}, {7}, [](ModelPins &p, unsigned &q) {
    const bool counts = (p.rose(1) && p[2]) || (p.fell(2) && !p[1]);
    p.put({3, 4, 5, 6}, q = p[7] ? 0 : (q + counts) % 10);
  });
  checkStateChip("4017", {}, {15}, [](ModelPins &p, unsigned &q) {
    q = p[15] ? 0 : (q + ((p.rose(14) && !p[13]) || (p.fell(13) && p[14]))) % 10;
    p.put({3, 2, 4, 7, 10, 1, 5, 6, 9, 11, 12}, 1U << q | (q < 5) << 10);
  });
}

TEST_CASE("Ripple counter chips", "[chips]") {
  checkStateChip("7490", {}, {2, 6}, [](ModelPins &p, unsigned &q) {
    q = ((q & 1) ^ p.fell(14)) | (q / 2 + p.fell(1)) % 5 * 2;
    p.put({12, 9, 8, 11}, q = p[6] && p[7] ? 9 : p[2] && p[3] ? 0 : q);
  });
  checkStateChip("7492", {}, {6}, [](ModelPins &p, unsigned &q) {
    q = p[6] && p[7] ? 0 : (q + p.fell(1)) % 6;
    p.put({11, 9, 8}, q % 3 + q / 3 * 4);
  });
  checkStateChip("74393", {}, {12}, [](ModelPins &p, unsigned &q) {
    p.put({11, 10, 9, 8}, q = p[12] ? 0 : q + p.fell(13));
  });
  checkStateChip("4040", {}, {11}, [](ModelPins &p, unsigned &q) {
    p.put({9, 7, 6, 5, 3, 2, 4, 13, 12, 14, 15, 1}, q = p[11] ? 0 : q + p.fell(10));
  });
  checkStateChip("4060", {}, {12}, [](ModelPins &p, unsigned &q) {
    p.put({7, 5, 4, 6, 14, 13, 15}, (q = p[12] ? 0 : q + p.fell(11)) >> 3);
    p.put({9, 10}, p[11] && !p[12] ? 1 : 2);
  });
}

TEST_CASE("Memory chips", "[chips]") {
  std::map<unsigned, unsigned> words;
  checkStateChip("74189", {}, {}, [&](ModelPins &p, unsigned &) {
    unsigned &word = words[p.word({1, 15, 14, 13})];
    word = p[2] || p[3] ? word : p.word({4, 6, 10, 12});
    p.put({5, 7, 9, 11}, ~word, !p[2] && p[3]);
  });
  for (const bool isRam : {true, false}) {
    words.clear();
    checkStateChip(isRam ? "6116" : "28C16", {}, {1, 2, 3, 4, 5, 19, 22, 23},
                   [&](ModelPins &p, unsigned &) {
                     const PinList data{9, 10, 11, 13, 14, 15, 16, 17};
                     unsigned &word = words[p.word({8, 7, 6, 5, 4, 3, 2, 1, 23, 22, 19})];
                     word = !p[18] && !p[21] && (isRam || p[20]) ? p.word(data) : word;
                     p.put(data, word, !p[18] && !p[20] && p[21]);
                   });
  }
  words.clear();
  checkStateChip("74670", {}, {}, [&](ModelPins &p, unsigned &) {
    if (!p[12])
      words[p.word({14, 13})] = p.word({15, 1, 2, 3});
    p.put({10, 9, 7, 6}, words[p.word({5, 4})], !p[11]);
  });
}

} // namespace gatec::test
