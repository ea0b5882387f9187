# How the engine is linked for a page, and the files that go with it.
set(used_by_page callMain,ccall,ENV,FS,NODEFS)
set(called_by_page _page_add_mod,_typing_post_text,_typing_post_composition,_SDL_SetClipboardText)
string(APPEND called_by_page ,_display_post_reset)
set(used_by_sdl autoResumeAudioContext,createContext,dynCall,stringToUTF8,UTF8ToString)
add_link_options(
  -g0 -sMODULARIZE -sEXPORT_NAME=createTroupe -sINVOKE_RUN=0 -sEXIT_RUNTIME
  -sEXPORTED_FUNCTIONS=_main,${called_by_page},_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=${used_by_page},${used_by_sdl}
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  # The stack is as deep as on Linux. At the bottom of memory, it cannot overflow into anything.
  -sSTACK_SIZE=8MB -Wl,--stack-first
  # The tests run these same files under Node, on the real disk.
  -sENVIRONMENT=web,node -lnodefs.js)

install(DIRECTORY runtime/platform/web/page/ DESTINATION .)
# Not every server compresses WebAssembly, so the page inflates the engine itself. A name in .gz
# would make some servers declare an encoding.
install(CODE "file(ARCHIVE_CREATE OUTPUT \${CMAKE_INSTALL_PREFIX}/engine.bin
  PATHS ${PROJECT_BINARY_DIR}/troupe.wasm FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)")

# A page cannot read the system's fonts, so the developer tools bring theirs.
set(fonts /usr/share/fonts/truetype/dejavu)
install(FILES ${fonts}/DejaVuSans.ttf DESTINATION . RENAME plain.ttf)
install(FILES ${fonts}/DejaVuSans-Bold.ttf DESTINATION . RENAME bold.ttf)
install(FILES ${fonts}/DejaVuSansMono.ttf DESTINATION . RENAME code.ttf)
add_notice("DejaVu fonts" /usr/share/doc/fonts-dejavu-core/copyright)
