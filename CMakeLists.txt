cmake_minimum_required(VERSION 3.25)
project(gatec VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Compiler for circuits drawn in Logisim or KiCad")

option(GATEC_TESTS "Build the tests" ON)
option(GATEC_WERROR "Treat warnings as errors" OFF)
option(GATEC_FUZZ "Build with sanitizers, and add the fuzz targets (needs clang++)" OFF)
include(CMakeDependentOption)
cmake_dependent_option(GATEC_STATIC "Link a program that needs no shared library" ON
                       "LINUX;NOT GATEC_FUZZ;NOT CMAKE_CXX_FLAGS MATCHES sanitize" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)
if(GATEC_FUZZ)
  include(fuzz/Sanitizers.cmake)
endif()

gatec_library(ir LINKS gatec::llvm)
gatec_library(frontend LINKS gatec_ir gatec::pugixml)
gatec_library(passes LINKS gatec_ir gatec::asmjit gatec::cadical)
set_source_files_properties(passes/cmos/RowKernels.cpp passes/evaluate/Kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB portable CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ir/portable/*.h backends/*/portable/*.h)
gatec_embed(${portable})
gatec_library(backends LINKS gatec_passes gatec::pugixml)
gatec_library(driver LINKS gatec_frontend gatec_backends)
gatec_embed(grade/report/style.css)
gatec_library(grade LINKS gatec_driver gatec::archive)
gatec_library(cli LINKS gatec_grade)
target_link_libraries(gatec_cli PRIVATE gatec::ncurses)
set_source_files_properties(cli/Console.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(gatec_cli PRIVATE GATEC_VERSION="${PROJECT_VERSION}")

add_executable(gatec cli/main.cpp)
target_link_libraries(gatec PRIVATE gatec_cli)
if(GATEC_STATIC)
  # LLVM can look up home folders, which makes a static glibc warn. gatec never asks it to.
  target_link_options(gatec PRIVATE -static
                      LINKER:--defsym=getpwnam_r=abort,--defsym=getpwuid_r=abort)
endif()

include(cmake/Install.cmake)

if(GATEC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GATEC_FUZZ)
  add_subdirectory(fuzz)
else()
  # Not built, but listed for clang-tidy.
  add_subdirectory(fuzz EXCLUDE_FROM_ALL)
endif()
