find_source(source lua5.4 5.4.4)
file(GLOB files ${source}/src/*.c)
list(FILTER files EXCLUDE REGEX "/luac?\\.c$") # the two programs
add_simulation_library(lua ${files})
target_compile_definitions(lua PUBLIC LUA_COMPAT_5_3 LUA_USER_H=<troupe_lua.h>
                           $<$<PLATFORM_ID:Linux>:LUA_USE_POSIX>)
target_include_directories(lua SYSTEM PUBLIC ${source}/src ${CMAKE_CURRENT_LIST_DIR}/lua)
target_link_libraries(lua PUBLIC maths)
add_notice("Lua 5.4.4" ${source}/src/lua.h MATCHING "\\* Copyright \\(C\\) 1994.*SOFTWARE\\.\n")

# bindings/vm/key_order.c stands in for these, to hear when a table gains a key.
set_source_files_properties(${source}/src/ltable.c PROPERTIES COMPILE_DEFINITIONS
  "luaH_set=plain_luaH_set;luaH_setint=plain_luaH_setint;luaH_finishset=plain_luaH_finishset")
# bindings/vm/hook.c stands in for this, so that a debugger hears of Lua's functions and not of C's.
set_source_files_properties(${source}/src/ldo.c PROPERTIES COMPILE_DEFINITIONS
  luaD_hookcall=plain_luaD_hookcall)

# A browser has no watchdog. The sanitized build counts too, so that its tests cover this.
if(EMSCRIPTEN OR TROUPE_SANITIZE)
  set_source_files_properties(${source}/src/lvm.c ${source}/src/ldo.c ${source}/src/ltm.c
    PROPERTIES COMPILE_OPTIONS --include=${CMAKE_CURRENT_LIST_DIR}/lua/count_steps.h)
  set_source_files_properties(bindings/vm/clock.c PROPERTIES COMPILE_DEFINITIONS LUA_COUNTS_STEPS)
endif()

# This comes second, so that the calls which it makes are counted too.
set_property(SOURCE ${source}/src/lvm.c ${source}/src/ltm.c APPEND PROPERTY COMPILE_OPTIONS
  --include=${CMAKE_CURRENT_LIST_DIR}/lua/in_line.h)

# GCC would merge the jumps that end the instructions into one, which is predicted worse.
set_property(SOURCE ${source}/src/lvm.c APPEND PROPERTY COMPILE_OPTIONS
  "$<$<C_COMPILER_ID:GNU>:-fno-crossjumping;-fno-gcse>")
