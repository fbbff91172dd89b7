#include "frontend/logisim/PartBuilder.h"

namespace gatec::logisim {

Value PartBuilder::input(Point at, unsigned width, PortName name) {
  const std::optional<Value> value = wiredInput(at, width, name);
  return value ? *value : builder.floating(width);
}

Value PartBuilder::inputElseZero(Point at, unsigned width, PortName name) {
  if (const std::optional<Value> value = wiredInput(at, width, name))
    return *value;
  return version().hasNewSimulator() ? builder.zeros(width) : builder.floating(width);
}

Value PartBuilder::inputElseError(Point at, unsigned width, PortName name) {
  if (const std::optional<Value> value = wiredInput(at, width, name))
    return *value;
  return version().hasNewSimulator() ? builder.error(width) : builder.floating(width);
}

Value PartBuilder::activeIfOne(Point at, PortName name) {
  const std::optional<Value> value = wiredInput(at, 1, name);
  return value ? builder.isOne(*value) : builder.zeros(1);
}

Value PartBuilder::activeUnlessZero(Point at, PortName name) {
  const std::optional<Value> value = wiredInput(at, 1, name);
  return value ? builder.isNotZero(*value) : builder.ones(1);
}

Value PartBuilder::labelled(Value value) const {
  const StringRef label = component.label().trim();
  if (label.empty() || isMeasuring())
    return value;
  std::string &name = builder.module[value].name;
  if (!name.empty() && name != label)
    return builder.named(value, label);
  name = label;
  return value;
}

} // namespace gatec::logisim
