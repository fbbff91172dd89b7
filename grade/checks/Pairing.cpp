#include "grade/checks/Checks.h"

#include <llvm/ADT/StringMap.h>

namespace gatec::grade {
namespace {

/// For each port, whether it owes its name to its position, having no label of its own.
std::vector<bool> findNameless(const Design &design) {
  llvm::StringMap<unsigned> uses;
  std::map<std::pair<std::string, Point>, StringRef> labels;
  for (const PartId id : design.top().parts)
    if (const Part &part = design.parts[id]; part.place.point && part.kind == "Pin") {
      const StringRef label = StringRef(part.label).trim();
      labels[{part.place.sheet, *part.place.point}] = label;
      ++uses[label];
    }
  std::vector<bool> isNameless;
  for (const Port &port : design.top().ports) {
    const auto found = labels.find({port.place.sheet, port.place.point.value_or(Point{})});
    isNameless.push_back(found != labels.end() && port.isPin()
                             ? found->second.empty() || uses[found->second] > 1
                             : !port.isClock() && StringRef(port.name).startswith(port.kind));
  }
  return isNameless;
}

/// Nameless ports are known only where they are alone, or stand as they do in the reference.
bool pairsByPosition(const Question &question, const Design &design, const PortMatch &match) {
  const std::vector<bool> isNameless = findNameless(design);
  const std::vector<ModulePort> &ports = design.top().ports;
  return llvm::any_of(match.pairs, [&](const auto &pair) {
    const Port &port = ports[pair.second.port];
    if (!isNameless[pair.second.port] ||
        port.place.point == question.ports[pair.first.port].place.point)
      return false;
    size_t rivals = 0;
    for (size_t other = 0; other < ports.size(); ++other)
      rivals += isNameless[other] && ports[other].direction == port.direction;
    return rivals > 1;
  });
}

bool standsAt(ArrayRef<Place> places, const Port &port) {
  return llvm::any_of(places, [&](const Place &place) {
    return place.point == port.place.point && place.sheet == port.place.sheet;
  });
}

/// Of inputs, and of outputs.
std::pair<size_t, size_t> countPinBits(ArrayRef<Port> ports) {
  std::pair<size_t, size_t> bits;
  for (const Port &port : ports)
    (port.isInput() ? bits.first : bits.second) += port.isClock() ? 0 : port.width;
  return bits;
}

} // namespace

Pairing::Pairing(const Question &question, const Attempt &attempt) {
  const std::vector<Port> own = topPorts(attempt.design());
  match = matchPorts(question.ports, own);
  const auto asked = countPinBits(question.ports);
  isNear = countPinBits(own) == asked || 2 * match.pairs.size() > asked.first + asked.second;
  for (const std::string &doubt : match.doubts)
    obstacles.push_back("Of the names, " + doubt + ".");
  const bool hasOutputPin = llvm::any_of(
      question.ports, [](const Port &port) { return port.isOutput() && port.isPin(); });
  for (const unsigned number : match.unmatched[0]) {
    const Port &port = question.ports[number];
    if (port.isOutput() && !port.isPin() && hasOutputPin)
      notes.push_back(formatv("The {0} \"{1}\" was not found or checked.", port.kind, port.name));
    else if (!port.isClock())
      obstacles.push_back(formatv("There is no {0}-bit {1} named \"{2}\".", port.width,
                                  port.isInput() ? "input" : "output", port.name));
  }
  if (llvm::none_of(question.ports, std::mem_fn(&Port::isOutput)))
    obstacles.emplace_back("The reference has no output.");
  for (const unsigned number : match.unmatched[1])
    if (const Port &port = own[number]; port.isInput() && !port.isClock())
      cautions.push_back(formatv("The input \"{0}\" was not asked for.", port.name));
    else if (!obstacles.empty() && port.isPin())
      cautions.push_back(formatv("The output \"{0}\" was not asked for.", port.name));
  if (attempt.drawing && pairsByPosition(question, attempt.design(), match))
    cautions.emplace_back("Some pins have no label of their own, and were paired by position.");
  const std::vector<Place> lowLamps =
      attempt.drawing ? findActiveLowLamps(attempt.drawing->project) : std::vector<Place>();
  for (const auto &[wanted, given] : match.pairs)
    if (standsAt(lowLamps, own[given.port]) !=
        standsAt(question.activeLowLamps, question.ports[wanted.port]))
      obstacles.push_back(
          formatv("\"{0}\" is set to light at the other level of its wire.", own[given.port].name));
}

std::vector<Place> findActiveLowLamps(const logisim::Project &project) {
  std::vector<Place> places;
  for (const logisim::Circuit &circuit : project.circuits)
    for (const logisim::Component &component : circuit.components)
      if (component.name == "LED" && component.attributes.get("active") == "false")
        places.push_back({project.path, circuit.name, component.location});
  return places;
}

} // namespace gatec::grade
