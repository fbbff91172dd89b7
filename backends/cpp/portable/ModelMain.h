#pragma once

#include "backends/sim/portable/Machine.h"
#include "backends/sim/portable/Stimulus.h"

namespace gatec {

/// With no arguments, reads a stimulus from standard input. With `--ticks N`, runs N ticks. Prints
/// rows as CSV, and returns the exit status.
inline int runModel(Machine &machine, int argc, char **argv) {
  const TableColumns columns = tableColumns(machine.spec());
  RowWriter rows(machine, columns, true,
                 [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); });
  bool settled = true;
  try {
    if (argc == 1) {
      StimulusReader reader(TableLines(stdin), columns.ports);
      settled = runStimulus(machine, columns, reader, [&] { rows.printRow(); }) == 0;
    } else if (argc == 3 && std::string_view(argv[1]) == "--ticks") {
      settled = machine.tick(parseCount(0, argv[2], "--ticks"));
      if (settled)
        rows.printRow();
    } else {
      throw TableError(0, "give a stimulus on standard input, or --ticks N");
    }
  } catch (const TableError &error) {
    if (error.line)
      std::fprintf(stderr, "<stdin>:%u: ", error.line);
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
  rows.flush();
  if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
    std::perror("error: cannot write the rows");
    return 2;
  }
  if (!settled)
    std::fputs("error: the circuit oscillates\n", stderr);
  return settled ? 0 : 1;
}

} // namespace gatec
