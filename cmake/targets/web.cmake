# WebAssembly, with the Emscripten that ./dev installs.
include(${CMAKE_CURRENT_LIST_DIR}/../Cache.cmake)
set(TROUPE_TARGET web)
set(EMSCRIPTEN_ROOT_PATH ${TROUPE_CACHE}/tools/emscripten-4.0.9/lib/emscripten-4.0.9)
include(${EMSCRIPTEN_ROOT_PATH}/cmake/Modules/Platform/Emscripten.cmake)

# Lua's errors and yields are longjmps, which are much slower by way of JavaScript.
set(CMAKE_C_FLAGS_INIT "-sSUPPORT_LONGJMP=wasm -Wno-version-check")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
