# Zips the files that live inside the binary; see runtime/files/builtin.h.
file(GLOB_RECURSE builtin_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     scripts/std/* actors/std/* assets/std/* bindings/definitions/* templates/*)
set(builtin_zip ${PROJECT_BINARY_DIR}/builtin.zip)
add_custom_command(
  OUTPUT ${builtin_zip}
  COMMAND ${CMAKE_COMMAND} -E tar cf ${builtin_zip} --format=zip --mtime=2000-01-01 -- ${builtin_files}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${builtin_files}
  COMMENT "Packing the standard library"
  VERBATIM)
# Link-time optimisation would lose the symbols that the file's assembly defines.
set_source_files_properties(runtime/files/builtin.c PROPERTIES
  OBJECT_DEPENDS ${builtin_zip}
  COMPILE_OPTIONS -fno-lto
  COMPILE_DEFINITIONS TROUPE_BUILTIN_ZIP="${builtin_zip}")
