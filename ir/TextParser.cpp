#include "ir/TextForm.h"

#include "ir/Verifier.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <deque>

namespace gatec {
namespace {

/// The words of one line. Plain words are taken in order and `key=value` words by key.
class IrLine {
public:
  IrLine(StringRef text, Place place) : place(std::move(place)) {
    while (!(text = text.ltrim()).empty() && text.front() != '#') {
      size_t end = text.find_first_of(" \t\r\"");
      if (end != StringRef::npos && text[end] == '"') {
        end = text.find('"', end + 1);
        if (end++ == StringRef::npos)
          reject("a string has no closing quote");
      }
      const StringRef word = text.take_front(end);
      text = text.substr(word.size());
      const auto [key, value] = word.split('=');
      if (llvm::isAlpha(word.front()) && !value.empty())
        keyed[key] = value;
      else
        plain.push_back(word);
    }
  }

  [[noreturn]] void reject(std::string message) const { fail("bad-ir", place, std::move(message)); }

  StringRef peek() const { return plain.empty() ? "" : plain.front(); }
  StringRef word() {
    if (plain.empty())
      reject("the line ends too soon");
    const StringRef next = plain.front();
    plain.pop_front();
    return next;
  }
  StringRef take(StringRef key) {
    const StringRef value = keyed.lookup(key);
    keyed.erase(key);
    return value;
  }

  template <typename Integer>
  Integer number(StringRef digits) const {
    Integer result = 0;
    if (!digits.empty() && digits.getAsInteger(0, result))
      reject("\"" + digits.str() + "\" is not a number in range");
    return result;
  }

  std::string text(StringRef quoted) const {
    std::string result;
    for (quoted = quoted.trim('"'); !quoted.empty(); quoted = quoted.drop_front()) {
      uint8_t byte = quoted.front();
      if (byte == '\\') {
        if (quoted.size() < 3 || !llvm::tryGetHexFromNibbles(quoted[1], quoted[2], byte))
          reject("a backslash needs two hexadecimal digits after it");
        quoted = quoted.drop_front(2);
      }
      result += static_cast<char>(byte);
    }
    return result;
  }

  int coordinate(StringRef digits) const {
    // Sums and differences of coordinates must fit an int.
    const auto value = number<int>(digits);
    if (!llvm::isInt<28>(value))
      reject("\"" + digits.str() + "\" is too far out for a coordinate");
    return value;
  }

  Place takePlace() {
    Place result{text(take("file")), text(take("sheet")), {}, number<unsigned>(take("line"))};
    if (keyed.count("x"))
      result.point = Point{coordinate(take("x")), coordinate(take("y"))};
    return result;
  }

  void finish() const {
    if (!plain.empty() || !keyed.empty())
      reject("unexpected \"" + (plain.empty() ? keyed.begin()->first() : peek()).str() + "\"");
  }

  const Place place;

private:
  std::deque<StringRef> plain;
  llvm::StringMap<StringRef> keyed;
};

class TextParser {
public:
  Design run(StringRef text, StringRef path) {
    design.parts.front().place.file = path;
    for (unsigned number = 1; !text.empty(); ++number) {
      StringRef row;
      std::tie(row, text) = text.split('\n');
      IrLine line(row, {.file = path.str(), .line = number});
      if (!line.peek().empty())
        parse(line);
      line.finish();
    }
    finishModule();
    verify(design);
    return std::move(design);
  }

private:
  void parse(IrLine &line) {
    const StringRef first = line.word();
    if (first == "design") {
      design.stepLimit = line.number<unsigned>(line.take("limit"));
      if (Place origin = line.takePlace(); !origin.file.empty())
        design.parts.front().place = std::move(origin);
    } else if (first == "part") {
      design.addPart({line.text(line.word()), line.text(line.word()), line.takePlace()});
    } else if (first == "module") {
      finishModule();
      design.modules.push_back({line.text(line.word())});
    } else if (design.modules.empty()) {
      line.reject("expected \"module\"");
    } else {
      parseInModule(first, line, design.top());
    }
  }

