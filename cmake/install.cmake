# `cmake --install` and `cpack`.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hullsvm)

set_target_properties(hullsvm_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS hullsvm_cli)
install(TARGETS hullsvm EXPORT hullsvmTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/hullsvm TYPE INCLUDE)
install(DIRECTORY demos/data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/hullsvm)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)

install(EXPORT hullsvmTargets NAMESPACE hullsvm:: DESTINATION ${package_folder})
write_basic_package_version_file(hullsvmConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/hullsvmConfig.cmake cmake/linked_libraries.cmake
              ${PROJECT_BINARY_DIR}/hullsvmConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_CONTACT "The hullsvm developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost-locale-dev, libboost-iostreams-dev, zlib1g-dev, \
libhwy-dev, libtbb-dev, libfmt-dev, libgmp-dev, libmpfr-dev")
include(CPack)
