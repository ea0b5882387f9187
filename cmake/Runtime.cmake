# A release's runtime for one target: what `cmake --install` puts in a folder, `troupe pack` ships.
if(WIN32)
  target_link_options(troupe PRIVATE -static LINKER:--gc-sections)
elseif(NOT EMSCRIPTEN)
  target_link_options(troupe PRIVATE LINKER:--gc-sections LINKER:--as-needed)
endif()
install(TARGETS troupe DESTINATION .)
