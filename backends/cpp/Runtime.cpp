#include "backends/cpp/Runtime.h"

namespace gatec::cpp {
namespace {

struct RuntimeHeader {
  RuntimePart part;
  const char *guard;
  const char *text;
};

/// Each after those that it includes.
constexpr RuntimeHeader kRuntimeHeaders[] = {
    {
        RuntimePart::Machine,
        "WORD",
#include "ir/portable/Word.h.inc"
    },
    {
        RuntimePart::Machine,
        "OPERATION",
#include "ir/portable/Operation.h.inc"
    },
    {
        RuntimePart::Machine,
        "ARITHMETIC",
#include "ir/portable/Arithmetic.h.inc"
    },
    {
        RuntimePart::Machine,
        "MEMORY_STORE",
#include "backends/sim/portable/MemoryStore.h.inc"
    },
    {
        RuntimePart::Machine,
        "INDEX_SET",
#include "backends/sim/portable/IndexSet.h.inc"
    },
    {
        RuntimePart::Machine,
        "EVENT_NODE",
#include "backends/sim/portable/EventNode.h.inc"
    },
    {
        RuntimePart::Machine,
        "EVENT_ENGINE",
#include "backends/sim/portable/EventEngine.h.inc"
    },
    {
        RuntimePart::Machine,
        "MACHINE_SPEC",
#include "backends/sim/portable/MachineSpec.h.inc"
    },
    {
        RuntimePart::Machine,
        "MACHINE",
#include "backends/sim/portable/Machine.h.inc"
    },
    {
        RuntimePart::Trace,
        "VCD_WRITER",
#include "backends/sim/portable/VcdWriter.h.inc"
    },
    {
        RuntimePart::Trace,
        "PORT_TRACE",
#include "backends/cpp/portable/PortTrace.h.inc"
    },
    {
        RuntimePart::Main,
        "TABLE_LINES",
#include "ir/portable/TableLines.h.inc"
    },
    {
        RuntimePart::Main,
        "TABLE_VALUES",
#include "ir/portable/TableValues.h.inc"
    },
    {
        RuntimePart::Main,
        "TABLE_TEXT",
#include "ir/portable/TableText.h.inc"
    },
    {
        RuntimePart::Main,
        "STIMULUS",
#include "backends/sim/portable/Stimulus.h.inc"
    },
    {
        RuntimePart::Main,
        "MODEL_MAIN",
#include "backends/cpp/portable/ModelMain.h.inc"
    },
};

} // namespace

void writeRuntime(RuntimePart part, raw_ostream &out) {
  for (const RuntimeHeader &header : kRuntimeHeaders) {
    if (header.part != part)
      continue;
    out << formatv("#ifndef GATEC_{0}\n#define GATEC_{0}\n", header.guard);
    SmallVector<StringRef> lines;
    StringRef(header.text).rtrim().split(lines, '\n');
    for (StringRef line : lines)
      if (!line.startswith("#pragma") && !line.startswith("#include \""))
        out << line << '\n';
    out << "#endif\n\n";
  }
}

} // namespace gatec::cpp
