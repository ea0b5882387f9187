# runtime/platform: the files that all systems share, and one system's folder.
file(GLOB platform_sources CONFIGURE_DEPENDS runtime/platform/*.c runtime/platform/posix/*.c)
add_library(troupe_platform STATIC ${platform_sources})
target_link_libraries(troupe_platform PUBLIC troupe_base library::edit ${CMAKE_DL_LIBS})
