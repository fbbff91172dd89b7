#include "cli/Commands.h"

#include "grade/Setup.h"

#include <llvm/Support/Path.h>

namespace gatec {
namespace {

class AssignmentCommand : public Command {
public:
  Help help() const override {
    return {"assignment", "Draft an assignment file from a reference circuit",
            "gatec assignment lab3.circ -o lab3.toml"};
  }

  void declare(Arguments &arguments) override {
    arguments.add("REFERENCE", reference.path, "A design that earns full marks");
    arguments.add("--top NAME", reference.top, "The circuit to use, if not the file's main one");
    arguments.add("--parts FILE", reference.parts, "The parts file of a KiCad design");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    reference.files = &disk;
    disk.write(output, [&](raw_ostream &out) {
      grade::draftAssignment(reference, llvm::sys::path::parent_path(output), out);
    });
    return ExitStatus::Done;
  }

private:
  DesignSource reference;
  std::string output;
};

class AutograderCommand : public Command {
public:
  Help help() const override {
    return {"autograder", "Pack an assignment and gatec itself as a Gradescope autograder",
            "gatec autograder lab3.toml -o autograder.zip"};
  }

  void declare(Arguments &arguments) override {
    arguments.add("ASSIGNMENT", path, "A TOML file, a reference circuit or a truth table");
    arguments.addOutput("-o,--output", output, "The zip to write (autograder.zip)");
  }

  ExitStatus run() override {
    const grade::Assignment assignment = grade::loadAssignment(path, {}, disk);
    disk.write(output, [&](raw_ostream &out) {
      grade::writeAutograder(assignment, disk.pathsRead(), out);
    });
    return ExitStatus::Done;
  }

private:
  std::string path;
  std::string output = "autograder.zip";
};

} // namespace

std::unique_ptr<Command> makeAssignmentCommand() { return std::make_unique<AssignmentCommand>(); }
std::unique_ptr<Command> makeAutograderCommand() { return std::make_unique<AutograderCommand>(); }

} // namespace gatec
