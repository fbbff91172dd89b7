#include "ir/TextForm.h"

namespace gatec {
namespace {

class TextPrinter {
public:
  TextPrinter(const Design &design, raw_ostream &out) : design(design), out(out) {}

  void run() {
    out << "design limit=" << design.stepLimit;
    printPlace(design.parts.front().place);
    out << '\n';
    for (const Part &part : llvm::drop_begin(design.parts)) {
      out << "part";
      printText("", part.kind);
      printText("", part.label);
      printPlace(part.place);
      out << '\n';
    }
    for (const Module &module : design.modules)
      print(module);
  }

private:
  void printText(StringRef key, StringRef text) {
    if (!key.empty() && text.empty())
      return;
    out << ' ' << key << (key.empty() ? "\"" : "=\"");
    for (const char c : text) {
      if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ')
        out << formatv("\\{0:X-2}", static_cast<unsigned>(c));
      else
        out << c;
    }
    out << '"';
  }

  void printNumber(StringRef key, uint64_t number) {
    if (number)
      out << ' ' << key << '=' << number;
  }

  void printPlace(const Place &place) {
    printText("file", place.file);
    printText("sheet", place.sheet);
    printNumber("line", place.line);
    if (place.point)
      out << " x=" << place.point->x << " y=" << place.point->y;
  }

  void print(const Module &module) {
    out << "\nmodule";
    printText("", module.name);
    out << '\n';
    if (!module.parts.empty())
      out << formatv("  drawn {0:$[ ]}\n",
                     llvm::make_range(module.parts.begin(), module.parts.end()));
    for (const Scope &scope : llvm::drop_begin(module.scopes)) {
      out << "  scope " << scope.parent;
      printText("", scope.name);
      printText("", scope.module);
      out << '\n';
    }
    for (const Memory &memory : module.memories)
      print(memory);
    for (unsigned number = 0; number < module.ports.size(); ++number)
      print(module, module.ports[number]);
    for (Value value = 0; value < module.cells.size(); ++value)
      if (module[value].op != Op::Input)
        print(module[value], value);
  }

  void print(const Memory &memory) {
    out << "  memory " << memory.addressWidth << ' ' << memory.dataWidth;
    printText("name", memory.name);
    printNumber("part", memory.part);
    out << '\n';
    if (memory.image)
      for (auto [address, word] : *memory.image)
        out << formatv("  word {0:x} {1:x}\n", address, word);
  }

  void print(const Module &module, const ModulePort &port) {
    if (port.isInput())
      out << "  %" << port.value << " = input " << port.width;
    else
      out << "  output %" << port.value;
    printText("", port.name);
    printText("kind", port.isPin() ? "" : port.kind);
    printNumber("rest", port.rest.value);
    printNumber("undefined", port.rest.undefined);
    printNumber("floating", port.rest.floating);
    printNumber("rail", static_cast<unsigned>(port.rail));
    printNumber("owner", port.owner);
    printPlace(port.place);
    if (port.isInput())
      printOrigin(module[port.value]);
    out << '\n';
  }

  void print(const Cell &cell, Value value) {
    out << "  %" << value << " = " << opName(cell.op) << ' ' << unsigned{cell.width};
    for (Value operand : cell.operands)
      out << " %" << operand;
    if (cell.parameter || cell.op == Op::Constant)
      out << ' ' << cell.parameter;
    if (cell.trigger != Trigger::Rising)
      out << (cell.trigger == Trigger::Falling ? " trigger=falling" : " trigger=level");
    printOrigin(cell);
    out << '\n';
  }

  void printOrigin(const Cell &cell) {
    printText("name", cell.name);
    printNumber("part", cell.part);
    printNumber("scope", cell.scope);
  }

  const Design &design;
  raw_ostream &out;
};

} // namespace

void printDesign(const Design &design, raw_ostream &out) { TextPrinter(design, out).run(); }

} // namespace gatec
