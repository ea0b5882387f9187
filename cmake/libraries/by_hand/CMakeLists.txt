# Builds a library from a list of its files. The variables are those of `library` in Recipe.cmake.
cmake_minimum_required(VERSION 3.25)
project(by_hand LANGUAGES C)

list(TRANSFORM FILES PREPEND ${FOLDER}/ REGEX "^[^/]")
file(GLOB files ${FILES})
if(EXCEPT)
  list(FILTER files EXCLUDE REGEX "(${EXCEPT})[^/]*$")
endif()
if(files MATCHES "\\.(cc|cpp)(;|$)")
  enable_language(CXX)
endif()
add_library(${ARCHIVE} STATIC ${files})

# Troupe links no C++ run-time library.
target_compile_options(${ARCHIVE} PRIVATE ${FLAGS} $<$<COMPILE_LANGUAGE:C>:-Werror=implicit-function-declaration>
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti;-fno-threadsafe-statics>")
list(TRANSFORM FOLDERS PREPEND ${FOLDER}/ REGEX "^[^/]")
target_include_directories(${ARCHIVE} PRIVATE ${FOLDERS})
target_compile_definitions(${ARCHIVE} PRIVATE ${DEFINES})

list(TRANSFORM HEADERS PREPEND ${FOLDER}/)
file(GLOB headers ${HEADERS})
install(FILES ${headers} DESTINATION include/${HEADERS_IN})
install(TARGETS ${ARCHIVE})
