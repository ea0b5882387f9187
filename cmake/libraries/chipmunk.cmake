# Chipmunk's own CMake file is not used, because it turns on -ffast-math.
find_source(source chipmunk 7.0.3)
file(GLOB files ${source}/src/*.c)
list(FILTER files EXCLUDE REGEX "/cpHastySpace\\.c$") # needs threads
list(FILTER files EXCLUDE REGEX "/cpArbiter\\.c$") # contact_solver.c includes it
add_simulation_library(chipmunk ${files})
target_compile_definitions(chipmunk PRIVATE NDEBUG)
target_include_directories(chipmunk SYSTEM PUBLIC ${source}/include ${source}/src)
target_link_libraries(chipmunk PUBLIC maths)
# GCC makes no vectors of a choice between sums that might trap. No result changes.
set_source_files_properties(runtime/physics/bodies/solver/contact_solver.c
                            PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
add_notice("Chipmunk2D 7.0.3" ${source}/LICENSE.txt)
