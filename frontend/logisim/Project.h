#pragma once

// A .circ file as plain data. Nothing here knows what a part is or does.

#include "ir/Diagnostic.h"

#include <array>

namespace gatec::logisim {

/// The family of programs that a file comes from.
enum class Dialect : uint8_t { Classic, Evolution, HolyCross, Ita };

/// The program that wrote a file. It decides defaults, geometry and behaviour.
struct Version {
  Dialect dialect = Dialect::Classic;
  using Number = std::array<int, 4>;
  Number number{2, 7, 1, 0};
  /// Differs from `number` only after actAs(). A few defaults follow it in every release.
  Number written = number;

  /// Reads "3.8.0", "2.6.3.211" or "4.0.4-HC".
  static std::optional<Number> parseNumber(StringRef text);
  /// Treats a file from evolution as another release of it would on opening the file.
  void actAs(Number release) {
    if (dialect == Dialect::Evolution)
      number = release;
  }

  /// Logisim-evolution, or a fork of it.
  bool isEvolution() const {
    return dialect == Dialect::Evolution || dialect == Dialect::HolyCross;
  }
  bool since(int major, int minor, int patch = 0, int build = 0) const {
    return number >= std::array{major, minor, patch, build};
  }
  /// Logisim-evolution itself, from the given release on.
  bool evolutionSince(int major, int minor, int patch = 0) const {
    return dialect == Dialect::Evolution && since(major, minor, patch);
  }
  /// The Holy Cross fork rewrote the simulator in 2019, and evolution 4 took that over. Since then
  /// a port that nothing touches reads no value at all, which some parts tell from x.
  bool hasNewSimulator() const { return isEvolution() && since(4, 0); }
  bool isHolyCross() const { return dialect == Dialect::HolyCross; }
  bool isIta() const { return dialect == Dialect::Ita; }
};

struct Attribute {
  std::string name;
  std::string value;

  bool operator==(const Attribute &) const = default;
};

/// Settings as the file spells them. Those at their default are usually absent.
struct Attributes {
  std::vector<Attribute> list;

  std::optional<StringRef> find(StringRef name) const;
  StringRef get(StringRef name, StringRef otherwise = {}) const {
    return find(name).value_or(otherwise);
  }
  void set(StringRef name, StringRef value);
};

struct Component {
  /// A `Library::name`, or empty for a circuit of the same file.
  std::string library;
  /// "AND Gate", or the name of a circuit.
  std::string name;
  Point location;
  Attributes attributes;

  StringRef label() const { return attributes.get("label"); }
};

/// Logisim's order of pins: by y, then x.
inline bool comesBefore(const Component &a, const Component &b) {
  return std::pair(a.location.y, a.location.x) < std::pair(b.location.y, b.location.x);
}

struct Wire {
  Point from;
  Point to;
};

/// One element of a custom appearance: an SVG shape, a "circ-port" or the "circ-anchor".
struct Shape {
  std::string tag;
  Attributes attributes;
  std::string text;
};

struct Circuit {
  std::string name;
  Attributes attributes;
  std::vector<Component> components;
  std::vector<Wire> wires;
  std::vector<Shape> appearance;
};

struct Library {
  std::string name;
  /// "#Gates", "file#alu.circ" or "jar#parts.jar#org.Parts".
  std::string description;
};

struct Project {
  std::string path;
  Version version;
  std::vector<Library> libraries;
  std::vector<Circuit> circuits;
  /// Parts written in VHDL, which stand beside the circuits.
  std::vector<std::string> vhdlEntities;
  /// The name of the main circuit.
  std::string main;
  Attributes options;

  /// Null if there is none of that name.
  const Circuit *findCircuit(StringRef name) const;
  /// The circuit of that name, or the main one if `name` is empty. Refuses an unknown name.
  const Circuit &chooseCircuit(StringRef name) const;
};

/// A circuit, with the file that holds it.
struct Sheet {
  const Project *project = nullptr;
  const Circuit *circuit = nullptr;

  Place place(std::optional<Point> point = {}) const {
    return {project->path, circuit->name, point};
  }
};

/// Reads "(10,20)" or "10,20".
std::optional<Point> parsePoint(StringRef text);

/// Parses the text of a .circ file. `path` names it in messages, and locates its libraries.
Project parseProject(StringRef text, StringRef path);

} // namespace gatec::logisim
