#pragma once

// A BLIF file cut into models and statements. Every string points into the file's text.

#include "ir/Llvm.h"

namespace gatec::blif {

struct Statement {
  /// ".names", ".latch" and so on.
  StringRef keyword;
  SmallVector<StringRef, 4> arguments;
  unsigned line = 0;
  /// For ".names": each row's input pattern, and whether the rows list the ones or the zeros.
  SmallVector<StringRef, 2> cubes;
  bool listsOnes = true;
};

struct Model {
  StringRef name;
  unsigned line = 0;
  std::vector<StringRef> inputs;
  std::vector<StringRef> outputs;
  std::vector<StringRef> clocks;
  std::vector<Statement> logic;
  /// What follows ".exdc".
  std::vector<Statement> dontCares;
};

/// At least one model.
std::vector<Model> parseModels(StringRef text, StringRef path);

} // namespace gatec::blif
