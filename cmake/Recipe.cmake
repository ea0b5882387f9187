# How a library is built for a release. docs/contributing.md says how to add one.
include_guard()
include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)

# Records that the program holds a library's code, so that its licence goes wherever the program does.
# The licence is these files, or the part of them that is MATCHING a regular expression.
function(add_notice title)
  cmake_parse_arguments(PARSE_ARGV 1 notice "" MATCHING "")
  set(notice "==== ${title} ====\n")
  foreach(path ${notice_UNPARSED_ARGUMENTS})
    file(READ ${path} text)
    if(notice_MATCHING)
      string(REGEX MATCH "${notice_MATCHING}" text "${text}")
    endif()
    string(APPEND notice "\n${text}")
  endforeach()
  set_property(GLOBAL APPEND_STRING PROPERTY TROUPE_NOTICES "\n\n${notice}")
endfunction()

function(run_step log)
  execute_process(COMMAND ${ARGN} OUTPUT_FILE ${log} ERROR_FILE ${log} RESULT_VARIABLE failed)
  if(failed)
    file(READ ${log} output)
    message(FATAL_ERROR "${output}\nA library did not build. That output is in ${log}")
  endif()
endfunction()

# `settings` is the text of a CMake script that fills the project's cache.
function(build_into prefix project settings)
  file(LOCK ${prefix}.lock GUARD FUNCTION)
  if(EXISTS ${prefix}/finished) # by another build, while this one waited
    return()
  endif()
  get_filename_component(name ${prefix} NAME)
  message(NOTICE "Building ${name} for ${TROUPE_TARGET}")
  set(work ${prefix}/work)
  file(REMOVE_RECURSE ${prefix})
  file(WRITE ${work}/settings.cmake "${settings}")
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  run_step(${work}/log ${CMAKE_COMMAND} -S ${project} -B ${work} -G ${CMAKE_GENERATOR}
           -C ${work}/settings.cmake --toolchain ${CMAKE_TOOLCHAIN_FILE} --install-prefix ${prefix})
  run_step(${work}/log ${CMAKE_COMMAND} --build ${work} --parallel ${cores} --target install)
  file(REMOVE_RECURSE ${work})
  file(MAKE_DIRECTORY ${prefix}/include) # even if it has no headers
  file(TOUCH ${prefix}/finished)
endfunction()

# Appends a cache entry to the caller's `settings`.
macro(add_setting name)
  string(APPEND settings "set(${name} [[${ARGN}]] CACHE STRING \"\")\n")
endmacro()

