#pragma once

#include "ir/Llvm.h"

namespace gatec {

/// The bytes of a file, or of standard input for "-".
std::string readFile(StringRef path);

/// Gives front ends the files that a design refers to. The grader substitutes one that sees a
/// single submission and nothing else.
class FileSource {
public:
  virtual ~FileSource() = default;
  virtual bool exists(StringRef path) const;
  virtual std::string read(StringRef path) const { return readFile(path); }
};

/// Writes a file whole or not at all: if `write` throws or the disk fills, an existing file stays
/// as it was.
void writeFile(StringRef path, function_ref<void(raw_ostream &)> write);

} // namespace gatec
