#include "backends/logisim/Diagram.h"

#include <llvm/Support/ConvertUTF.h>

namespace gatec::circ {

StringRef Element::setting(StringRef key) const {
  const auto found = llvm::find_if(settings, [&](const auto &pair) { return pair.first == key; });
  return found == settings.end() ? StringRef() : found->second;
}

std::string printable(StringRef text) {
  const llvm::UTF8 *start = text.bytes_begin();
  const unsigned highest = llvm::isLegalUTF8String(&start, text.bytes_end()) ? 0xFF : '~';
  std::string clean = text.str();
  std::replace_if(
      clean.begin(), clean.end(),
      [&](unsigned char letter) { return letter < ' ' || letter > highest; }, ' ');
  return clean;
}

Element makePin(StringRef label, unsigned width, bool isOutput) {
  Element pin{"Wiring",
              "Pin",
              {{"facing", isOutput ? "west" : "east"},
               {"width", std::to_string(width)},
               {"label", label.str()},
               {"labelloc", isOutput ? "east" : "west"}}};
  if (isOutput)
    pin.settings.emplace_back("output", "true");
  return pin;
}

} // namespace gatec::circ
