#include "frontend/chips/Chips.h"

#include <catch2/catch.hpp>

#include <set>

namespace gatec::test {

static std::string chipFoundFor(StringRef value) {
  const std::optional<chips::Chip> chip = chips::findChip(value);
  return chip ? chip->name.str() : "none";
}

TEST_CASE("A chip is found under any maker, family and package", "[chips]") {
  const std::pair<const char *, const char *> cases[] = {{"SN74HCT161N", "74161"},
                                                         {"sn54ls00j", "7400"},
                                                         {"74xx245", "74245"},
                                                         {"SN7402N", "7402"},
                                                         {"74HC595D,118", "74595"},
                                                         {"74HCU04", "7404"},
                                                         {"74HC4040", "4040"},
                                                         {"CD74HC40106", "40106"},
                                                         {"CD4011BE", "4011"},
                                                         {"MC14511B", "4511"},
                                                         {"HEF4069UBP", "4069"},
                                                         {"74LVC1G08", "741G08"},
                                                         {"SN74LVC1G332DBV", "741G332"},
                                                         {"MC74VHC1GT32", "741G32"},
                                                         {"NLV17SZ06DFT2G", "741G06"},
                                                         {"SN74LV595ARGYR", "74595"},
                                                         {"74LS51", "74LS51"},
                                                         {"74S51", "7451"},
                                                         {"AT28C16-15PC", "28C16"},
                                                         {"M27C322-100F1", "27C322"},
                                                         {"2764", "27C64"},
                                                         {"SST39SF020A", "39SF020"},
                                                         {"GLS29EE010", "39SF010"},
                                                         {"HM62256BLP-7", "62256"},
                                                         {"AS6C62256-55PCN", "62256"},
                                                         {"AS6C4008", "6C4008"},
                                                         {"IS61C256AL", "61256"}};
  for (const auto &[value, name] : cases)
    CHECK(chipFoundFor(value) == name);
}

TEST_CASE("Other parts with like numbers are not taken for chips", "[chips]") {
  for (const char *value : {"", "74", "1N4001", "LM4040", "TPS62256", "XC4003", "L7805", "NE555",
                            "MOLEX_74737-0009", "74C85", "74HC123", "24C16", "4k7", "27"})
    CHECK(chipFoundFor(value) == "none");
}

TEST_CASE("Every chip has power, reads each input and drives each output once", "[chips]") {
  struct CountingSocket : chips::Socket {
    Value read(const chips::Pin &pin) override {
      wasRead.insert(pin.number);
      return level;
    }
    void drive(const chips::Pin &pin, Value) override { driven.insert(pin.number); }
    void join(const chips::Pin &a, const chips::Pin &b, Value) override {
      joined.insert({a.number, b.number});
    }
    Value level = kNoValue;
    std::set<unsigned> wasRead, joined;
    std::multiset<unsigned> driven;
  };
  for (StringRef name : chips::chipNames()) {
    INFO(name.str());
    REQUIRE(chipFoundFor(name) == name.str());
    const chips::Chip chip = *chips::findChip(name);
    Module module;
    Builder ops(module);
    CountingSocket socket;
    socket.level = ops.zeros(1);
    chip.lower(ops, socket);
    CHECK((chip.count("VCC") && chip.count("GND")));
    CHECK(llvm::all_of(chip.pins, [&](const chips::Pin &pin) {
      return socket.wasRead.count(pin.number) == pin.isRead() &&
             socket.driven.count(pin.number) == pin.isDriven() &&
             socket.joined.count(pin.number) == (pin.role == chips::PinRole::Switched);
    }));
  }
}

} // namespace gatec::test
