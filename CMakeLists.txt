cmake_minimum_required(VERSION 3.25)
project(troupe VERSION 0.1.0 DESCRIPTION "A Lua-scriptable 2D game runtime" LANGUAGES C)

option(TROUPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TROUPE_WERROR "Treat compiler warnings as errors" OFF)
option(TROUPE_LTO "Optimise across files in a release build" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)

add_compile_definitions(_GNU_SOURCE TROUPE_VERSION="${PROJECT_VERSION}")
# Fused multiply-adds would make the simulation depend on the optimiser.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wformat=2
                    -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers)
include_directories(runtime .)
if(TROUPE_WERROR)
  add_compile_options(-Werror)
endif()
if(TROUPE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
elseif(TROUPE_LTO AND CMAKE_BUILD_TYPE STREQUAL Release)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
  add_link_options(-flto=auto)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2 SDL2_image SDL2_mixer SDL2_ttf libpng)
pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET libxml-2.0 physfs zlib libzstd)
pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)
find_path(LUA_INCLUDE lua.h PATH_SUFFIXES lua5.4 REQUIRED)
find_library(LUA_LIBRARY liblua5.4.a REQUIRED) # static: calls and loops are a fifth faster
# Static too, since few of a packed game's players have it. Debian's static PhysicsFS does not link.
include(cmake/Chipmunk.cmake)

# One library for each layer of docs/architecture.md.
function(add_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(troupe_${name} STATIC ${sources})
  target_link_libraries(troupe_${name} PUBLIC ${ARGN})
endfunction()

add_layer(base runtime/base m)
add_layer(content runtime/content troupe_base PkgConfig::FORMATS)
add_layer(world runtime/world troupe_content)
add_layer(physics runtime/physics troupe_world ${CHIPMUNK_LIBRARY})
add_layer(media runtime/media troupe_physics PkgConfig::SDL)
add_layer(session runtime/session troupe_media PkgConfig::EDIT)
add_layer(editor runtime/editor troupe_session)
add_layer(bindings bindings troupe_session ${LUA_LIBRARY})
target_include_directories(troupe_bindings SYSTEM PUBLIC ${LUA_INCLUDE})
include(cmake/Builtin.cmake)

file(GLOB commands CONFIGURE_DEPENDS runtime/cli/*.c)
add_executable(troupe ${commands})
target_link_libraries(troupe PRIVATE troupe_bindings troupe_editor)

include(cmake/Package.cmake)
include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
