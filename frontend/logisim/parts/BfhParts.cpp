// The "BFH mega functions": decimal digits and their segments.

#include "frontend/chips/Unit.h"
#include "frontend/logisim/parts/Parts.h"

namespace gatec::logisim {
namespace {

/// Floats for anything but a digit below `base`.
template <unsigned base>
void lowerSegmentDecoder(PartBuilder &part) {
  constexpr Point kSegments[] = {{20, 0}, {30, 0}, {20, 60}, {10, 60}, {0, 60}, {10, 0}, {0, 0}};
  Builder &ops = part.ops();
  part.body({-10, -20, 50, 100});
  const Value raw = part.input({10, 80}, 4, "digit"), digit = ops.assumeDefined(raw);
  const Value tooLarge = ops.binary(Op::Less, ops.constant(base - 1, 4), digit);
  const Value known = ops.bitAnd({ops.isDefined(raw), ops.bitNot(tooLarge)});
  const Value lit = ops.triState(known, chips::lookUp(ops, digit, chips::kHexadecimalFont, 7));
  for (int i = 0; i < 7; ++i)
    part.output(kSegments[i], ops.bit(lit, i), {"segment", i}, 1);
}

/// An undefined input counts as -1, which makes the last digit 15 and the others 0.
void lowerBinaryToDecimal(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.number("binvalue", 9, 4, 13);
  const int digits = std::to_string(1U << width).size();
  part.body({-30, -20, digits * 60, 40});
  const Value raw = part.input({-30, 0}, width, "input"), defined = ops.isDefined(raw);
  const Value ten = ops.constant(10, width);
  Value rest = ops.assumeDefined(raw);
  for (int place = 0; place < digits; ++place) {
    const Value digit = ops.slice(ops.binary(Op::Rem, rest, ten), 0, 4);
    part.output({(digits - 1 - place) * 60, -20},
                ops.choose(defined, digit, ops.constant(place ? 0 : 15, 4)), {"digit", place}, 1);
    rest = ops.binary(Op::Div, rest, ten);
  }
}

constexpr PartType kBfhParts[] = {
    {"BCD_to_7_Segment_decoder", lowerSegmentDecoder<10>},
    {"Hex_to_7_Segment_decoder", lowerSegmentDecoder<16>},
    {"Binary_to_BCD_converter", lowerBinaryToDecimal},
    {"Binairy_to_BCD_converter", lowerBinaryToDecimal},
};

} // namespace

ArrayRef<PartType> bfhParts() { return kBfhParts; }

} // namespace gatec::logisim
