# Optimisation that is guided by a profile of the sample games, which `./dev build` records. It moves
# code about and changes no arithmetic, so hashes stay as they are.
option(TROUPE_RECORD_PROFILE "Build a program that records a profile into TROUPE_PROFILE" OFF)
set(TROUPE_PROFILE "" CACHE PATH "The folder of GCC's profile; none for a build without one")

if(NOT TROUPE_PROFILE OR NOT CMAKE_C_COMPILER_ID STREQUAL GNU)
  return()
endif()

# Without the build folder in its files' names, a profile serves builds in other folders.
add_compile_options(-fprofile-prefix-path=${CMAKE_BINARY_DIR})
if(TROUPE_RECORD_PROFILE)
  add_compile_options(-fprofile-generate=${TROUPE_PROFILE})
  add_link_options(-fprofile-generate)
  return()
endif()

# What the samples do seldom or never may be another game's main work, so none of it is made small and
# slow. A function that has changed since, or differs on this target, goes without a profile.
set(guided -fprofile-use=${TROUPE_PROFILE} -fprofile-partial-training -fprofile-correction
           --param=hot-bb-count-ws-permille=1000 -Wno-missing-profile -Wno-coverage-mismatch)
add_compile_options(${guided})
add_link_options(${guided})
