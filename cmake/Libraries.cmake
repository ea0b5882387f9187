# Every library that Troupe uses. Each file in libraries/ states its versions.
include(cmake/Recipe.cmake)

# The simulation runs in these three. They are compiled with Troupe in every build, so that they give
# the same results everywhere, and so that the optimiser sees across them.
function(add_simulation_library name)
  add_library(${name} STATIC ${ARGN})
  target_compile_options(${name} PRIVATE -O2 -Werror=implicit-function-declaration)
  if(TROUPE_SANITIZE AND NOT TROUPE_SANITIZE_LIBRARIES)
    target_compile_options(${name} PRIVATE -fno-sanitize=all)
  endif()
endfunction()

include(cmake/libraries/maths.cmake)
include(cmake/libraries/lua.cmake)
include(cmake/libraries/chipmunk.cmake)

# An ordinary build takes the rest from the system.
if(NOT TROUPE_TARGET)
  find_package(PkgConfig REQUIRED)
endif()
include(cmake/libraries/formats.cmake)
include(cmake/libraries/sdl.cmake)
include(cmake/libraries/pictures.cmake)
include(cmake/libraries/text.cmake)
include(cmake/libraries/sound.cmake)
include(cmake/libraries/editline.cmake)

# The toolchain's own C library, where the system does not supply it.
if(WIN32)
  add_notice("The MinGW-w64 runtime" /usr/share/doc/mingw-w64-common/copyright
             MATCHING "Files: \\*.*License: BSD-2-clause-NetBSD and ISC\n")
elseif(EMSCRIPTEN)
  add_notice(Emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
endif()
