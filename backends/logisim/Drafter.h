#pragma once

#include "backends/logisim/Diagram.h"

#include <map>

namespace gatec::circ {

struct Bit {
  static constexpr unsigned kConstant = ~0U;
  unsigned net = kConstant;
  /// For a constant, its value.
  unsigned index = 0;

  auto operator<=>(const Bit &) const = default;
};

/// A word, lowest bit first. It may be made of any bits of any nets, and be wider than a wire.
using Bits = std::vector<Bit>;

Bits constantBits(uint64_t value, unsigned width);
/// At most `width` bits, from `low` up.
Bits sliceBits(const Bits &word, unsigned low, unsigned width = kWidest);
/// Makes a word `width` bits wide, one wire's worth at a time.
Bits byWires(unsigned width, function_ref<Bits(unsigned low, unsigned width)> make);

/// Adds parts to a diagram, with the splitters and constants that their words call for.
class Drafter {
public:
  struct Attachment {
    std::string port;
    Bits word;
  };

  /// A word whose driver is still to come.
  Bits newWord(unsigned width);
  /// Makes `placeholder`, which came from newWord(), the same as `word`.
  void resolve(const Bits &placeholder, const Bits &word);
  /// Names a word, if it is all of one net that has no name yet.
  void name(const Bits &word, StringRef text);

  void add(Element element, ArrayRef<Attachment> inputs, ArrayRef<Attachment> outputs = {});
  /// Adds a part that has a "width", and returns what it gives on the port `output`.
  Bits addPart(Element element, unsigned width, ArrayRef<Attachment> inputs,
               StringRef output = "output", std::optional<unsigned> outputWidth = {});

  // These take words of any width, and any number of them.
  /// `kind` is "AND", "NOR" and so on.
  Bits gate(StringRef kind, ArrayRef<Bits> inputs);
  Bits invert(const Bits &word);
  Bits mux(const Bits &select, ArrayRef<Bits> arms);
  /// One bit: "equal" or "less".
  Bits compare(StringRef relation, const Bits &a, const Bits &b, bool isSigned = false);

  Diagram finish(std::string sheetName);

private:
  unsigned newNet(unsigned width);
  unsigned netOf(const Bits &word);
  unsigned netOfRun(const Bits &run);
  void addSplitters(unsigned net, ArrayRef<std::pair<Bits, unsigned>> slices);
  unsigned root(unsigned net) const;

  Diagram diagram;
  /// The net that each stands for: itself, unless it is a placeholder.
  std::vector<unsigned> sameAs;
  std::map<Bits, unsigned> joined;
  /// The runs of bits taken from each net, and the nets that carry them.
  std::map<unsigned, std::vector<std::pair<Bits, unsigned>>> taken;
};

} // namespace gatec::circ
