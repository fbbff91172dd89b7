find_package(Catch2 2 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(gatec_tests ${sources})
gatec_unite(gatec_tests 2)
target_link_libraries(gatec_tests PRIVATE gatec_cli Catch2::Catch2)
# The tests spend their time inside the libraries, so optimising them only slows the build.
target_compile_options(gatec_tests PRIVATE -O0)
target_compile_definitions(gatec_tests PRIVATE CATCH_CONFIG_FAST_COMPILE
                           GATEC_PROGRAM="$<TARGET_FILE:gatec>"
                           GATEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/Main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(gatec_tests gatec)

include(Catch)
catch_discover_tests(gatec_tests)
