# Finds the libraries that scripts/install-packages installs.

find_package(Threads REQUIRED)
find_path(HIGHWAY_HEADERS hwy/highway.h REQUIRED)
find_library(ASMJIT_LIBRARY asmjit REQUIRED)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
find_library(NCURSES_LIBRARY NAMES libncursesw.a ncursesw REQUIRED)
find_library(TERMINFO_LIBRARY NAMES libtinfo.a tinfo REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)
# libarchive, then what its zip code calls. Shared, they would slow every start of gatec.
foreach(name archive nettle bz2 lzma zstd z)
  find_library(STATIC_${name} lib${name}.a REQUIRED)
  list(APPEND ARCHIVE_LIBRARIES ${STATIC_${name}})
endforeach()

# LLVM uses terminfo too, and would otherwise load it as a shared library.
set(Terminfo_LIBRARIES ${TERMINFO_LIBRARY})
find_package(LLVM 16 REQUIRED CONFIG HINTS /usr/lib/llvm-16)
add_library(llvm_support INTERFACE)
target_include_directories(llvm_support SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(llvm_support INTERFACE LLVMSupport Threads::Threads)
