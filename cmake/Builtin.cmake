# Zips the files that live inside the binary; see runtime/files/builtin.h.
file(GLOB_RECURSE builtin_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     scripts/std/* actors/std/* assets/std/* bindings/definitions/* templates/*)
set(builtin_zip ${PROJECT_BINARY_DIR}/builtin.zip)
set(builtin_bytes ${PROJECT_BINARY_DIR}/builtin_zip.inc)
add_custom_command(
  OUTPUT ${builtin_bytes}
  COMMAND ${CMAKE_COMMAND} -E tar cf ${builtin_zip} --format=zip --mtime=2000-01-01 -- ${builtin_files}
  COMMAND ${CMAKE_COMMAND} -DINPUT=${builtin_zip} -DOUTPUT=${builtin_bytes} -P cmake/Embed.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${builtin_files}
  COMMENT "Packing the standard library"
  VERBATIM)
set_source_files_properties(runtime/files/builtin.c PROPERTIES
  OBJECT_DEPENDS ${builtin_bytes}
  INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR})
