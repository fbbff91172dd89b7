// Chips without state, against models that know only pin numbers and the data sheets' tables.

#include "tests/frontend/chips/ChipBench.h"

#include <catch2/catch.hpp>
#include <llvm/ADT/StringExtras.h>

#include <bit>

namespace gatec::test {

static void checkLogicChip(StringRef chip, const std::function<void(ModelPins &)> &model,
                           unsigned steps = 4000) {
  CHECK_THAT(differenceFromModel(chip, model, {}, {}, steps), Catch::Equals(""));
}

TEST_CASE("Gate chips", "[chips]") {
  // Each gate is its inputs and then its output, in hexadecimal. The table is by how many are high.
  struct Case {
    const char *chip, *gates, *byOnes;
  };
  const char *quad = "123 456 9a8 cdb", *cmos = "123 564 89a cdb", *hex = "12 34 56 98 ba dc";
  const char *triple = "12dc 3456 9ab8", *dual = "12456 9acd8";
  const Case cases[] = {{"7400", quad, "110"},
                        {"7403", quad, "xx0"},
                        {"7408", quad, "001"},
                        {"7409", quad, "00x"},
                        {"7432", quad, "011"},
                        {"7436", quad, "100"},
                        {"7486", quad, "010"},
                        {"74136", quad, "0x0"},
                        {"7402", "231 564 89a bcd", "100"},
                        {"7401", "231 564 89a bcd", "xx0"},
                        {"4001", cmos, "100"},
                        {"4011", cmos, "110"},
                        {"4070", cmos, "010"},
                        {"4071", cmos, "011"},
                        {"4077", cmos, "101"},
                        {"74266", cmos, "x0x"},
                        {"4081", cmos, "001"},
                        {"7404", hex, "10"},
                        {"7405", hex, "x0"},
                        {"7407", hex, "0x"},
                        {"7434", hex, "01"},
                        {"4049", "32 54 76 9a bc ef", "10"},
                        {"4050", "32 54 76 9a bc ef", "01"},
                        {"7410", triple, "1110"},
                        {"7411", triple, "0001"},
                        {"7427", triple, "1000"},
                        {"4023", "1289 3456 bcda", "1110"},
                        {"4075", "1289 3456 bcda", "0111"},
                        {"7420", dual, "11110"},
                        {"7421", dual, "00001"},
                        {"4002", "23451 9abcd", "10000"},
                        {"4082", "23451 9abcd", "00001"},
                        {"7430", "123456bc8", "111111110"},
                        {"4078", "23459abcd", "100000000"},
                        {"4068", "23459abc1", "000000001"},
                        {"74260", "123cd5 489ab6", "100000"},
                        {"74280", "12489abcd6", "0101010101"},
                        {"74LVC1G00", "124", "110"},
                        {"74LVC1G08", "124", "001"},
                        {"74LVC1G06", "24", "x0"},
                        {"74LVC1G332", "1364", "0111"},
                        {"74LVC2G86", "127 563", "010"},
                        {"74LVC2G04", "16 34", "10"},
                        {"74LVC3G34", "17 35 62", "01"}};
  for (const Case &gateChip : cases)
    checkLogicChip(
        gateChip.chip,
        [&](ModelPins &p) {
          for (StringRef gate : llvm::split(gateChip.gates, ' ')) {
            const auto ones = llvm::count_if(gate.drop_back(),
                                             [&](char pin) { return p[llvm::hexDigitValue(pin)]; });
            p.expected[llvm::hexDigitValue(gate.back())] = gateChip.byOnes[ones];
          }
        },
        1500);
  checkLogicChip("74LS51", [](ModelPins &p) {
    p.put({6}, !(p.word({2, 3}) == 3 || p.word({4, 5}) == 3));
    p.put({8}, !(p.word({1, 12, 13}) == 7 || p.word({9, 10, 11}) == 7));
  });
}

TEST_CASE("Drivers, multiplexers and switches", "[chips]") {
  checkLogicChip("74126", [](ModelPins &p) {
    for (unsigned enable : {1, 4})
      p.put({enable + 2}, p[enable + 1], p[enable]);
    for (unsigned enable : {10, 13})
      p.put({enable - 2}, p[enable - 1], p[enable]);
  });
  checkLogicChip("74240", [](ModelPins &p) {
    p.put({18, 16, 14, 12}, ~p.word({2, 4, 6, 8}), !p[1]);
    p.put({9, 7, 5, 3}, ~p.word({11, 13, 15, 17}), !p[19]);
  });
  const PinList left{2, 3, 4, 5, 6, 7, 8, 9}, right{18, 17, 16, 15, 14, 13, 12, 11};
  checkLogicChip("74541", [&](ModelPins &p) { p.put(right, p.word(left), !p[1] && !p[19]); });
  for (const unsigned flip : {0, 255})
    checkLogicChip(flip ? "74640" : "74245", [&](ModelPins &p) {
      p.put(right, p.word(left) ^ flip, !p[19] && p[1]);
      p.put(left, p.word(right) ^ flip, !p[19] && !p[1]);
    });
  checkLogicChip("74151", [](ModelPins &p) {
    const bool chosen = p.word({4, 3, 2, 1, 15, 14, 13, 12}) >> p.word({11, 10, 9}) & 1;
    p.put({5, 6}, chosen && !p[7] ? 1 : 2);
  });
  checkLogicChip("74253", [](ModelPins &p) {
    p.put({7}, p.word({6, 5, 4, 3}) >> p.word({14, 2}), !p[1]);
    p.put({9}, p.word({10, 11, 12, 13}) >> p.word({14, 2}), !p[15]);
  });
  auto selected = [](ModelPins &p) {
    return p[1] ? p.word({3, 6, 10, 13}) : p.word({2, 5, 11, 14});
  };
  checkLogicChip("74157", [&](ModelPins &p) { p.put({4, 7, 9, 12}, p[15] ? 0 : selected(p)); });
  checkLogicChip("74258", [&](ModelPins &p) { p.put({4, 7, 9, 12}, ~selected(p), !p[15]); });
  checkLogicChip("4053", [](ModelPins &p) {
    auto pole = [&](unsigned select, unsigned common, unsigned low, unsigned high) {
      p.put({low}, p[common], !p[6] && !p[select]);
      p.put({high}, p[common], !p[6] && p[select]);
    };
    pole(11, 14, 12, 13);
    pole(10, 15, 2, 1);
    pole(9, 4, 5, 3);
  });
}

TEST_CASE("Decoders and encoders", "[chips]") {
  checkLogicChip("74138", [](ModelPins &p) {
    p.put({15, 14, 13, 12, 11, 10, 9, 7}, ~((p.word({4, 5, 6}) == 4) << p.word({1, 2, 3})));
  });
  checkLogicChip("74139", [](ModelPins &p) {
    p.put({4, 5, 6, 7}, ~(!p[1] << p.word({2, 3})));
    p.put({12, 11, 10, 9}, ~(!p[15] << p.word({14, 13})));
  });
  const PinList digits{1, 2, 3, 4, 5, 6, 7, 9, 10, 11}, code{15, 14, 13, 12};
  checkLogicChip("7442", [&](ModelPins &p) { p.put(digits, ~(1U << p.word(code))); });
  checkLogicChip("7443", [&](ModelPins &p) { p.put(digits, ~(1U << p.word(code) >> 3)); });
  checkLogicChip("7444", [&](ModelPins &p) {
    const unsigned gray = p.word(code);
    p.put(digits, ~(1U << (gray ^ gray >> 1 ^ gray >> 2 ^ gray >> 3) >> 3));
  });
  checkLogicChip("74148", [](ModelPins &p) {
    const unsigned requests = p[5] ? 0 : 255 - p.word({10, 11, 12, 13, 1, 2, 3, 4});
    p.put({9, 7, 6}, ~std::bit_width(requests >> 1));
    p.put({14}, !requests);
    p.put({15}, p[5] || requests);
  });
}

TEST_CASE("Seven-segment drivers", "[chips]") {
  const StringRef font[] = {"abcdef",  "bc",    "abdeg", "abcdg", "bcfg", "acdfg", "cdefg", "abc",
                            "abcdefg", "abcfg", "deg",   "cdg",   "bfg",  "adfg",  "defg",  ""};
  auto show = [](ModelPins &p, StringRef lit, char on, char off) {
    char segment = 'a';
    for (unsigned pin : {13, 12, 11, 10, 9, 15, 14})
      p.expected[pin] = lit.contains(segment++) ? on : off;
  };
  checkLogicChip("7447", [&](ModelPins &p) {
    const unsigned digit = p.word({7, 1, 2, 6});
    const bool rippling = p[3] && !p[5] && digit == 0;
    p.put({4}, 0, rippling);
    show(p, font[!p[4] || rippling ? 15 : p[3] ? digit : 8], '0', 'x');
  });
  unsigned held = 0;
  checkLogicChip("4511", [&](ModelPins &p) {
    held = p[5] ? held : p.word({7, 1, 2, 6});
    show(p, font[!p[3] ? 8 : !p[4] || held > 9 ? 15 : held], '1', '0');
  });
}

TEST_CASE("Adders and comparators", "[chips]") {
  checkLogicChip("74283", [](ModelPins &p) {
    p.put({4, 1, 13, 10, 9}, p.word({5, 3, 14, 12}) + p.word({6, 2, 15, 11}) + p[7]);
  });
  checkLogicChip("7483", [](ModelPins &p) {
    p.put({9, 6, 2, 15, 14}, p.word({10, 8, 3, 1}) + p.word({11, 7, 4, 16}) + p[13]);
  });
  checkLogicChip("7485", [](ModelPins &p) {
    const unsigned a = p.word({10, 12, 13, 15}), b = p.word({9, 11, 14, 1});
    const unsigned cascaded[] = {5, 1, 2, 2, 4, 0, 2, 2};
    p.put({7, 6, 5}, a < b ? 1 : a > b ? 4 : cascaded[p.word({2, 3, 4})]);
  });
  checkLogicChip("74688", [](ModelPins &p) {
    p.put({19},
          p[1] || p.word({2, 4, 6, 8, 11, 13, 15, 17}) != p.word({3, 5, 7, 9, 12, 14, 16, 18}));
  });
}

TEST_CASE("Arithmetic-logic units", "[chips]") {
  checkLogicChip(
      "74181",
      [](ModelPins &p) {
        const unsigned a = p.word({2, 23, 21, 19}), b = p.word({1, 22, 20, 18}), n = 15 - b;
        const unsigned logic[] = {~a,     ~(a | b), ~a & b, 0,     ~(a & b), n,     a ^ b, a & n,
                                  ~a | b, ~(a ^ b), b,      a & b, 15,       a | n, a | b, a};
        const unsigned sums[] = {
            a,     a | b,        a | n,       15,    a + (a & n),       (a | b) + (a & n),
            a + n, (a & n) + 15, a + (a & b), a + b, (a | n) + (a & b), (a & b) + 15,
            a + a, (a | b) + a,  (a | n) + a, a + 15};
        const unsigned mode = p.word({6, 5, 4, 3}), sum = sums[mode] + !p[7];
        const unsigned result = (p[8] ? logic[mode] : sum) & 15;
        p.put({9, 10, 11, 13}, result);
        p.put({16}, sum < 16);
        p.put({14}, 0, result != 15);
      },
      20000);
  checkLogicChip("74381", [](ModelPins &p) {
    const unsigned a = p.word({3, 1, 19, 17}), b = p.word({4, 2, 18, 16}), mode = p.word({5, 6, 7});
    const unsigned results[] = {0, b + 15 - a, a + 15 - b, a + b, a ^ b, a | b, a & b, 15};
    const bool adds = mode >= 1 && mode <= 3;
    p.put({8, 9, 11, 12}, results[mode] + (adds && p[15]));
    p.expected[13] = !adds ? '?' : results[mode] > 15 ? '0' : '1';
  });
  checkLogicChip("74182", [](ModelPins &p) {
    const bool x = !p[3] || (!p[4] && p[13]), y = !p[1] || (!p[2] && x);
    p.put({12, 11, 9}, x | y << 1 | (!p[14] || (!p[15] && y)) << 2);
    p.put({7}, p.word({4, 2, 15, 6}) != 0);
    p.put({10}, p[5] && (p[6] || (p[14] && (p[15] || (p[1] && (p[2] || p[3]))))));
  });
}

} // namespace gatec::test
