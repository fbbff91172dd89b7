#pragma once

#include "backends/play/Session.h"

namespace gatec {

/// Shows a session on the terminal, and passes it keys and clicks, until the player quits.
void runOnConsole(play::Session &session);

} // namespace gatec
