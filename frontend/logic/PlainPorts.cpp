#include "frontend/logic/PlainPorts.h"

#include "frontend/UniqueNames.h"

namespace gatec {

void namePlainPorts(Module &module) {
  std::vector<std::string> labels;
  std::vector<std::string> fallbacks;
  unsigned inputs = 0;
  unsigned outputs = 0;
  for (const Port &port : module.ports) {
    labels.push_back(port.name);
    fallbacks.push_back(port.isClock()   ? "clk"
                        : port.isInput() ? "i" + std::to_string(inputs++)
                                         : "o" + std::to_string(outputs++));
  }
  std::vector<std::string> names = uniqueNames(labels, fallbacks);
  for (auto [port, name] : llvm::zip(module.ports, names))
    port.name = std::move(name);
}

} // namespace gatec
