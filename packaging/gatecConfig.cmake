# find_package(gatec) gives the program, gatec::gatec, and gatec_add_model().
# find_package(gatec COMPONENTS libraries) adds gatec::ir, gatec::driver and the rest.

include(${CMAKE_CURRENT_LIST_DIR}/gatecProgram.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/gatecAddModel.cmake)

foreach(component ${gatec_FIND_COMPONENTS})
  if(component STREQUAL libraries AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/gatecLibraries.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/gatecLibraries.cmake)
    set(gatec_libraries_FOUND TRUE)
  elseif(gatec_FIND_REQUIRED_${component})
    set(gatec_FOUND FALSE)
    set(gatec_NOT_FOUND_MESSAGE "gatec's component \"${component}\" is not installed")
  endif()
endforeach()
