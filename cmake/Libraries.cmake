# The libraries that the simulation runs in. They are compiled with Troupe on every target, so that
# they give the same results everywhere, and so that the optimiser sees across them.
include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)

function(add_simulation_library name)
  add_library(${name} STATIC ${ARGN})
  target_compile_options(${name} PRIVATE -O2 -w)
  if(TROUPE_SANITIZE AND NOT TROUPE_SANITIZE_LIBRARIES)
    target_compile_options(${name} PRIVATE -fno-sanitize=all)
  endif()
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/libraries/maths.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/libraries/lua.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/libraries/chipmunk.cmake)
