# Finds the libraries that scripts/install-packages installs. The installed package reads this
# file too, so that another project can link gatec's libraries.
include_guard()

find_package(Threads REQUIRED)

# gatec_import(NAME LIBRARY...) makes gatec::NAME. It prefers static libraries, as loading shared
# ones would take longer than compiling a lab-sized circuit.
function(gatec_import name)
  add_library(gatec::${name} INTERFACE IMPORTED)
  foreach(library ${ARGN})
    find_library(GATEC_LIBRARY_${library} NAMES lib${library}.a ${library}
                 HINTS ${GATEC_LLVM_PREFIX}/lib REQUIRED)
    target_link_libraries(gatec::${name} INTERFACE ${GATEC_LIBRARY_${library}})
  endforeach()
endfunction()

# LLVM's own CMake package would bring Z3 and other shared libraries that gatec does not call.
set(GATEC_LLVM_PREFIX /usr/lib/llvm-16 CACHE PATH "Where LLVM 16 is installed")
find_path(GATEC_LLVM_HEADERS llvm/ADT/StringRef.h HINTS ${GATEC_LLVM_PREFIX}/include REQUIRED)
gatec_import(llvm LLVMSupport LLVMDemangle tinfo)
target_include_directories(gatec::llvm INTERFACE ${GATEC_LLVM_HEADERS})
target_link_libraries(gatec::llvm INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

gatec_import(asmjit asmjit)
gatec_import(cadical cadical)
gatec_import(pugixml pugixml)
gatec_import(ncurses ncursesw tinfo)
gatec_import(archive archive nettle bz2 lzma zstd z)
# libarchive's zip writer shares a file with a list of all its formats, and their libraries.
target_link_options(gatec::archive INTERFACE
                    LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>)
