pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka is missing, so the tests are not built")
  return()
endif()

# Every C file in unit/ that is not a test supports the tests.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
file(GLOB unit_support CONFIGURE_DEPENDS unit/*.c)
list(FILTER unit_support EXCLUDE REGEX "_test\\.c$")
add_library(unit_support STATIC EXCLUDE_FROM_ALL ${unit_support})
target_link_libraries(unit_support PUBLIC troupe_bindings troupe_editor PkgConfig::CMOCKA)

foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE unit_support)
  add_test(NAME unit/${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_test(NAME game/sample COMMAND troupe test ${PROJECT_SOURCE_DIR})
file(GLOB games CONFIGURE_DEPENDS games/*/game.xml ${PROJECT_SOURCE_DIR}/examples/*/game.xml)
foreach(file ${games})
  get_filename_component(game ${file} DIRECTORY)
  get_filename_component(name ${game} NAME)
  add_test(NAME game/${name} COMMAND troupe test ${game})
endforeach()

file(GLOB specs CONFIGURE_DEPENDS e2e/*_spec.lua)
foreach(spec ${specs})
  get_filename_component(name ${spec} NAME_WE)
  add_test(NAME e2e/${name} COMMAND busted ${spec} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(e2e/${name} PROPERTIES ENVIRONMENT TROUPE=$<TARGET_FILE:troupe>
                       SKIP_REGULAR_EXPRESSION " 0 failures / 0 errors / [1-9][0-9]* pending")
endforeach()

get_property(all_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/user-data)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 900)
