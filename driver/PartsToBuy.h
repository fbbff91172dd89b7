#pragma once

#include "backends/bom/Catalogue.h"
#include "driver/Load.h"

namespace gatec {

/// The default parts, with whatever the [buy] table of the design's parts file says instead.
bom::Catalogue loadCatalogue(const DesignSource &source, bool throughHole);

} // namespace gatec
