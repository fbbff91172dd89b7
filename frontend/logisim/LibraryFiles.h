#pragma once

#include "frontend/logisim/Project.h"
#include "ir/Files.h"

#include <map>
#include <set>

namespace gatec::logisim {

/// The last part of a path that may come from any system.
StringRef baseName(StringRef path);

/// Finds the files behind `file#` libraries.
class LibraryFiles {
public:
  /// Each substitution is "LIBRARY=FILE".
  LibraryFiles(const FileSource &files, ArrayRef<std::string> substitutions);

  /// `written` is the path as `user` spells it.
  std::optional<std::string> find(const Project &user, StringRef written) const;
  Project read(StringRef path) const { return parseProject(files.read(path), path); }
  /// Refuses a substitution whose file is missing, or whose library is loaded neither by the
  /// project nor by its libraries.
  void checkSubstitutions(const Project &project) const;

private:
  bool loads(const Project &user, StringRef key, std::set<std::string> &visited) const;

  const FileSource &files;
  /// Paths, by the library's file name without ".circ".
  std::map<std::string, std::string> substitutes;
};

} // namespace gatec::logisim
