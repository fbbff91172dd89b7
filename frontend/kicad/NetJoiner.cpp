#include "frontend/kicad/NetJoiner.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace gatec::kicad {

Piece NetJoiner::addPieces(unsigned count) {
  // grow() reserves exactly what it is asked for, so ask in doubling steps.
  joined.grow(llvm::NextPowerOf2(pieceCount + count));
  return std::exchange(pieceCount, pieceCount + count);
}

void NetJoiner::addLabel(Piece piece, NetLabel label, bool isGlobal) {
  if (label.sheet >= localNames.size())
    localNames.resize(label.sheet + 1);
  join(piece, localNames[label.sheet].try_emplace(label.text, piece).first->second);
  if (isGlobal)
    join(piece, globalNames.try_emplace(label.text, piece).first->second);
  labels.emplace_back(piece, std::move(label));
}

void NetJoiner::addBusLabel(Piece bus, const BusLabel &text, const NetLabel &label) {
  const Piece first = addPieces(text.members.size());
  for (size_t index = 0; index < text.members.size(); ++index)
    addLabel(
        first + index,
        {text.netName(index), LabelKind::BusMember, label.sheet, label.shape, label.leavesSheet},
        label.kind == LabelKind::Global);
  buses.push_back({bus, text, first});
}

/// Vectors meet by position, and a group meets anything by the names of its members.
void NetJoiner::joinBusMembers() {
  llvm::DenseSet<Piece> withGroups;
  for (const LabelledBus &labelled : buses)
    if (!labelled.text.isVector)
      withGroups.insert(leader(labelled.bus));

  llvm::DenseMap<std::pair<Piece, unsigned>, Piece> byPosition;
  llvm::DenseMap<std::pair<Piece, StringRef>, Piece> byName;
  for (const LabelledBus &labelled : buses) {
    const Piece bus = leader(labelled.bus);
    for (unsigned index = 0; index < labelled.text.members.size(); ++index) {
      const Piece member = labelled.firstMember + index;
      if (labelled.text.isVector)
        join(member, byPosition.try_emplace({bus, index}, member).first->second);
      if (withGroups.contains(bus))
        join(member, byName.try_emplace({bus, labelled.text.members[index]}, member).first->second);
    }
  }
}

void NetJoiner::finish(Board &board) {
  joinBusMembers();
  joined.compress();
  constexpr Net kUnused = ~Net{0};
  std::vector<Net> nets(joined.getNumClasses(), kUnused);
  for (Component &component : board.components)
    for (Pin &pin : component.pins) {
      Net &net = nets[joined[pin.net]];
      if (net == kUnused) {
        net = board.nets.size();
        board.nets.emplace_back();
      }
      pin.net = net;
    }
  for (auto &[piece, label] : labels)
    if (const Net net = nets[joined[piece]]; net != kUnused)
      board.nets[net].labels.push_back(std::move(label));

  std::vector<unsigned> depths(board.sheets.size());
  for (SheetId sheet = 1; sheet < depths.size(); ++sheet)
    depths[sheet] = depths[board.sheets[sheet].parent] + 1;
  auto rank = [&](const NetLabel &label) {
    return std::tuple(std::min(label.kind, LabelKind::Local), depths[label.sheet], label.kind,
                      std::string_view(label.text), label.sheet, label.shape, label.leavesSheet);
  };
  for (BoardNet &net : board.nets)
    llvm::sort(net.labels, [&](const NetLabel &a, const NetLabel &b) { return rank(a) < rank(b); });
}

} // namespace gatec::kicad
