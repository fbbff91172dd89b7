#pragma once

// What a user tells gatec about a board that the drawing cannot. docs/kicad.md has the format.

#include "frontend/kicad/Board.h"
#include "ir/Netlist.h"

namespace gatec::kicad {

constexpr int kPartsFormat = 1;

struct PartRule {
  enum class Role : uint8_t { AsDrawn, Nothing, Ports, Clock };

  /// A reference, a value or a symbol's name.
  std::string key;
  Place place;
  Role role = Role::AsDrawn;
  /// A part number that gatec knows.
  std::string chip;
  /// A memory's contents, and the file that they came from.
  std::optional<std::string> image;
  std::string imagePath;
  /// Flat.
  std::optional<Design> logic;
  /// From a bit of a port of `logic` to a pin's number or name.
  std::map<std::string, std::string> pins;
};

/// A label, or a pin such as "J1.3".
struct NetMention {
  std::string text;
  Place place;
};

struct NamedPort {
  std::string name;
  Direction direction = Direction::Input;
  NetMention net;
};

struct PartsFile {
  std::vector<NetMention> supplies;
  std::vector<NetMention> grounds;
  std::vector<NamedPort> ports;
  std::vector<PartRule> rules;

  /// The rule for its reference, or else its value, or else its symbol.
  const PartRule *ruleFor(const Component &component) const;
};

/// `loadLogic(path, top)` gives the flat design that stands for a part.
PartsFile readPartsFile(StringRef path, const FileSource &files,
                        function_ref<Design(StringRef, StringRef)> loadLogic);

/// Refuses a mention that fits no net, or more than one.
Net findNet(const Board &board, const NetMention &mention);

} // namespace gatec::kicad
