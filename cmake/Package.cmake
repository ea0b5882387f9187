# Installing and packaging: `cmake --install build`, or `cpack` in the build folder for a .deb.
install(TARGETS troupe)

# The binary finds the sample from its own place. The standard library is inside the binary.
set(sample_folder ${CMAKE_INSTALL_DATADIR}/troupe/sample)
install(FILES game.xml DESTINATION ${sample_folder})
install(DIRECTORY actors assets levels mods scripts DESTINATION ${sample_folder}
        PATTERN std EXCLUDE PATTERN ".*" EXCLUDE)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/troupe
        PATTERN dist EXCLUDE PATTERN ".*" EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/runtimes DESTINATION lib/troupe USE_SOURCE_PERMISSIONS OPTIONAL)

configure_file(docs/troupe.1.in troupe.1 @ONLY)
file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/troupe.1.gz PATHS ${PROJECT_BINARY_DIR}/troupe.1
     FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
install(FILES ${PROJECT_BINARY_DIR}/troupe.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${licenses} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN "*.in" EXCLUDE PATTERN "*.lua" EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Troupe project")
set(CPACK_PACKAGE_DESCRIPTION "Actors are assembled from XML, their behaviour is Lua, and both can be
edited while the game runs. Two sample games are included.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
