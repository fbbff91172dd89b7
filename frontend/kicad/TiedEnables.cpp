// A register whose output enable is wired on is no bus driver, and a connector on its output is no
// input. The chip's own logic tells which pins are like that.

#include "frontend/kicad/Assembly.h"
#include "ir/MixedCircuit.h"

namespace gatec::kicad {
namespace {

class TrialSocket : public chips::Socket {
public:
  TrialSocket(Package &package, Builder &builder) : package(package), builder(builder) {}

  Value read(const chips::Pin &pin) override {
    const std::optional<Net> net = package.netOf(std::to_string(pin.number));
    return net && isRail(*net) ? builder.constant(net == kSupply, 1) : builder.floating(1);
  }

  void drive(const chips::Pin &pin, Value level) override {
    const Module &module = builder.module;
    while (module[level].op == Op::Slice)
      level = module[level].operands[0];
    if (module[level].op != Op::TriState || pin.role == chips::PinRole::OpenCollector)
      return;
    const std::optional<bool> isOn = fixedValue(module[level].operands[0]);
    const chips::PinRole whenOff = pin.isRead() ? chips::PinRole::Input : chips::PinRole::Unused;
    for (Element &element : package.elements)
      if (isOn && element.name == std::to_string(pin.number))
        element.role = *isOn ? chips::PinRole::Output : whenOff;
  }

  void join(const chips::Pin &, const chips::Pin &, Value) override {}

private:
  std::optional<bool> fixedValue(Value value) const {
    const Cell &cell = builder.module[value];
    if (cell.op == Op::Constant)
      return cell.parameter != 0;
    if (cell.op != Op::Not && cell.op != Op::And && cell.op != Op::Or)
      return std::nullopt;
    const bool deciding = cell.op == Op::Or;
    std::optional<bool> result = !deciding;
    for (Value operand : cell.operands)
      if (const std::optional<bool> input = fixedValue(operand);
          result != deciding && input != !deciding)
        result = input;
    return result && cell.op == Op::Not ? !*result : result;
  }

  Package &package;
  Builder &builder;
};

} // namespace

void applyTiedEnables(Package &chip) {
  if (llvm::none_of(chip.elements, [](const Element &pin) {
        return pin.role == chips::PinRole::TriState || pin.role == chips::PinRole::Bidirectional;
      }))
    return;
  Module scratch;
  Builder builder(scratch);
  TrialSocket socket(chip, builder);
  chip.chip->lower(builder, socket);
}

} // namespace gatec::kicad
