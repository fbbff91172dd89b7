# gatec_add_model(NAME DESIGN [TOP circuit] [OPTIONS option...])
#
# Makes the header-only library NAME. What links it can include NAME.h, which `gatec cpp` writes
# from DESIGN at build time, and writes again when any file that it read has changed.
function(gatec_add_model name design)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" TOP OPTIONS)
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gatec_add_model does not know ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  if(DEFINED ARG_TOP)
    list(APPEND ARG_OPTIONS --top ${ARG_TOP})
  endif()
  get_filename_component(design ${design} ABSOLUTE)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}.model)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/${name}.h
                     COMMAND gatec::gatec cpp ${design} ${ARG_OPTIONS} -o ${folder}/${name}.h
                             --depfile ${folder}/${name}.d
                     DEPENDS gatec::gatec ${design} DEPFILE ${folder}/${name}.d
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
  add_library(${name} INTERFACE ${folder}/${name}.h)
  target_include_directories(${name} INTERFACE ${folder})
  target_compile_features(${name} INTERFACE cxx_std_17)
endfunction()
