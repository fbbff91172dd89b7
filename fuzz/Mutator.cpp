#include "fuzz/Mutator.h"

#include "fuzz/Bundle.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

namespace gatec::fuzz {

std::string mutateBytes(std::string bytes) {
  constexpr size_t kRoomToGrow = 64;
  const size_t size = bytes.size();
  bytes.resize(size + kRoomToGrow);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(bytes.data()), size, bytes.size()));
  return bytes;
}

std::string awkwardNumber(Dice &dice) {
  static constexpr unsigned kPowers[] = {3, 4, 5, 6, 8, 12, 16, 24, 31, 32, 63};
  if (!dice.oneIn(3))
    return std::to_string(dice.below(dice.oneIn(2) ? 5 : 17));
  const uint64_t number = (uint64_t{1} << dice.pick(kPowers)) - 1 + dice.below(3);
  return (dice.oneIn(8) ? "-" : "") + std::to_string(number);
}

static void mutateFile(BundledFile &file, Dice &dice) {
  if (dice.oneIn(40))
    file.name = mutateText(file.name, dice);
  else if (StringRef(file.name).endswith(".circ") && !dice.oneIn(6))
    file.bytes = mutateDrawing(file.bytes, dice);
  else
    file.bytes = dice.oneIn(4) ? mutateBytes(file.bytes) : mutateText(file.bytes, dice);
}

} // namespace gatec::fuzz

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                                          unsigned seed) {
  using namespace gatec::fuzz;
  Dice dice(seed);
  Bundle bundle = splitBundle(data, size);
  if (bundle.empty())
    return LLVMFuzzerMutate(data, size, capacity);
  mutateFile(bundle[dice.below(bundle.size())], dice);
  const std::string joined = joinBundle(bundle);
  return joined.size() > capacity ? size : joined.copy(reinterpret_cast<char *>(data), capacity);
}
