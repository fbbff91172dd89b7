#include "driver/VectorBatch.h"

#include <llvm/Support/Endian.h>

namespace gatec {

/// For each position in a row, the lowest bit of its character in every row; or nothing, if the
/// rows differ in more than their digits. It takes eight characters of eight rows at a time.
static std::vector<Lanes> gatherDigits(const PlainRows &rows) {
  using llvm::support::endian::read64le;
  const size_t words = llvm::divideCeil(rows.length, 8);
  std::string isDigit(8 * words, 0), inRow(8 * words, 0);
  inRow.replace(0, rows.length, rows.length, '\xff');
  for (const size_t position : llvm::make_second_range(rows.digits))
    isDigit[position] = 1;
  std::vector<Lanes> characters(8 * words);
  for (size_t start = 0; start < rows.length; start += 8) {
    const uint64_t digits = read64le(&isDigit[start]), first = read64le(rows.text.data() + start);
    const char *at = rows.text.data() + start;
    uint64_t differences = 0;
    for (unsigned group = 0; group < kLanes / 8; ++group) {
      uint64_t gathered = 0;
      for (unsigned row = 0; row < 8; ++row, at += rows.length) {
        differences |= read64le(at) ^ first;
        gathered = gathered << 1 | (read64le(at) & digits);
      }
      for (unsigned byte = 0; byte < 8; ++byte, gathered >>= 8)
        reinterpret_cast<uint8_t *>(characters[start + byte].words)[group] = gathered;
    }
    if (differences & ~digits & read64le(&inRow[start]))
      return {};
  }
  return characters;
}

VectorBatch::VectorBatch(const PortLogic &logic) : logic(logic) {
  hasUndefined =
      llvm::any_of(logic.graph.ports, [](auto &port) { return !port.undefined.empty(); });
  const unsigned railCount = hasUndefined ? 3 : 1;
  Field nextInput, nextOutput;
  for (auto [port, rails] : llvm::zip(logic.graph.ports, logic.ports)) {
    Field &next = port.isInput() ? nextInput : nextOutput;
    if (next.shift + port.width > 64)
      next = {next.group + (port.isInput() ? 1 : railCount)};
    fields.push_back(
        {next.group, next.shift, lowMask(port.width), (port.isInput() ? inputs : roots).size()});
    const Bits *words[] = {&rails.value, &rails.undefined, &rails.floating};
    for (unsigned rail = 0; rail < (port.isInput() ? 1 : railCount); ++rail)
      for (unsigned bit = 0; bit < port.width; ++bit) {
        (port.isInput() ? inputs : roots).push_back((*words[rail])[bit]);
        (port.isInput() ? inputPlaces : rootPlaces)
            .push_back((next.group + rail) * 64 + next.shift + bit);
      }
    next.shift += port.width;
  }
  inputRows.resize((nextInput.group + 1) * 64);
  outputRows.resize((nextOutput.group + railCount) * 64);
}

void VectorBatch::prepare() {
  if (runs == 0 || runs == Evaluator::kBlocksWorthNative) {
    evaluator.emplace(logic.graph, inputs, roots, Evaluator::Options{.native = runs != 0});
    frame.emplace(*evaluator);
  }
  ++runs;
}

bool VectorBatch::allPass(const PlainRows &rows) {
  const std::vector<Lanes> characters = gatherDigits(rows);
  if (characters.empty())
    return false;
  prepare();
  for (auto [port, field] : llvm::zip(logic.graph.ports, fields))
    for (unsigned bit = 0; port.isInput() && bit < port.width; ++bit)
      std::fill_n(frame->inputs()[field.first + bit].words, kLaneWords,
                  everyLane(port.rest.value >> bit & 1));
  for (const auto &[at, position] : rows.digits)
    if (logic.graph.ports[at.port].isInput())
      frame->inputs()[fields[at.port].first + at.bit] = characters[position];
  frame->run();
  uint64_t wrong = 0;
  for (const auto &[at, position] : rows.digits) {
    const Port &port = logic.graph.ports[at.port];
    const size_t root = fields[at.port].first + at.bit;
    for (unsigned word = 0; port.isOutput() && word < kLaneWords; ++word)
      wrong |= (frame->root(root).words[word] ^ characters[position].words[word]) |
               (hasUndefined ? frame->root(root + port.width).words[word] : 0);
  }
  return !wrong;
}

void VectorBatch::run() {
  prepare();
  for (size_t group = 0; group < inputRows.size(); group += 64)
    kernels.transposeLanes(&inputRows[group]);
  for (auto [lanes, place] : llvm::zip(frame->inputs(), inputPlaces))
    lanes = inputRows[place];
  frame->run();
  for (size_t root = 0; root < roots.size(); ++root)
    outputRows[rootPlaces[root]] = frame->root(root);
  for (size_t group = 0; group < outputRows.size(); group += 64)
    kernels.transposeLanes(&outputRows[group]);
}

} // namespace gatec
