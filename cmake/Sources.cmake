# Finds libraries' sources in the cache. What it lacks is fetched as a Debian source package,
# from wherever this machine's apt gets Debian's packages.
include_guard()
include(${CMAKE_CURRENT_LIST_DIR}/Cache.cmake)

# Sets `command` to an apt-get that knows source packages. It keeps its lists in the cache, so it
# needs no root and changes nothing in the system.
function(prepare_apt command release)
  set(folder ${TROUPE_CACHE}/apt)
  execute_process(
    COMMAND apt-get indextargets --format "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
            "Origin: Debian" "Identifier: Packages"
    COMMAND sort -u
    OUTPUT_VARIABLE archives ERROR_QUIET)
  if(release) # from the archive that holds this machine's own release
    string(REGEX MATCH "deb-src [^ ]+ [a-z]+ main" archives "${archives}")
    string(REGEX REPLACE "[a-z]+ main$" "${release} main" archives "${archives}")
    set(folder ${folder}-${release})
  endif()
  if(NOT archives)
    return()
  endif()
  file(MAKE_DIRECTORY ${folder}/lists/partial ${folder}/no-parts)
  file(WRITE ${folder}/sources.list "${archives}")
  set(apt apt-get -qq -o Dir::Etc::SourceList=${folder}/sources.list
      -o Dir::Etc::SourceParts=${folder}/no-parts -o Dir::State::Lists=${folder}/lists
      -o Dir::Cache=${folder})
  execute_process(COMMAND ${apt} update ERROR_QUIET)
  set(${command} ${apt} PARENT_SCOPE)
endfunction()

function(fetch_source package folder release)
  prepare_apt(apt "${release}")
  if(NOT apt)
    return()
  endif()
  get_filename_component(name ${folder} NAME)
  message(STATUS "Fetching ${name}")
  set(download ${TROUPE_CACHE}/apt/download)
  file(REMOVE_RECURSE ${download})
  file(MAKE_DIRECTORY ${download})
  execute_process(COMMAND ${apt} source --only-source ${package} WORKING_DIRECTORY ${download}
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE complaint)
  # Debian adds "+dfsg" or the like to the version of a source that it has left files out of.
  file(GLOB unpacked ${download}/${name} ${download}/${name}[+.]d[fs]*)
  if(unpacked AND NOT failed)
    file(RENAME ${unpacked} ${folder})
  else()
    message(NOTICE "${complaint}")
  endif()
  file(REMOVE_RECURSE ${download})
endfunction()

# Sets `result` to the folder that holds a version of a Debian source package. A further argument
# names the release of Debian that has it, if this machine's own does not.
function(find_source result package version)
  set(folder ${TROUPE_CACHE}/sources/${package}-${version})
  if(NOT EXISTS ${folder})
    file(LOCK ${TROUPE_CACHE}/sources/fetch.lock GUARD FUNCTION)
  endif()
  if(NOT EXISTS ${folder}) # another build may have fetched it while this one waited
    fetch_source(${package} ${folder} "${ARGN}")
  endif()
  if(NOT EXISTS ${folder})
    message(FATAL_ERROR "Troupe needs the source of ${package} ${version}, and apt did not supply it. "
            "On Debian 12, run `apt-get update` and install dpkg-dev. Elsewhere, unpack that release "
            "so that its top folder is\n  ${folder}\n")
  endif()
  set(${result} ${folder} PARENT_SCOPE)
endfunction()
