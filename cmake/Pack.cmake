# What `troupe pack` must know of the program that it is in, to ship a copy of it.
get_property(notices GLOBAL PROPERTY TROUPE_NOTICES)
set(licenses ${PROJECT_BINARY_DIR}/LICENSES.txt)
file(WRITE ${licenses}.new "This program is Troupe ${PROJECT_VERSION}. It holds the following "
     "libraries, under these terms.${notices}")
file(COPY_FILE ${licenses}.new ${licenses} ONLY_IF_DIFFERENT)
add_custom_command(
  OUTPUT notices.inc
  COMMAND ${CMAKE_COMMAND} -DINPUT=${licenses} -DOUTPUT=notices.inc -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${licenses}
  VERBATIM)

set_source_files_properties(runtime/cli/pack/targets.c PROPERTIES
  OBJECT_DEPENDS ${PROJECT_BINARY_DIR}/notices.inc
  INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}
  COMPILE_DEFINITIONS "TROUPE_FOR_WINDOWS=$<BOOL:${WIN32}>;TROUPE_IS_STATIC=$<BOOL:${TROUPE_TARGET}>")
