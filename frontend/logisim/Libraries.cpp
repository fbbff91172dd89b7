#include "frontend/logisim/Libraries.h"

#include "frontend/logisim/Appearance.h"
#include "frontend/logisim/LibraryFiles.h"
#include "frontend/logisim/parts/Parts.h"

#include <llvm/ADT/StringMap.h>

namespace gatec::logisim {
namespace {

const PartType *findIn(ArrayRef<PartType> family, StringRef name) {
  const auto *found =
      llvm::find_if(family, [&](const PartType &type) { return name == type.name; });
  return found == family.end() ? nullptr : found;
}

/// Parts have moved between the built-in libraries over the years, so only their names count.
const PartType *findBuiltIn(StringRef name) {
  for (const auto family : {
           wiringParts,
           gateParts,
           plexerParts,
           arithmeticParts,
           multiplyingParts,
           bitParts,
           flipFlopParts,
           registerParts,
           memoryParts,
           inputParts,
           displayParts,
           logicArrayParts,
           floatParts,
           ttlParts,
           bfhParts,
       })
    if (const PartType *type = findIn(family(), name))
      return type;
  return nullptr;
}

} // namespace

struct Libraries::State {
  struct Index {
    llvm::StringMap<const Circuit *> circuits;
    llvm::StringMap<StringRef> descriptions;
    /// By library name, then part name.
    llvm::StringMap<llvm::StringMap<Definition>> definitions;
  };

  LibraryFiles files;
  llvm::StringMap<std::unique_ptr<Project>> projects;
  std::map<const Project *, Index> indexes;
  std::map<const Circuit *, Appearance> appearances;

  Index &indexOf(const Project &project) {
    const auto [entry, isNew] = indexes.try_emplace(&project);
    if (isNew) {
      for (const Circuit &circuit : project.circuits)
        entry->second.circuits.try_emplace(circuit.name, &circuit);
      for (const Library &library : project.libraries)
        entry->second.descriptions[library.name] = library.description;
    }
    return entry->second;
  }

  std::string locate(const Settings &user, StringRef written) const {
    if (const std::optional<std::string> path = files.find(*user.sheet.project, written))
      return *path;
    fail("missing-library", user.place(),
         formatv("\"{0}\" comes from the library {1}, which is missing", user.component.name,
                 written),
         {{formatv("put {0} in the same folder as {1}", baseName(written),
                   baseName(user.sheet.project->path))}});
  }

  Definition findCircuit(const Settings &user, const Project &project) {
    const std::string &name = user.component.name;
    if (const Circuit *circuit = indexOf(project).circuits.lookup(name))
      return {.subcircuit = {&project, circuit}};
    if (llvm::is_contained(project.vhdlEntities, name))
      user.refuse("is written in VHDL, which gatec does not compile");
    fail("unknown-part", user.place(),
         formatv("there is no circuit named \"{0}\" in {1}", name, baseName(project.path)));
  }

  Definition define(const Settings &user) {
    const Component &component = user.component;
    if (component.library.empty())
      return findCircuit(user, *user.sheet.project);
    StringRef library = indexOf(*user.sheet.project).descriptions.lookup(component.library);
    if (library.consume_front("file#")) {
      const std::string path = locate(user, library);
      std::unique_ptr<Project> &project = projects[path];
      if (!project) {
        project = std::make_unique<Project>(files.read(path));
        // The program that opens a file runs its libraries too.
        const Version &opener = user.version();
        if (opener.dialect == Dialect::Evolution && opener.number > project->version.number)
          project->version.actAs(opener.number);
      }
      return findCircuit(user, *project);
    }
    if (library == "#CS3410-Components" || library.endswith("#edu.cornell.cs3410.Components")) {
      if (const PartType *type = findIn(cornellParts(), component.name))
        return {.type = type};
      user.refuse("is a part of Cornell's that gatec does not compile");
    }
    if (library.consume_front("jar#"))
      user.refuse(formatv("is Java code in {0}, which gatec cannot compile",
                          baseName(library.split('#').first))
                      .str());
    if (!library.consume_front("#"))
      fail("unknown-part", user.place(),
           formatv("the {0} comes from a library that the file does not list", component.name));
    if (llvm::is_contained(ArrayRef<StringRef>{"TCL", "Soc", "HDL-IP", "Legacy"}, library))
      user.refuse(formatv("is in the {0} library, which gatec does not compile", library).str());
    if (const PartType *type = findBuiltIn(component.name))
      return {.type = type};
    fail("unknown-part", user.place(),
         formatv("gatec knows no part \"{0}\" in the {1} library", component.name, library));
  }
};

Libraries::Libraries(const FileSource &files, ArrayRef<std::string> substitutions)
    : state(new State{{files, substitutions}}) {}

Libraries::~Libraries() = default;

Definition Libraries::define(Sheet sheet, const Component &component) {
  Definition &known = state->indexOf(*sheet.project).definitions[component.library][component.name];
  if (!known.type && !known.subcircuit.circuit)
    known = state->define({sheet, component});
  return known;
}

const Appearance &Libraries::appearance(Sheet sheet) {
  auto found = state->appearances.find(sheet.circuit);
  if (found == state->appearances.end())
    found = state->appearances.emplace(sheet.circuit, appearanceOf(sheet)).first;
  return found->second;
}

} // namespace gatec::logisim
