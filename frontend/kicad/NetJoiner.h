#pragma once

#include "frontend/kicad/LabelText.h"

#include <llvm/ADT/IntEqClasses.h>

namespace gatec::kicad {

/// A piece of a net or of a bus. The pieces of a whole project are numbered together.
using Piece = unsigned;

/// Gathers the pieces of a project into nets.
class NetJoiner {
public:
  /// Returns the first of `count` new pieces.
  Piece addPieces(unsigned count = 1);
  void join(Piece a, Piece b) { joined.join(a, b); }
  Piece leader(Piece piece) const { return joined.findLeader(piece); }

  /// Puts a label on a piece, joining it to all of that name on the sheet, or on every sheet.
  void addLabel(Piece piece, NetLabel label, bool isGlobal);
  /// Puts a label on a bus. Its members are nets like those that `label` would name.
  void addBusLabel(Piece bus, const BusLabel &text, const NetLabel &label);

  /// Fills in `board.nets`, and replaces the piece in each of its pins by the net.
  void finish(Board &board);

private:
  struct LabelledBus {
    Piece bus;
    BusLabel text;
    Piece firstMember;
  };

  void joinBusMembers();

  llvm::IntEqClasses joined;
  unsigned pieceCount = 0;
  std::vector<llvm::StringMap<Piece>> localNames;
  llvm::StringMap<Piece> globalNames;
  std::vector<std::pair<Piece, NetLabel>> labels;
  std::vector<LabelledBus> buses;
};

} // namespace gatec::kicad
