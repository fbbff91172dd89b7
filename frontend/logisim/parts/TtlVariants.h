#pragma once

// Where a chip of Logisim-evolution does not do what its data sheet says. Each of these stands in
// for TtlSocket::lower.

#include "frontend/logisim/parts/TtlSocket.h"

namespace gatec::logisim::ttl {

void floatsOnUndefinedCode(TtlSocket &socket);
void display7447(TtlSocket &socket);
void hexadecimalDisplay7447(TtlSocket &socket);
void flipFlop7474(TtlSocket &socket);
void complementer7487(TtlSocket &socket);
void activeHigh74139(TtlSocket &socket);
void counter74161(TtlSocket &socket);
void holdsOnUndefinedLoad(TtlSocket &socket);
void alu74181(TtlSocket &socket);
void counter74192(TtlSocket &socket);
void counter74193(TtlSocket &socket);
void missesClockWhileClear(TtlSocket &socket);
void transceiver74245(TtlSocket &socket);
void shiftRegister74299(TtlSocket &socket);
void lowUnlessFloating(TtlSocket &socket);

} // namespace gatec::logisim::ttl
