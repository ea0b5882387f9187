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

# Compiles the standard library's scripts; see precompile.c, which runs here whatever the target.
find_program(TROUPE_HOST_CC NAMES cc gcc clang REQUIRED NO_CMAKE_FIND_ROOT_PATH)
get_target_property(lua_files lua SOURCES)
get_target_property(lua_folders lua INCLUDE_DIRECTORIES)
list(FILTER lua_files EXCLUDE REGEX "/(linit|l(base|coro|db|io|math|oad|os|str|tab|utf8)lib)\\.c$")
list(TRANSFORM lua_folders PREPEND -I)
set(precompile ${PROJECT_BINARY_DIR}/precompile)
add_custom_command(
  OUTPUT ${precompile}
  COMMAND ${TROUPE_HOST_CC} -o ${precompile} -Iruntime ${lua_folders} cmake/precompile.c
          runtime/base/hash.c ${lua_files} -lm
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS cmake/precompile.c runtime/base/hash.c runtime/base/hash.h
  COMMENT "Building the compiler of the standard library"
  VERBATIM)
set(scripts ${builtin_files})
list(FILTER scripts INCLUDE REGEX "^scripts/.*\\.lua$")
set(precompiled ${PROJECT_BINARY_DIR}/precompiled.inc)
add_custom_command(
  OUTPUT ${precompiled}
  COMMAND ${precompile} ${precompiled} ${scripts}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${precompile} ${scripts}
  COMMENT "Compiling the standard library"
  VERBATIM)
set_source_files_properties(bindings/vm/precompiled.c PROPERTIES
  OBJECT_DEPENDS ${precompiled}
  INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR})
