# What `cmake --install` and CPack ship. The component "program" needs nothing else; "libraries"
# adds what another project needs to link gatec's code.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gatec)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

install(TARGETS gatec EXPORT gatecProgram)
install(EXPORT gatecProgram NAMESPACE gatec:: DESTINATION ${package_folder})
write_basic_package_version_file(gatecConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES packaging/gatecConfig.cmake packaging/gatecAddModel.cmake
        ${PROJECT_BINARY_DIR}/gatecConfigVersion.cmake DESTINATION ${package_folder})

add_custom_command(TARGET gatec POST_BUILD COMMAND gatec --man > gatec.1 BYPRODUCTS gatec.1)
install(FILES ${PROJECT_BINARY_DIR}/gatec.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completion.bash RENAME gatec
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES packaging/completion.zsh RENAME _gatec
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES packaging/completion.fish RENAME gatec.fish
        DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs samples TYPE DOC)
# The program holds code from these Debian packages, so their notices travel with it.
foreach(package libarchive-dev libasmjit-dev libbz2-dev libc6-dev libcadical-dev libcli11-dev
        libhwy-dev liblzma-dev libncurses-dev libpugixml-dev libtomlplusplus-dev libzstd-dev
        llvm-16-dev nettle-dev zlib1g-dev)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package}.txt
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party OPTIONAL)
endforeach()

set(libraries ir frontend passes backends driver grade)
install(DIRECTORY ${libraries} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gatec COMPONENT libraries
        FILES_MATCHING PATTERN *.h)
list(TRANSFORM libraries PREPEND gatec_)
install(TARGETS ${libraries} EXPORT gatecLibraries COMPONENT libraries
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gatec)
install(EXPORT gatecLibraries NAMESPACE gatec:: DESTINATION ${package_folder} COMPONENT libraries)
install(FILES cmake/Dependencies.cmake DESTINATION ${package_folder} COMPONENT libraries)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The gatec authors")
set(CPACK_PACKAGE_DESCRIPTION "gatec turns Logisim files and KiCad schematics into Verilog, fast
simulators, transistor circuits with their parts lists, proofs and grades.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME gatec)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_NAME libgatec-dev)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SECTION libdevel)
string(JOIN ", " CPACK_DEBIAN_LIBRARIES_PACKAGE_DEPENDS "gatec (= ${PROJECT_VERSION})" llvm-16-dev
       libpugixml-dev libasmjit-dev libcadical-dev libncurses-dev libarchive-dev nettle-dev
       libbz2-dev liblzma-dev libzstd-dev zlib1g-dev)
set(CPACK_PACKAGE_FILE_NAME gatec-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
