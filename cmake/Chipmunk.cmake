# Debian's Chipmunk is a debug build, which prints a banner on stdout and warnings on stderr.
# This links a copy whose printing goes to runtime/physics/bodies/body_space.c instead.
find_library(CHIPMUNK_ARCHIVE libchipmunk.a REQUIRED)
set(CHIPMUNK_LIBRARY ${CMAKE_BINARY_DIR}/libchipmunk_quiet.a)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CHIPMUNK_ARCHIVE})
execute_process(
  COMMAND ${CMAKE_OBJCOPY} --weaken-symbol=cpMessage --redefine-sym puts=chipmunk_puts
          --redefine-sym __printf_chk=chipmunk_printf ${CHIPMUNK_ARCHIVE} ${CHIPMUNK_LIBRARY}.new
  COMMAND_ERROR_IS_FATAL ANY)
configure_file(${CHIPMUNK_LIBRARY}.new ${CHIPMUNK_LIBRARY} COPYONLY) # only if it differs
