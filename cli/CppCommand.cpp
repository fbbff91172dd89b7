#include "cli/Commands.h"

#include "backends/cpp/CppWriter.h"
#include "driver/MemoryImages.h"

#include <llvm/Support/FileSystem.h>

namespace gatec {
namespace {

void writeMakePath(StringRef path, raw_ostream &out) {
  llvm::SmallString<128> whole = path;
  llvm::sys::fs::make_absolute(whole);
  for (const char letter : whole)
    out << (letter == '$' ? "$" : letter == ' ' || letter == '#' ? "\\" : "") << letter;
}

void writeMakeRule(StringRef target, ArrayRef<std::string> inputs, raw_ostream &out) {
  writeMakePath(target, out);
  out << ':';
  for (const std::string &input : inputs)
    writeMakePath(input, out << ' ');
  out << '\n';
}

class CppCommand : public Command {
public:
  Help help() const override {
    return {"cpp", "Write a design as a C++ simulator", "gatec cpp cpu.circ --main -o cpu.cpp"};
  }

  void declare(Arguments &arguments) override {
    arguments.addDesign(source);
    arguments.add("--main", withMain, "Add a main() that runs a stimulus, or --ticks N");
    arguments.add("--load [LABEL=]FILE", images, "Load every RAM, or the memory with that label");
    arguments.addOutput(output);
    arguments.addOutput("--depfile", depfile, "Also write a Make rule that lists the files read");
  }

  ExitStatus run() override {
    if (!depfile.empty() && output == "-")
      fail("usage", {}, "--depfile goes with -o");
    Design design = loadDesign(source);
    loadMemoryImages(design, images, disk);
    disk.write(output, [&](raw_ostream &out) { writeCpp(std::move(design), withMain, out); });
    if (!depfile.empty())
      disk.write(depfile, [&](raw_ostream &out) { writeMakeRule(output, disk.pathsRead(), out); });
    return ExitStatus::Done;
  }

private:
  DesignSource source;
  bool withMain = false;
  std::vector<std::string> images;
  std::string output;
  std::string depfile;
};

} // namespace

std::unique_ptr<Command> makeCppCommand() { return std::make_unique<CppCommand>(); }

} // namespace gatec
