// The TTL library. Its chips are those of the shared table, but for what this file lists.

#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/TtlVariants.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::logisim {
namespace {

/// How some chips differ from the data sheet.
struct TtlRule {
  const char *names;
  unsigned delay = 1;
  /// See TtlSocket::defineInputs.
  const char *inactive = "";
  const char *active = "";
  void (*variant)(TtlSocket &socket) = nullptr;
  const char *pinout = nullptr;
  int height = 60;
  /// The release of Logisim-evolution that replaced this rule by a later row.
  std::array<int, 3> until{};
  /// The chip of the table whose function it has, if not its own.
  const char *like = nullptr;
};

constexpr char kTtlQuad[] = "1A0-1 1Y> 2A0-1 2Y> GND 3Y> 3A0-1 4Y> 4A0-1 VCC";

constexpr TtlRule kTtlRules[] = {
    // Faults that later releases mended.
    {.names = "7402", .pinout = kTtlQuad, .until = {3, 3, 6}},
    {.names = "7436", .pinout = kTtlQuad, .until = {3, 3, 6}},
    {.names = "7436", .until = {3, 8, 0}, .like = "7402"},
    {"7447",
     3,
     "*",
     "",
     ttl::hexadecimalDisplay7447,
     "A1-2 ~LT ~BI ~RBI A3 A0 GND SEG4-0> SEG6-5> VCC",
     60,
     {3, 8, 0}},
    {.names = "74139", .inactive = "*", .variant = ttl::activeHigh74139, .until = {3, 8, 0}},
    {.names = "74161",
     .inactive = "SCLR PE ENP ENT",
     .variant = ttl::counter74161,
     .until = {3, 6, 0},
     .like = "74163"},
    {"74165",
     4,
     "PE",
     "",
     ttl::holdsOnUndefinedLoad,
     "~PE CLK D3-0 ~Q7> GND Q7> SER D7-4 ~E VCC",
     60,
     {3, 8, 0},
     "74166"},
    {"74175",
     8,
     "",
     "",
     nullptr,
     "CLR Q0> ~Q0> D0-1 ~Q1> Q1> GND CLK Q2> ~Q2> D2-3 ~Q3> Q3> VCC",
     60,
     {3, 8, 0}},
    {.names = "74266", .pinout = kTtlQuad, .until = {3, 8, 0}},

    {"7410 7411 7427", 2},
    {"7413 7418 7420 7421 7451 7454", 3},
    {"7458", 5},
    {.names = "7464", .delay = 7, .height = 70},
    {.names = "747266", .pinout = kTtlQuad},
    {.names = "74266",
     .variant = ttl::lowUnlessFloating,
     .pinout = "1A0-1 1Y_ 2A0-1 2Y_ GND 3Y_ 3A0-1 4Y_ 4A0-1 VCC"},

    {"74125 74240 74241 74244", 1, "", "OE"},
    {.names = "74245", .inactive = "DIR", .active = "OE", .until = {4, 0, 0}},
    {"74245", 1, "DIR", "OE", ttl::transceiver74245},
    {"74541", 1, "OE"},
    {"74151 74157 74158", 1, "*", "E"},
    {"74153", 1, "*", "E", nullptr, nullptr, 80},
    {"7485 74138 74139 74283 74381", 1, "*"},
    {"7442 7443 7444", 1, "*", "", ttl::floatsOnUndefinedCode},
    {"7447", 3, "*", "", ttl::display7447, "A1-2 ~LT ~BI ~RBI A3 A0 GND ~SEG4-0> ~SEG6-5> VCC"},
    {"7487", 1, "", "", ttl::complementer7487},
    {"74181", 1, "*", "CI", ttl::alu74181},
    {"74182", 1, "CI", "G P"},

    {"7474", 8, "PRE CLR", "", ttl::flipFlop7474},
    {"74175", 8},
    {.names = "74273 74377", .delay = 8, .height = 80},
    {"74670", 1, "WA RA WE OE"},
    {"74161 74163", 1, "CLR SCLR PE ENP ENT", "", ttl::counter74161},
    {"74192", 4, "CLR LOAD", "", ttl::counter74192},
    {"74193", 4, "CLR LOAD", "", ttl::counter74193},
    {"74164", 4, "SER"},
    // Their clock inhibit is an enable, and never makes an edge.
    {"74165", 4, "", "", nullptr, "~LOAD CLK D4-7 ~Q7> GND Q7> SER D0-3 ~E VCC"},
    {"74166", 4, "PE", "", ttl::holdsOnUndefinedLoad,
     "SER D0-3 ~E CLK GND ~CLR D4-6 Q7> D7 ~PE VCC"},
    {"74194", 1, "S CLR", "", ttl::missesClockWhileClear},
    {"74299", 1, "S CLR", "", ttl::shiftRegister74299},
};

TtlRule ttlRuleFor(StringRef name, const Version &version) {
  // Logisim-ITA kept the first 7447 and 74165, and never had the first 7402.
  const Version release =
      version.dialect == Dialect::Ita ? Version{Dialect::Evolution, {3, 4}} : version;
  for (const TtlRule &rule : kTtlRules) {
    const bool replaced =
        rule.until[0] && (release.dialect != Dialect::Evolution ||
                          release.evolutionSince(rule.until[0], rule.until[1], rule.until[2]));
    if (!replaced && llvm::is_contained(llvm::split(rule.names, ' '), name))
      return rule;
  }
  return {};
}

void lowerTtlChip(PartBuilder &part) {
  const StringRef name = StringRef(part.component.name).drop_while(llvm::isAlpha);
  const TtlRule rule = ttlRuleFor(name, part.version());
  TtlSocket socket(part, *chips::findChip(rule.like ? rule.like : name));
  if (rule.pinout)
    socket.chip.pins = chips::parsePinout(rule.pinout);
  socket.plugIn(rule.height);
  if (part.isMeasuring())
    return;
  socket.defineInputs(rule.inactive, rule.active);
  if (rule.variant)
    rule.variant(socket);
  else
    socket.lower();
  // The second of two four-input gates is slower than the first.
  const bool isDualGate = socket.chip.count("A") == 8 && socket.chip.count("Y") == 2;
  socket.driveOutputs([&](unsigned pin) { return rule.delay + (isDualGate && pin == 8); });
}

constexpr const char *kTtlNames[] = {
    "7400",  "7402",  "7404",  "7408",  "7410",  "7411",  "7413",   "7414",    "7418",
    "7419",  "7420",  "7421",  "7424",  "7427",  "7430",  "7432",   "7434",    "7436",
    "7442",  "7443",  "7444",  "7447",  "7451",  "7454",  "7458",   "7464",    "7474",
    "7485",  "7486",  "7487",  "74125", "74138", "74139", "74151",  "74153",   "74157",
    "74158", "74161", "74163", "74164", "74165", "74166", "74175",  "74181",   "74182",
    "74192", "74193", "74194", "74240", "74241", "74244", "74245",  "74266",   "74273",
    "74283", "74299", "74377", "74381", "74541", "74670", "747266", "Ttl74125"};

constexpr auto kTtlParts = [] {
  std::array<PartType, std::size(kTtlNames)> types{};
  for (size_t i = 0; i < types.size(); ++i)
    types[i] = {kTtlNames[i], lowerTtlChip};
  return types;
}();

} // namespace

ArrayRef<PartType> ttlParts() { return kTtlParts; }

} // namespace gatec::logisim
