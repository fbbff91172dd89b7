#pragma once

// The small language inside KiCad's labels: overbars, escapes, variables and buses.

#include "frontend/kicad/Schematic.h"

namespace gatec::kicad {

/// Rewrites the old `~RESET~` as `~{RESET}`.
std::string modernOverbars(StringRef text);

/// Replaces `{slash}` and its kin with the characters that they stand for.
std::string unescapeLabel(StringRef text);

/// Replaces each `${NAME}` for which `lookup` has a value.
std::string expandVariables(StringRef text,
                            function_ref<std::optional<std::string>(StringRef)> lookup);

/// Drops the marks of overbars, subscripts and superscripts: `~{CE}_{1}` becomes `~CE1`.
std::string plainLabel(StringRef text);

LabelShape parseLabelShape(StringRef text);

struct BusLabel {
  /// `D[0..7]`, as against the group `USB{DP DM}`.
  bool isVector = false;
  /// "D", or "USB.", or empty.
  std::string prefix;
  /// "D0" and so on, or "DP" and "DM".
  std::vector<std::string> members;

  std::string netName(size_t index) const {
    return isVector ? members[index] : prefix + members[index];
  }
};

/// Nothing if the label names a single net. Refuses a bus that is too wide.
std::optional<BusLabel> parseBusLabel(StringRef text, const BusAliases &aliases, StringRef file);

/// `D[0..7]` for `D[0:7]`, which KiCad takes for the name of one net.
std::optional<std::string> intendedBusLabel(StringRef text);

} // namespace gatec::kicad
