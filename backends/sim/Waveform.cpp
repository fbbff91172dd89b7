#include "backends/sim/Waveform.h"

#include <llvm/ADT/StringSet.h>

namespace gatec {

Waveform::Waveform(const Simulator &simulator, raw_ostream &out) : simulator(simulator), out(out) {
  const Module &module = simulator.flatModule();
  std::vector<std::vector<Named>> nets(module.scopes.size());
  for (const ModulePort &port : module.ports)
    nets[0].emplace_back(port.name, port.value);
  for (Value value = 0; value < module.cells.size(); ++value)
    if (const Cell &cell = module[value]; !cell.name.empty() && cell.width > 0)
      nets[cell.scope].emplace_back(cell.name, value);
  std::vector<std::vector<uint32_t>> children(module.scopes.size());
  for (uint32_t scope = 1; scope < module.scopes.size(); ++scope)
    children[module.scopes[scope].parent].push_back(scope);
  declareScope(0, nets, children);
}

void Waveform::declareScope(uint32_t scope, const std::vector<std::vector<Named>> &nets,
                            const std::vector<std::vector<uint32_t>> &children) {
  const Module &module = simulator.flatModule();
  writer.enterScope(scope ? module.scopes[scope].name : module.name);
  llvm::StringSet<> seen;
  for (const auto &[name, value] : nets[scope])
    if (seen.insert(name).second) {
      writer.declare(name, module[value].width);
      signals.push_back(value);
    }
  for (uint32_t child : children[scope])
    declareScope(child, nets, children);
  writer.leaveScope();
}

void Waveform::sample() {
  writer.sample([&](size_t signal) { return simulator.net(signals[signal]); });
  out << writer.text;
  writer.text.clear();
}

} // namespace gatec
