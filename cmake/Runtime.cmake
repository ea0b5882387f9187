# A release's runtime for one target: what `cmake --install` puts in a folder, `troupe pack` ships.
if(NOT EMSCRIPTEN)
  target_link_options(troupe PRIVATE -s LINKER:--gc-sections,--as-needed $<$<BOOL:${WIN32}>:-static>)
endif()
install(TARGETS troupe DESTINATION .)
install(FILES ${licenses} DESTINATION .)
