#include "cli/Commands.h"

#include "backends/cpp/CppWriter.h"
#include "driver/MemoryImages.h"

namespace gatec {
namespace {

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
  }

  ExitStatus run() override {
    Design design = loadDesign(source);
    loadMemoryImages(design, images, disk);
    disk.write(output, [&](raw_ostream &out) { writeCpp(std::move(design), withMain, out); });
    return ExitStatus::Done;
  }

private:
  DesignSource source;
  bool withMain = false;
  std::vector<std::string> images;
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeCppCommand() { return std::make_unique<CppCommand>(); }

} // namespace gatec
