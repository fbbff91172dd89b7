#pragma once

#include "ir/Llvm.h"

namespace gatec::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A temporary folder in which a test writes files and runs programs.
class Workspace {
public:
  Workspace();
  ~Workspace();
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;

  std::string path(StringRef name) const;
  /// Returns the file's path.
  std::string write(StringRef name, StringRef text) const;
  std::string read(StringRef name) const;

  /// Runs a program, given by path or found on PATH, with `input` as its standard input.
  Outcome run(const std::vector<std::string> &command, StringRef input = {}) const;
  Outcome gatec(std::vector<std::string> arguments, StringRef input = {}) const;

private:
  std::string folder;
};

/// The path of a file in the source tree, such as "samples/rpls/rpls.circ".
std::string sourcePath(StringRef relative);

} // namespace gatec::test
