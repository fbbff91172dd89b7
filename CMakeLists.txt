cmake_minimum_required(VERSION 3.25)
project(gatec VERSION 0.1.0 LANGUAGES C CXX)

option(GATEC_TESTS "Build the tests" ON)
option(GATEC_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)

gatec_library(ir LINKS llvm_support)
gatec_library(frontend LINKS gatec_ir ${PUGIXML_LIBRARY})
gatec_library(passes LINKS gatec_ir ${ASMJIT_LIBRARY} ${CADICAL_LIBRARY})
set_source_files_properties(passes/cmos/RowKernels.cpp passes/evaluate/Kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB portable CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ir/portable/*.h backends/*/portable/*.h)
gatec_embed(${portable})
gatec_library(backends LINKS gatec_passes ${PUGIXML_LIBRARY})
gatec_library(driver LINKS gatec_frontend gatec_backends)
gatec_embed(grade/report/style.css)
gatec_library(grade LINKS gatec_driver ${ARCHIVE_LIBRARIES})
# libarchive's zip writer shares a file with a list of all its formats, and their libraries.
target_link_options(gatec_grade INTERFACE LINKER:--gc-sections)
gatec_library(cli LINKS gatec_grade)
target_link_libraries(gatec_cli PRIVATE ${NCURSES_LIBRARY} ${TERMINFO_LIBRARY})
set_source_files_properties(cli/Console.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(gatec_cli PRIVATE GATEC_VERSION="${PROJECT_VERSION}")

add_executable(gatec cli/main.cpp)
target_link_libraries(gatec PRIVATE gatec_cli)
# Loading shared libraries would take longer than compiling a lab-sized circuit.
target_link_options(gatec PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)

if(GATEC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
