#include "backends/logisim/Drafter.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::circ {
namespace {

bool isConstantBit(Bit bit) { return bit.net == Bit::kConstant; }

/// How many bits from `low` on are constants, neighbours in one net, or copies of one bit.
unsigned runLength(const Bits &word, unsigned low) {
  const unsigned step = low + 1 < word.size() && word[low + 1] == word[low] ? 0 : 1;
  unsigned length = 1;
  for (; low + length < word.size(); ++length) {
    const Bit next = word[low + length];
    if (next.net != word[low].net ||
        (!isConstantBit(next) && next.index != word[low].index + step * length))
      break;
  }
  return length;
}

/// `ends` gives the end that each bit of `whole` goes to, or -1.
Element makeSplitter(unsigned whole, ArrayRef<int> ends, ArrayRef<unsigned> parts, bool joins) {
  Element splitter{"Wiring",
                   "Splitter",
                   {{"facing", joins ? "west" : "east"},
                    {"fanout", std::to_string(parts.size())},
                    {"incoming", std::to_string(ends.size())},
                    {"appear", joins ? "left" : "right"}},
                   {{"combined end", whole, joins}}};
  for (unsigned bit = 0; bit < ends.size(); ++bit)
    splitter.settings.emplace_back(formatv("bit{0}", bit),
                                   ends[bit] < 0 ? "none" : std::to_string(ends[bit]));
  for (unsigned end = 0; end < parts.size(); ++end)
    splitter.connections.push_back({formatv("end {0}", end), parts[end], !joins});
  return splitter;
}

std::vector<Bits> sliceEach(ArrayRef<Bits> words, unsigned low) {
  std::vector<Bits> slices;
  for (const Bits &word : words)
    slices.push_back(sliceBits(word, low));
  return slices;
}

std::vector<Drafter::Attachment> numberedInputs(ArrayRef<Bits> words, unsigned first) {
  std::vector<Drafter::Attachment> inputs;
  for (const Bits &word : words)
    inputs.push_back({formatv("input {0}", first++), word});
  return inputs;
}

} // namespace

Bits constantBits(uint64_t value, unsigned width) {
  Bits word(width);
  for (unsigned bit = 0; bit < width; ++bit)
    word[bit].index = value >> bit & 1;
  return word;
}

Bits sliceBits(const Bits &word, unsigned low, unsigned width) {
  return ArrayRef<Bit>(word).drop_front(low).take_front(width).vec();
}

Bits byWires(unsigned width, function_ref<Bits(unsigned low, unsigned width)> make) {
  Bits word;
  for (unsigned low = 0; low < width; low += kWidest)
    llvm::append_range(word, make(low, std::min(kWidest, width - low)));
  return word;
}

unsigned Drafter::newNet(unsigned width) {
  diagram.nets.push_back({width});
  return sameAs.emplace_back(sameAs.size());
}

unsigned Drafter::root(unsigned net) const {
  while (sameAs[net] != net)
    net = sameAs[net];
  return net;
}

Bits Drafter::newWord(unsigned width) {
  return byWires(width, [&](unsigned /*low*/, unsigned count) {
    Bits word(count, {newNet(count)});
    for (unsigned bit = 0; bit < count; ++bit)
      word[bit].index = bit;
    return word;
  });
}

void Drafter::resolve(const Bits &placeholder, const Bits &word) {
  for (unsigned low = 0; low < word.size(); low += kWidest) {
    const unsigned net = root(netOf(sliceBits(word, low)));
    sameAs[placeholder[low].net] = net;
  }
}

void Drafter::name(const Bits &word, StringRef text) {
  if (word.empty() || isConstantBit(word[0]) || runLength(word, 0) != word.size())
    return;
  Net &net = diagram.nets[word[0].net];
  if (net.width == word.size() && word.back().index == net.width - 1 && net.name.empty())
    net.name = text;
}

unsigned Drafter::netOf(const Bits &word) {
  if (runLength(word, 0) == word.size())
    return netOfRun(word);
  if (const auto found = joined.find(word); found != joined.end())
    return found->second;
  std::vector<int> ends;
  std::vector<unsigned> parts;
  while (ends.size() < word.size()) {
    const Bits run = sliceBits(word, ends.size(), runLength(word, ends.size()));
    ends.insert(ends.end(), run.size(), parts.size());
    parts.push_back(netOfRun(run));
  }
  const unsigned net = joined[word] = newNet(word.size());
  diagram.elements.push_back(makeSplitter(net, ends, parts, true));
  return net;
}

unsigned Drafter::netOfRun(const Bits &run) {
  const Bit first = run[0];
  if (isConstantBit(first)) {
    uint64_t value = 0;
    for (const Bit bit : llvm::reverse(run))
      value = value << 1 | bit.index;
    const Element constant{"Wiring", "Constant", {{"value", formatv("{0:x}", value)}}};
    return addPart(constant, run.size(), {}, "")[0].net;
  }
  if (run.size() > 1 && run[1] == first) {
    const Bits copies = newWord(run.size());
    add({"Wiring",
         "Bit Extender",
         {{"in_width", "1"}, {"out_width", std::to_string(run.size())}, {"type", "sign"}}},
        {{"input", {first}}}, {{"output", copies}});
    return copies[0].net;
  }
  if (run.size() == diagram.nets[first.net].width)
    return first.net;
  auto &slices = taken[first.net];
  const auto found = llvm::find_if(slices, [&](const auto &slice) { return slice.first == run; });
  return found != slices.end() ? found->second //
                               : slices.emplace_back(run, newNet(run.size())).second;
}

