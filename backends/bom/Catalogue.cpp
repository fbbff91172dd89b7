#include "backends/bom/Catalogue.h"

namespace gatec::bom {
namespace {

struct CatalogueRow {
  const char *key;
  const char *title;
  /// Surface-mount, then through-hole.
  struct Choice {
    const char *value;
    const char *footprint;
    const char *lcsc = "";
    const char *pins = "";
    MosfetFigures figures = {};
  } choices[2];
};

constexpr const char *kSot23 = "Package_TO_SOT_SMD:SOT-23";
constexpr const char *kTo92 = "Package_TO_SOT_THT:TO-92_Inline";
constexpr const char *kChipResistor = "Resistor_SMD:R_0805_2012Metric";
constexpr const char *kAxialResistor =
    "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P7.62mm_Horizontal";
constexpr const char *kChipCapacitor = "Capacitor_SMD:C_0805_2012Metric";
constexpr const char *kDiscCapacitor = "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P5.00mm";
constexpr const char *kPushButton = "Button_Switch_THT:SW_PUSH_6mm";
constexpr MosfetFigures k2n7002{1.5, 3.2, 22, 11, 2};

constexpr CatalogueRow kCatalogueRows[kRoleCount] = {
    {"nmos",
     "N-channel MOSFET",
     {{"2N7002", kSot23, "C8545", "GSD", k2n7002}, {"2N7000", kTo92, "", "SGD", k2n7002}}},
    {"pmos",
     "P-channel MOSFET",
     {{"BSS84", kSot23, "C8492", "GSD", {1.4, 5, 30, 10, 5}},
      {"BS250", kTo92, "", "DGS", {2, 9.3, 60, 20, 10}}}},
    {"npn",
     "NPN transistor",
     {{"MMBT3904", kSot23, "C20526", "BEC"}, {"2N3904", kTo92, "", "EBC"}}},
    {"pull_up", "pull-up resistor", {{"4.7k", kChipResistor, "C17673"}, {"4.7k", kAxialResistor}}},
    {"base_resistor", "base resistor", {{"10k", kChipResistor, "C17414"}, {"10k", kAxialResistor}}},
    {"collector_resistor",
     "collector resistor",
     {{"1k", kChipResistor, "C17513"}, {"1k", kAxialResistor}}},
    {"led",
     "LED",
     {{"LED", "LED_SMD:LED_0805_2012Metric", "C84256"}, {"LED", "LED_THT:LED_D3.0mm"}}},
    {"led_resistor", "LED resistor", {{"1k", kChipResistor, "C17513"}, {"1k", kAxialResistor}}},
    {"button", "push button", {{"SW_Push", kPushButton}, {"SW_Push", kPushButton}}},
    {"button_resistor",
     "button resistor",
     {{"1k", kChipResistor, "C17513"}, {"1k", kAxialResistor}}},
    {"link", "link", {{"100R", kChipResistor, "C17408"}, {"100R", kAxialResistor}}},
    {"decoupling",
     "decoupling capacitor",
     {{"100nF", kChipCapacitor, "C49678"}, {"100nF", kDiscCapacitor}}},
    {"bulk", "bulk capacitor", {{"10uF", kChipCapacitor, "C15850"}, {"10uF", kDiscCapacitor}}},
    {"chip",
     "logic chip",
     {{"", "Package_SO:SOIC-14_3.9x8.7mm_P1.27mm"}, {"", "Package_DIP:DIP-14_W7.62mm"}}},
};

Catalogue catalogueOfChoice(unsigned index) {
  Catalogue catalogue;
  for (auto [item, row] : llvm::zip(catalogue.items, kCatalogueRows)) {
    const CatalogueRow::Choice &choice = row.choices[index];
    item = {choice.value, choice.footprint, choice.lcsc, choice.pins, choice.figures};
  }
  return catalogue;
}

} // namespace

StringRef roleKey(Role role) { return kCatalogueRows[static_cast<size_t>(role)].key; }
StringRef roleTitle(Role role) { return kCatalogueRows[static_cast<size_t>(role)].title; }

Catalogue Catalogue::surfaceMount() { return catalogueOfChoice(0); }
Catalogue Catalogue::throughHole() { return catalogueOfChoice(1); }

std::optional<double> parseResistance(StringRef value) {
  const size_t letter = value.find_first_of("RkKM");
  std::string number = value.take_front(letter).str();
  double scale = 1;
  if (letter != StringRef::npos) {
    scale = value[letter] == 'M' ? 1e6 : value[letter] == 'R' ? 1 : 1e3;
    if (letter + 1 < value.size())
      number += "." + value.drop_front(letter + 1).str();
  }
  double ohms = 0;
  if (StringRef(number).find_first_not_of("0123456789.") != StringRef::npos ||
      StringRef(number).getAsDouble(ohms))
    return std::nullopt;
  return ohms * scale;
}

} // namespace gatec::bom
