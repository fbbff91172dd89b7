#pragma once

#include "backends/verilog/Expression.h"
#include "backends/verilog/LineWriter.h"
#include "backends/verilog/Notes.h"
#include "backends/verilog/Preamble.h"

namespace gatec::verilog {

/// What the parts of the printer share while they write one module.
struct ModuleWriter {
  ModuleWriter(const Design &design, unsigned index, ArrayRef<InterfaceNames> interfaces,
               const HelperModules &helpers, LineWriter &out)
      : design(design), module(design.modules[index]), interfaces(interfaces),
        interface(interfaces[index]), layout(module),
        names(nameCells(design, index, layout, interfaces)), expressions(module, layout, names),
        notes(design, module, layout), helpers(helpers), out(out) {}

  /// The text from the sheet that goes with a statement, if any.
  void writeNote(Value statement);

  const Design &design;
  const Module &module;
  ArrayRef<InterfaceNames> interfaces;
  const InterfaceNames &interface;
  const Layout layout;
  Names names;
  Expressions expressions;
  Notes notes;
  const HelperModules &helpers;
  LineWriter &out;
  /// Whether any module of the design has delays.
  bool timed = false;
};

/// Writes each module of a design whose state and memories have been shaped.
void writeModules(const Design &design, raw_ostream &stream);

/// Declares each memory with its contents.
void declareMemories(ModuleWriter &writer);

/// Writes the registers, the latches and the changes to memories.
void writeAlwaysBlocks(ModuleWriter &writer);

} // namespace gatec::verilog