# Sets `prefix` to the folder where the library is installed. It reads the arguments of `library`.
# The folder's name has a hash of them, so that a library is built again only when they change.
function(build_library name folder)
  set(optimise -O2)
  if(TROUPE_TARGET STREQUAL web)
    set(optimise -Os)
  endif()
  foreach(language C CXX)
    add_setting(CMAKE_${language}_FLAGS_RELEASE "${optimise} -DNDEBUG -ffunction-sections -fdata-sections")
  endforeach()
  foreach(option CMAKE_BUILD_TYPE=Release CMAKE_INSTALL_LIBDIR=lib BUILD_SHARED_LIBS=OFF ${arg_OPTIONS})
    string(REGEX MATCH "([^=]+)=(.*)" _ ${option})
    add_setting(${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
  endforeach()

  set(prefixes)
  foreach(needed ${arg_NEEDS})
    get_target_property(needed_prefix library::${needed} PREFIX_FOLDER)
    get_target_property(includes library::${needed} INTERFACE_INCLUDE_DIRECTORIES)
    list(APPEND prefixes ${needed_prefix})
    list(APPEND arg_FOLDERS ${includes})
  endforeach()
  add_setting(CMAKE_PREFIX_PATH ${prefixes})
  if(CMAKE_CROSSCOMPILING)
    add_setting(CMAKE_FIND_ROOT_PATH ${prefixes})
  endif()

  set(project ${folder})
  if(arg_FILES)
    set(project ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/libraries/by_hand)
    file(STRINGS ${project}/CMakeLists.txt steps REGEX "^[^#]")
    add_setting(FOLDER ${folder})
    foreach(key ARCHIVE FILES EXCEPT FOLDERS DEFINES FLAGS HEADERS HEADERS_IN)
      add_setting(${key} ${arg_${key}})
    endforeach()
  endif()

  file(STRINGS ${CMAKE_TOOLCHAIN_FILE} toolchain REGEX "^[^#]")
  string(REPLACE ${PROJECT_SOURCE_DIR} "" recipe "${folder} ${toolchain} ${settings}${steps}")
  string(SHA1 hash "${recipe}")
  string(SUBSTRING ${hash} 0 10 hash)
  set(prefix ${TROUPE_CACHE}/libraries/${TROUPE_TARGET}/${name}-${hash})
  if(NOT EXISTS ${prefix}/finished)
    build_into(${prefix} ${project} "${settings}")
  endif()
  set(prefix ${prefix} PARENT_SCOPE)
endfunction()

# Defines the target library::NAME: the system's copy in an ordinary build, and in a release a
# static one that is built from source. Paths are relative to the top of that source.
#
#   SYSTEM name          its name for pkg-config; none if Troupe's code does not include it
#   SOURCE name version  its Debian source package
#   NOTICE file...       its licence
#   NEEDS library...     the libraries that it uses
#   ARCHIVE name         libNAME.a is what it builds, if that is not its own name
#   HEADERS_IN folder    where its headers are installed, under include/
#   USERS_DEFINE macro... and LINK flag...   what a program that uses it needs
#
# It is built by its own CMake files, with OPTIONS name=value..., unless FILES are given:
#
#   FILES pattern...     what to compile, EXCEPT those whose names match a regular expression,
#                        with DEFINES macro..., FLAGS flag... and the include path FOLDERS folder...
#   HEADERS pattern...   what to install
function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SYSTEM;ARCHIVE;HEADERS_IN;EXCEPT"
    "SOURCE;NOTICE;NEEDS;USERS_DEFINE;LINK;OPTIONS;FILES;DEFINES;FLAGS;FOLDERS;HEADERS")
  add_library(library::${name} INTERFACE IMPORTED GLOBAL)
  if(NOT TROUPE_TARGET)
    if(arg_SYSTEM)
      pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${arg_SYSTEM})
      target_link_libraries(library::${name} INTERFACE PkgConfig::${name})
    endif()
    return()
  endif()

  if(NOT arg_ARCHIVE)
    set(arg_ARCHIVE ${name})
  endif()
  find_source(folder ${arg_SOURCE})
  build_library(${name} ${folder})
  set_target_properties(library::${name} PROPERTIES PREFIX_FOLDER ${prefix})
  target_include_directories(library::${name} INTERFACE ${prefix}/include ${prefix}/include/${arg_HEADERS_IN})
  target_compile_definitions(library::${name} INTERFACE ${arg_USERS_DEFINE})

  # An imported archive, unlike a path, is kept before what it needs on the linker's command line.
  add_library(archive::${name} STATIC IMPORTED GLOBAL)
  set_target_properties(archive::${name} PROPERTIES IMPORTED_LOCATION ${prefix}/lib/lib${arg_ARCHIVE}.a)
  list(TRANSFORM arg_NEEDS PREPEND library::)
  target_link_libraries(archive::${name} INTERFACE ${arg_NEEDS} ${arg_LINK})
  target_link_libraries(library::${name} INTERFACE archive::${name})

  list(GET arg_SOURCE 1 version)
  list(TRANSFORM arg_NOTICE PREPEND ${folder}/)
  add_notice("${name} ${version}" ${arg_NOTICE})
endfunction()

# Sets `result` to a list of options that are all off.
function(options_off result prefix)
  list(TRANSFORM ARGN REPLACE ".+" "${prefix}\\0=OFF")
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()
