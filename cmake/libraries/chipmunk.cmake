# Chipmunk's own CMake file is not used, because it turns on -ffast-math.
find_source(source chipmunk 7.0.3)
file(GLOB files ${source}/src/*.c)
list(FILTER files EXCLUDE REGEX "/cpHastySpace\\.c$") # needs threads
add_simulation_library(chipmunk ${files})
target_compile_definitions(chipmunk PRIVATE NDEBUG)
target_include_directories(chipmunk SYSTEM PUBLIC ${source}/include)
target_link_libraries(chipmunk PUBLIC maths)
add_notice("Chipmunk2D 7.0.3" ${source}/LICENSE.txt)
