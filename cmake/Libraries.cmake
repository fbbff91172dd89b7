# In a unity build, compiles the sources of each folder as one, down to `depth` folders.
function(gatec_unite target depth)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    file(RELATIVE_PATH relative ${PROJECT_SOURCE_DIR} ${source})
    get_filename_component(folders ${relative} DIRECTORY)
    string(REPLACE "/" ";" folders ${folders})
    list(SUBLIST folders 0 ${depth} folders)
    list(JOIN folders _ group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# gatec_library(FOLDER LINKS ...) makes the library gatec_FOLDER from every source in FOLDER.
function(gatec_library folder)
  cmake_parse_arguments(ARG "" "" "LINKS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(gatec_${folder} STATIC ${sources})
  gatec_unite(gatec_${folder} 2)
  target_link_libraries(gatec_${folder} PUBLIC ${ARG_LINKS})
  target_include_directories(gatec_${folder} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                             PRIVATE ${PROJECT_BINARY_DIR}/embedded)
  target_compile_features(gatec_${folder} PUBLIC cxx_std_20)
  set_target_properties(gatec_${folder} PROPERTIES EXPORT_NAME ${folder})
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
