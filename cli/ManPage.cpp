#include "cli/Usage.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec {

static std::string roffText(StringRef text) {
  std::string escaped = "\\&";
  for (const char letter : text)
    escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
  return escaped;
}

static void writeManSection(const CommandUsage &command, raw_ostream &out) {
  std::string heading = std::string("gatec ") + command.help.name;
  for (const ArgumentUsage &argument : command.arguments)
    if (argument.names.empty())
      heading += " " + argument.value;
  out << ".SS " << roffText(heading) << '\n' << roffText(command.help.summary) << ". Example:\n";
  out << ".IP\n.EX\n" << roffText(command.help.example) << "\n.EE\n";
  for (const ArgumentUsage &argument : command.arguments) {
    out << ".TP\n";
    if (!argument.names.empty())
      out << "\\fB" << roffText(llvm::join(argument.names, ", ")) << "\\fR ";
    out << "\\fI" << roffText(argument.value) << "\\fR\n" << roffText(argument.help) << '\n';
  }
}

void writeManPage(ArrayRef<CommandUsage> commands, raw_ostream &out) {
  out << R"(.TH GATEC 1 "" "gatec )" GATEC_VERSION R"(" "User Commands"
.SH NAME
gatec \- compile circuits drawn in Logisim or KiCad
.SH SYNOPSIS
.B gatec
.I command
.RI [ option ...]
.IR file ...
.SH DESCRIPTION
gatec reads Logisim files and KiCad schematics. It gives Verilog, simulators, transistor circuits
with their parts lists, proofs and grades.
Results go to standard output, and messages to standard error.
.SH COMMANDS
)";
  for (const CommandUsage &command : commands)
    writeManSection(command, out);
  out << R"(.SH EXIT STATUS
.TP
0
Done.
.TP
1
The circuit failed the check, test or proof, or oscillates.
.TP
2
Bad input or usage, or the output could not be written.
.SH SEE ALSO
The manual and the samples, in
.I share/doc/gatec
under the installation's prefix.
)";
}

} // namespace gatec