void Drafter::add(Element element, ArrayRef<Attachment> inputs, ArrayRef<Attachment> outputs) {
  for (const Attachment &input : inputs)
    element.connections.push_back({input.port, netOf(input.word)});
  for (const Attachment &output : outputs)
    element.connections.push_back({output.port, output.word[0].net, true});
  diagram.elements.push_back(std::move(element));
}

Bits Drafter::addPart(Element element, unsigned width, ArrayRef<Attachment> inputs,
                      StringRef output, std::optional<unsigned> outputWidth) {
  Bits result = newWord(outputWidth.value_or(width));
  element.settings.emplace_back("width", std::to_string(width));
  add(std::move(element), inputs, {{output.str(), result}});
  return result;
}

Bits Drafter::gate(StringRef kind, ArrayRef<Bits> inputs) {
  if (inputs.size() > kWidest) {
    const StringRef plain = kind == "XNOR" ? "XOR" : kind.startswith("N") ? kind.substr(1) : kind;
    std::vector<Bits> groups;
    for (; !inputs.empty(); inputs = inputs.drop_front(std::min<size_t>(kWidest, inputs.size())))
      groups.push_back(inputs.size() == 1 ? inputs[0] : gate(plain, inputs.take_front(kWidest)));
    return gate(kind, groups);
  }
  Element part{
      "Gates",
      (kind + " Gate").str(),
      {{"size", inputs.size() <= 3 ? "30" : "50"}, {"inputs", llvm::utostr(inputs.size())}}};
  if (kind.startswith("X"))
    part.settings.emplace_back("xor", "odd");
  return byWires(inputs[0].size(), [&](unsigned low, unsigned width) {
    return addPart(part, width, numberedInputs(sliceEach(inputs, low), 1));
  });
}

Bits Drafter::invert(const Bits &word) {
  return byWires(word.size(), [&](unsigned low, unsigned width) {
    return addPart({"Gates", "NOT Gate", {{"size", "20"}}}, width,
                   {{"input", sliceBits(word, low)}});
  });
}

Bits Drafter::mux(const Bits &select, ArrayRef<Bits> arms) {
  if (arms.size() > kWidest) {
    constexpr unsigned kSelectBits = 5;
    std::vector<Bits> groups;
    for (; !arms.empty(); arms = arms.drop_front(kWidest))
      groups.push_back(mux(sliceBits(select, 0, kSelectBits), arms.take_front(kWidest)));
    return mux(sliceBits(select, kSelectBits), groups);
  }
  const Element part{
      "Plexers", "Multiplexer", {{"select", std::to_string(select.size())}, {"enable", "false"}}};
  return byWires(arms[0].size(), [&](unsigned low, unsigned width) {
    std::vector<Attachment> inputs = numberedInputs(sliceEach(arms, low), 0);
    inputs.push_back({"select", select});
    return addPart(part, width, inputs);
  });
}

Bits Drafter::compare(StringRef relation, const Bits &a, const Bits &b, bool isSigned) {
  if (a.size() <= kWidest)
    return addPart(
        {"Arithmetic", "Comparator", {{"mode", isSigned ? "twosComplement" : "unsigned"}}},
        a.size(), {{"A", a}, {"B", b}}, relation, 1);
  const Bits highA = sliceBits(a, kWidest);
  const Bits highB = sliceBits(b, kWidest);
  const Bits sameHigh = compare("equal", highA, highB);
  const Bits byLow = gate("AND", {sameHigh, compare(relation, sliceBits(a, 0), sliceBits(b, 0))});
  return relation == "equal" ? byLow : gate("OR", {byLow, compare("less", highA, highB, isSigned)});
}

/// Runs that overlap cannot share a splitter.
void Drafter::addSplitters(unsigned net, ArrayRef<std::pair<Bits, unsigned>> slices) {
  std::vector<std::pair<Bits, unsigned>> waiting = slices;
  llvm::sort(waiting);
  while (!waiting.empty()) {
    std::vector<int> ends;
    std::vector<unsigned> parts;
    for (auto &slice : std::exchange(waiting, {})) {
      if (slice.first[0].index < ends.size()) {
        waiting.push_back(std::move(slice));
        continue;
      }
      ends.resize(slice.first[0].index, -1);
      ends.insert(ends.end(), slice.first.size(), parts.size());
      parts.push_back(slice.second);
    }
    ends.resize(diagram.nets[net].width, -1);
    diagram.elements.push_back(makeSplitter(net, ends, parts, false));
  }
}

Diagram Drafter::finish(std::string sheetName) {
  for (const auto &[net, slices] : taken)
    addSplitters(net, slices);
  std::vector<unsigned> uses(sameAs.size());
  for (Element &element : diagram.elements)
    for (Connection &connection : element.connections)
      ++uses[connection.net = root(connection.net)];
  for (Element &element : diagram.elements)
    llvm::erase_if(element.connections, [&](const Connection &connection) {
      return uses[connection.net] == 1 && diagram.nets[connection.net].name.empty();
    });
  diagram.name = std::move(sheetName);
  return std::move(diagram);
}

} // namespace gatec::circ
