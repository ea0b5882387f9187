# runtime/platform: the files that all systems share, and one system's folder.
if(WIN32)
  set(platform_folder windows)
  set(platform_libraries shell32 ole32 uuid)
  # The stack is as deep as on Linux. GCC would check formats against Microsoft's printf, not MinGW's.
  add_link_options(LINKER:--stack,8388608)
  add_compile_options(-Wno-format)
else()
  set(platform_folder posix)
  set(platform_libraries library::edit ${CMAKE_DL_LIBS})
endif()
file(GLOB platform_sources CONFIGURE_DEPENDS runtime/platform/*.c runtime/platform/${platform_folder}/*.c)
add_library(troupe_platform STATIC ${platform_sources})
target_link_libraries(troupe_platform PUBLIC troupe_base ${platform_libraries})
