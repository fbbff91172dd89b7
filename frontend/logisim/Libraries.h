#pragma once

#include "frontend/logisim/Project.h"
#include "ir/Files.h"

#include <memory>

namespace gatec::logisim {

class PartBuilder;
struct Appearance;

/// A built-in part. `lower` says where its ports are and what it computes.
struct PartType {
  const char *name;
  void (*lower)(PartBuilder &part);
};

/// What a component is: a built-in part, or else a subcircuit.
struct Definition {
  const PartType *type = nullptr;
  Sheet subcircuit;
};

/// Finds what components stand for, reading `file#` libraries when they are first used. It
/// remembers what it learns of each project, so make a new one after changing or freeing one.
class Libraries {
public:
  /// Each substitution is "LIBRARY=FILE": FILE is read in place of the library of that file name.
  explicit Libraries(const FileSource &files, ArrayRef<std::string> substitutions = {});
  ~Libraries();

  /// Refuses a missing library, and a part that gatec does not know.
  Definition define(Sheet sheet, const Component &component);
  /// How a circuit looks from outside.
  const Appearance &appearance(Sheet sheet);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace gatec::logisim
