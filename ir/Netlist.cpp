#include "ir/Netlist.h"

namespace gatec {

std::string Part::describe() const {
  std::string text = "the " + (kind.empty() ? "design" : kind);
  if (!label.empty())
    text += " \"" + label + "\"";
  if (place.point)
    text += formatv(" at ({0},{1})", place.point->x, place.point->y);
  else if (place.line)
    text += formatv(" on line {0}", place.line);
  return text;
}

std::string Module::scopePath(uint32_t scope) const {
  if (scope == 0)
    return {};
  const Scope &inner = scopes[scope];
  return inner.parent == 0 ? inner.name : scopePath(inner.parent) + "." + inner.name;
}

} // namespace gatec
