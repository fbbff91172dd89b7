#include "frontend/logisim/Settings.h"

#include "ir/Limits.h"

namespace gatec::logisim {

bool Settings::flag(StringRef name, bool otherwise) const {
  const std::optional<StringRef> value = component.attributes.find(name);
  return value ? value->equals_insensitive("true") : otherwise;
}

int Settings::number(StringRef name, int otherwise, int least, int most) const {
  const std::optional<StringRef> value = component.attributes.find(name);
  int result = otherwise;
  if (value && (value->getAsInteger(10, result) || result < least || result > most))
    refuseValue(name);
  return result;
}

uint64_t Settings::bits(StringRef name, uint64_t otherwise) const {
  std::optional<StringRef> value = component.attributes.find(name);
  if (!value)
    return otherwise;
  const bool negative = value->consume_front("-");
  uint64_t result = 0;
  if (value->getAsInteger(0, result))
    refuseValue(name);
  return negative ? -result : result;
}

unsigned Settings::width(unsigned otherwise, StringRef name) const {
  return number(name, otherwise, 1, kMaxWidth);
}

StringRef Settings::choice(StringRef name, std::initializer_list<StringRef> options) const {
  const StringRef value = text(name, *options.begin());
  if (!llvm::is_contained(options, value))
    refuseValue(name);
  return value;
}

Facing Settings::facing(Facing otherwise) const {
  const std::optional<StringRef> value = component.attributes.find("facing");
  const std::optional<Facing> facing = value ? parseFacing(*value) : otherwise;
  if (!facing)
    refuseValue("facing");
  return *facing;
}

void Settings::refuseValue(StringRef name) const {
  fail("bad-attribute", place(),
       formatv("the {0} cannot have \"{1}\" as its {2}", component.name, text(name).take_front(80),
               name));
}

void Settings::refuse(StringRef why) const {
  const StringRef label = component.label();
  fail("unsupported-part", place(),
       label.empty() ? formatv("the {0} {1}", component.name, why).str()
                     : formatv("the {0} \"{1}\" {2}", component.name, label, why).str());
}

} // namespace gatec::logisim
