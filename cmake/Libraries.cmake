# gatec_library(FOLDER LINKS ...) makes the library gatec_FOLDER from every source in FOLDER.
function(gatec_library folder)
  cmake_parse_arguments(ARG "" "" "LINKS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(gatec_${folder} STATIC ${sources})
  target_link_libraries(gatec_${folder} PUBLIC ${ARG_LINKS})
  target_include_directories(gatec_${folder} PUBLIC ${PROJECT_SOURCE_DIR}
                             PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()

# gatec_embed(FILE...) lets C++ read each FILE as a string literal, by `#include "FILE.inc"`.
function(gatec_embed)
  foreach(path ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
    file(READ ${PROJECT_SOURCE_DIR}/${path} text)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${path}.inc
         CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  endforeach()
endfunction()

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<BOOL:${GATEC_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 raises these wrongly in code inlined from std::string and llvm::formatv.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
