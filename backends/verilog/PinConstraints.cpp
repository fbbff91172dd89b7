#include "backends/verilog/Fpga.h"

#include "backends/Identifiers.h"

#include <llvm/Support/Path.h>

namespace gatec::verilog {
namespace {

struct ConstraintFormat {
  const char *extension;
  const char *comment;
  /// What stands before and after the name of a port's bit.
  const char *before;
  const char *after;
};

constexpr ConstraintFormat kConstraintFormats[] = {
    {".pcf", "#", "set_io ", " PIN"},
    {".lpf", "#", "LOCATE COMP \"", "\" SITE \"PIN\";"},
    {".xdc", "#", "set_property -dict {PACKAGE_PIN PIN IOSTANDARD LVCMOS33} [get_ports {", "}]"},
    {".qsf", "#", "set_location_assignment PIN -to ", ""},
    {".cst", "//", "IO_LOC \"", "\" PIN;"},
};

} // namespace

std::string pinConstraints(const Module &top, StringRef path) {
  const auto *format = llvm::find_if(kConstraintFormats, [&](const ConstraintFormat &known) {
    return llvm::sys::path::extension(path).equals_insensitive(known.extension);
  });
  if (format == std::end(kConstraintFormats))
    fail("unknown-format", {path.str()}, "a pin file must end in .pcf, .lpf, .xdc, .qsf or .cst");
  const InterfaceNames names = interfaceNames(top);
  std::string text =
      formatv("{0} The pins of {1}. On each line, fill in PIN and remove the leading {0}.\n",
              format->comment, names.module);
  for (auto [port, identifier] : llvm::zip(top.ports, names.ports)) {
    const Port renamed{.name = identifier, .width = port.width};
    for (unsigned bit = 0; bit < port.width && port.rail == Rail::Data; ++bit)
      text += formatv("{0} {1}{2}{3}\n", format->comment, format->before, renamed.bitName(bit),
                      format->after);
  }
  return text;
}

} // namespace gatec::verilog
