#pragma once

// From a design's file to the parts that build it.

#include "backends/bom/Report.h"
#include "driver/Load.h"
#include "passes/discrete/Build.h"

namespace gatec {

struct BuildRequest {
  DesignSource source;
  discrete::BuildOptions options;
  /// A one-output design over the same inputs, which is 1 where the result matters. May be empty.
  std::string carePath;
  bom::Catalogue catalogue = bom::Catalogue::surfaceMount();

  /// Whether it asks for a schematic's own parts, unchanged.
  bool keepsSchematic() const;
};

/// The design as transistors or chips. Its `network` is the TransistorNetwork.
discrete::Circuit buildDesign(const BuildRequest &request);

/// The report on `circuit`, which buildDesign(request) gave.
bom::Report reportOn(const discrete::Circuit &circuit, const BuildRequest &request);

/// Refuses a circuit with parts that writeSpice() has no model for.
void checkSpiceIsWhole(const discrete::Circuit &circuit, const BuildRequest &request);

/// The board for the KiCad writers.
bom::Assembly assembleDesign(const BuildRequest &request, std::vector<std::string> &notes);

/// Builds the design in every family.
std::vector<bom::FamilyResult> compareFamilies(BuildRequest request);

} // namespace gatec
