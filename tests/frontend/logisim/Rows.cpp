#include "tests/frontend/logisim/Rows.h"

#include "backends/sim/Simulator.h"
#include "frontend/logisim/Project.h"

#include <catch2/catch.hpp>
#include <llvm/ADT/StringExtras.h>

namespace gatec::test {

static SmallVector<StringRef> rowSide(StringRef row, bool outputs) {
  SmallVector<StringRef> words;
  llvm::SplitString(outputs ? row.split('|').second : row.split('|').first, words);
  llvm::erase_value(words, "tick");
  return words;
}

static Word rowWord(StringRef digits) {
  Word word;
  for (const char digit : digits)
    word = {word.value << 1 | (digit == '1'), word.undefined << 1 | (digit == 'x' || digit == 'E'),
            word.floating << 1 | (digit == 'x')};
  return word;
}

static unsigned rowPort(const Simulator &simulator, char prefix, size_t index) {
  const std::string name = prefix + std::to_string(index);
  const auto *found =
      llvm::find_if(simulator.ports(), [&](const Port &port) { return port.name == name; });
  REQUIRE(found != simulator.ports().end());
  return found - simulator.ports().begin();
}

void checkRows(const DesignSource &source, ArrayRef<StringRef> rows) {
  Simulator simulator(loadDesign(source));
  for (const StringRef row : rows) {
    INFO(row.str());
    for (const auto &input : llvm::enumerate(rowSide(row, false)))
      simulator.set(rowPort(simulator, 'i', input.index()), rowWord(input.value()));
    REQUIRE(simulator.settle());
    REQUIRE(simulator.tick(row.count("tick")));
    for (const auto &output : llvm::enumerate(rowSide(row, true))) {
      const unsigned port = rowPort(simulator, 'o', output.index());
      std::string digits;
      for (unsigned bit = simulator.ports()[port].width; bit-- > 0;)
        digits += simulator.get(port).digit(bit);
      CHECK(digits == output.value().str());
    }
  }
}

void checkPart(StringRef release, StringRef name, StringRef settings, StringRef ports,
               ArrayRef<StringRef> rows) {
  INFO(formatv("{0} {1} {2}", release, name, settings).str());
  const Point origin{500, 500};
  Sketch sketch(release);
  sketch.part(name, origin, settings);
  for (const bool outputs : {false, true}) {
    const SmallVector<StringRef> offsets = rowSide(ports, outputs);
    const SmallVector<StringRef> values = rowSide(rows.front(), outputs);
    REQUIRE(offsets.size() == values.size());
    for (size_t index = 0; index < offsets.size(); ++index)
      sketch.part("Pin", origin + *logisim::parsePoint(offsets[index]),
                  formatv("tristate=true;output={0};label={1}{2};width={3}", outputs,
                          outputs ? 'o' : 'i', index, values[index].size())
                      .str());
  }
  checkRows(sketch.source(), rows);
}

} // namespace gatec::test