  void parseInModule(StringRef first, IrLine &line, Module &module) {
    if (first.startswith("%") && line.word() == "=") {
      parseCell(first, line, module);
    } else if (first == "output") {
      const Value value = use(line.word(), line);
      parsePort(line, module, Direction::Output, value);
    } else if (first == "drawn") {
      while (!line.peek().empty()) {
        module.parts.push_back(line.number<PartId>(line.word()));
        if (module.parts.back() >= design.parts.size())
          line.reject("there is no such part");
      }
    } else if (first == "scope") {
      const auto parent = line.number<uint32_t>(line.word());
      if (parent >= module.scopes.size())
        line.reject("there is no such scope");
      module.scopes.push_back({line.text(line.word()), line.text(line.word()), parent});
    } else if (first == "memory") {
      image = std::make_shared<MemoryImage>();
      module.memories.push_back({line.text(line.take("name")), line.number<unsigned>(line.word()),
                                 line.number<unsigned>(line.word()),
                                 line.number<PartId>(line.take("part")), image});
    } else if (first == "word" && image) {
      const auto address = line.number<uint64_t>(line.word());
      (*image)[address] = line.number<uint64_t>(line.word());
    } else {
      line.reject("unexpected \"" + first.str() + "\"");
    }
  }

  void parseCell(StringRef name, IrLine &line, Module &module) {
    Cell cell{.op = parseOp(line), .width = line.number<uint8_t>(line.word())};
    const Value value = module.cells.size();
    if (!defined.try_emplace(name, value).second)
      line.reject(name.str() + " is defined twice");
    if (cell.op == Op::Input) {
      cell.parameter = module.ports.size();
      parsePort(line, module, Direction::Input, use(name, line));
    }
    while (line.peek().startswith("%"))
      cell.operands.push_back(use(line.word(), line));
    if (!line.peek().empty())
      cell.parameter = line.number<uint64_t>(line.word());
    const StringRef trigger = line.take("trigger");
    if (trigger == "falling" || trigger == "level")
      cell.trigger = trigger == "level" ? Trigger::Level : Trigger::Falling;
    else if (!trigger.empty())
      line.reject("a trigger is \"falling\" or \"level\"");
    cell.name = line.text(line.take("name"));
    cell.part = line.number<PartId>(line.take("part"));
    cell.scope = line.number<uint32_t>(line.take("scope"));
    module.cells.push_back(std::move(cell));
  }

  static Op parseOp(IrLine &line) {
    const StringRef name = line.word();
    for (unsigned code = 0; code < kOpCount; ++code)
      if (opName(static_cast<Op>(code)) == name)
        return static_cast<Op>(code);
    line.reject("there is no operation \"" + name.str() + "\"");
  }

  static void parsePort(IrLine &line, Module &module, Direction direction, Value value) {
    ModulePort port{{line.text(line.word()), direction}, value};
    if (const StringRef kind = line.take("kind"); !kind.empty())
      port.kind = line.text(kind);
    port.rest = {line.number<uint64_t>(line.take("rest")),
                 line.number<uint64_t>(line.take("undefined")),
                 line.number<uint64_t>(line.take("floating"))};
    port.rail = static_cast<Rail>(line.number<uint8_t>(line.take("rail")));
    if (port.rail > Rail::Floating)
      line.reject("there is no such rail");
    port.owner = line.number<unsigned>(line.take("owner"));
    port.place = line.takePlace();
    module.ports.push_back(std::move(port));
  }

  /// A value may be used before its line, so uses are numbered now and looked up at the end.
  Value use(StringRef name, const IrLine &line) {
    uses.emplace_back(name, line.place.line);
    return uses.size() - 1;
  }

  void finishModule() {
    if (design.modules.empty())
      return;
    auto lookUp = [&](Value &value) {
      const auto [name, line] = uses[value];
      const auto found = defined.find(name);
      if (found == defined.end())
        fail("bad-ir", {.file = design.parts.front().place.file, .line = line},
             name.str() + " is not defined");
      value = found->second;
    };
    Module &module = design.top();
    for (Cell &cell : module.cells)
      llvm::for_each(cell.operands, lookUp);
    for (ModulePort &port : module.ports) {
      lookUp(port.value);
      port.width = module[port.value].width;
    }
    defined.clear();
    uses.clear();
    image.reset();
  }

  Design design;
  llvm::StringMap<Value> defined;
  std::vector<std::pair<StringRef, unsigned>> uses;
  std::shared_ptr<MemoryImage> image;
};

} // namespace

Design parseDesign(StringRef text, StringRef path) { return TextParser().run(text, path); }

} // namespace gatec
