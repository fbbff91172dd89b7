#include "backends/Identifiers.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace gatec {
namespace {

constexpr std::string_view kReservedText =
    // Verilog-2005
    "always and assign automatic begin buf bufif0 bufif1 case casex casez cell cmos config "
    "deassign default defparam design disable edge else end endcase endconfig endfunction "
    "endgenerate endmodule endprimitive endspecify endtable endtask event for force forever fork "
    "function generate genvar highz0 highz1 if ifnone incdir include initial inout input instance "
    "integer join large liblist library localparam macromodule medium module nand negedge nmos nor "
    "noshowcancelled not notif0 notif1 or output parameter pmos posedge primitive pull0 pull1 "
    "pulldown pullup pulsestyle_ondetect pulsestyle_onevent rcmos real realtime reg release repeat "
    "rnmos rpmos rtran rtranif0 rtranif1 scalared showcancelled signed small specify specparam "
    "strong0 strong1 supply0 supply1 table task time tran tranif0 tranif1 tri tri0 tri1 triand "
    "trior trireg unsigned use uwire vectored wait wand weak0 weak1 while wire wor xnor xor "
    // SystemVerilog, and words that Icarus and Verilator add to it
    "accept_on alias always_comb always_ff always_latch assert assume before bind bins binsof bit "
    "break byte chandle checker class clocking const constraint context continue cover covergroup "
    "coverpoint cross dist do endchecker endclass endclocking endgroup endinterface endpackage "
    "endprogram endproperty endsequence enum eventually expect export extends extern final "
    "first_match foreach forkjoin global iff ignore_bins illegal_bins implements implies import "
    "inside int interconnect interface intersect join_any join_none let local logic longint "
    "mailbox matches modport nettype new nexttime null package packed priority process program "
    "property protected pure rand randc randcase randomize randsequence ref reject_on restrict "
    "return s_always s_eventually s_nexttime s_until s_until_with semaphore sequence shortint "
    "shortreal soft solve static string strong struct super sync_accept_on sync_reject_on tagged "
    "this throughout timeprecision timeunit type typedef union unique unique0 until until_with "
    "untyped var virtual void wait_order weak wildcard with within wone wreal "
    // C++
    "alignas alignof and_eq asm auto bitand bitor bool catch char char8_t char16_t char32_t "
    "co_await co_return co_yield compl concept const_cast consteval constexpr constinit decltype "
    "delete double dynamic_cast explicit false float friend goto inline long mutable namespace "
    "noexcept not_eq nullptr operator or_eq override private public register reinterpret_cast "
    "requires short sizeof static_assert static_cast switch template thread_local throw true try "
    "typeid typename typeof using volatile wchar_t xor_eq "
    // Names in the C and C++ libraries, and others that Verilator keeps for its C++
    "abort atomic_cancel atomic_commit atomic_noexcept bit_vector cdecl complex const_iterator "
    "const_reference deque far huge int8_t int16_t int32_t int64_t interrupt iterator list map "
    "multimap multiset near pascal queue reference sc_clock sc_in sc_inout sc_out sc_signal "
    "sensitive sensitive_neg sensitive_pos set size_t stack std synchronized transaction_safe "
    "transaction_safe_dynamic type_info uint8_t uint16_t uint32_t uint64_t vector "
    // Macros
    "BIG_ENDIAN BUFSIZ BYTE_ORDER CHAR_BIT EACCES EAGAIN EBUSY EDOM EEXIST EFAULT EINTR EINVAL EIO "
    "ENOENT ENOMEM EOF EPERM EPIPE ERANGE ETIME EXIT_FAILURE EXIT_SUCCESS INFINITY INT_MAX INT_MIN "
    "LITTLE_ENDIAN NAN NDEBUG NULL RAND_MAX SEEK_CUR SEEK_END SEEK_SET SIZE_MAX WEOF errno linux "
    "offsetof stderr stdin stdout unix ";

/// Split and sorted by the compiler, so that it costs nothing at start-up.
constexpr auto kReservedWords = [] {
  std::array<std::string_view, std::count(kReservedText.begin(), kReservedText.end(), ' ')> words;
  size_t start = 0;
  for (std::string_view &word : words) {
    word = kReservedText.substr(start, kReservedText.find(' ', start) - start);
    start += word.size() + 1;
  }
  std::sort(words.begin(), words.end());
  return words;
}();

} // namespace

bool isReservedWord(StringRef word) {
  return std::binary_search(kReservedWords.begin(), kReservedWords.end(), std::string_view(word));
}

} // namespace gatec
