# The console's prompt on Linux. A release takes Debian's archives as they are, since building
# editline means building ncurses. None of them reaches the simulation.
if(NOT TROUPE_TARGET)
  library(edit SYSTEM libedit)
elseif(TROUPE_TARGET STREQUAL linux)
  add_library(library::edit INTERFACE IMPORTED GLOBAL)
  foreach(name edit tinfo bsd)
    find_library(${name}_archive lib${name}.a REQUIRED)
    target_link_libraries(library::edit INTERFACE ${${name}_archive})
  endforeach()
  add_notice(editline /usr/share/doc/libedit2/copyright)
  add_notice(ncurses /usr/share/doc/libtinfo6/copyright)
  add_notice(libbsd /usr/share/doc/libbsd0/copyright)
endif()
