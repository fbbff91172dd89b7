#include "frontend/logisim/NetValues.h"

namespace gatec::logisim {

NetValues::NetValues(const Layout &layout, Builder &builder)
    : layout(layout), builder(builder), nets(layout.netCount),
      wires(layout.bundles.size(), kNoValue) {}

Value NetValues::read(unsigned bundle) {
  if (wires[bundle] == kNoValue)
    wires[bundle] = builder.wire(layout.bundles[bundle].width);
  return wires[bundle];
}

void NetValues::drive(unsigned bundle, Value value) {
  unsigned bit = 0;
  for (const unsigned net : layout.netsOf(bundle))
    nets[net].drivers.push_back({value, bit++});
  drivenBundles.emplace_back(bundle, builder.part);
}

void NetValues::pull(unsigned bundle, Word to) {
  for (const unsigned net : layout.netsOf(bundle)) {
    char &pull = nets[net].pull;
    pull = pull == 'x' || pull == to.digit(0) ? to.digit(0) : 'E';
  }
  drivenBundles.emplace_back(bundle, builder.part);
}

bool NetValues::Net::continues(const Net &before) const {
  return result.value == kNoValue && pull == before.pull &&
         std::equal(drivers.begin(), drivers.end(), before.drivers.begin(), before.drivers.end(),
                    [](Source mine, Source theirs) { return mine.follows(theirs); });
}

Value NetValues::combine(const Net &first, unsigned width) {
  SmallVector<Value> drivers;
  for (const Source source : first.drivers)
    drivers.push_back(builder.slice(source.value, source.bit, width));
  if (first.pull == 'x')
    return builder.bus(drivers);
  const Value pulled = first.pull == 'E'   ? builder.error(width)
                       : first.pull == '1' ? builder.ones(width)
                                           : builder.zeros(width);
  return drivers.empty() ? pulled : builder.pull(builder.bus(drivers), pulled);
}

void NetValues::resolve(unsigned bundle) {
  const ArrayRef<unsigned> bits = layout.netsOf(bundle);
  for (unsigned low = 0; low < bits.size(); ++low) {
    Net &first = nets[bits[low]];
    if (first.result.value != kNoValue)
      continue;
    if (first.drivers.size() == 1 && first.pull == 'x') {
      first.result = first.drivers.front();
      continue;
    }
    unsigned end = low + 1;
    while (end < bits.size() && nets[bits[end]].continues(nets[bits[end - 1]]))
      ++end;
    const Value value = combine(first, end - low);
    for (unsigned bit = low; bit < end; ++bit)
      nets[bits[bit]].result = {value, bit - low};
  }
}

Value NetValues::assemble(unsigned bundle) {
  const ArrayRef<unsigned> bits = layout.netsOf(bundle);
  SmallVector<Value> pieces;
  for (unsigned low = 0, end = 1; low < bits.size(); low = end++) {
    while (end < bits.size() && nets[bits[end]].result.follows(nets[bits[end - 1]].result))
      ++end;
    const Source source = nets[bits[low]].result;
    pieces.push_back(source.value == kNoValue ? builder.floating(end - low)
                                              : builder.slice(source.value, source.bit, end - low));
  }
  return builder.concat(pieces);
}

void NetValues::finish() {
  for (const auto &[bundle, part] : drivenBundles) {
    builder.part = part;
    resolve(bundle);
  }
  for (unsigned bundle = 0; bundle < wires.size(); ++bundle) {
    if (wires[bundle] == kNoValue)
      continue;
    builder.part = builder.module[wires[bundle]].part;
    builder.connect(wires[bundle], assemble(bundle));
  }
}

} // namespace gatec::logisim
