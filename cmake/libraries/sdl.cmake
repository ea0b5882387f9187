set(sdl SYSTEM sdl2 SOURCE libsdl2 2.26.5 NOTICE LICENSE.txt src/video/yuv2rgb/LICENSE
    src/hidapi/LICENSE-orig.txt ARCHIVE SDL2 HEADERS_IN SDL2 USERS_DEFINE SDL_MAIN_HANDLED)
if(EMSCRIPTEN)
  # SDL comes with its configuration for the web, which its CMake file takes minutes to work out.
  set(folders . atomic audio cpuinfo dynapi events file haptic hidapi joystick libm locale misc power
      render render/* sensor stdlib thread timer video video/yuv2rgb */emscripten audio/disk
      audio/dummy haptic/dummy loadso/dlopen sensor/dummy thread/generic timer/unix video/dummy)
  list(TRANSFORM folders REPLACE ".+" "src/\\0/*.c")
  library(sdl ${sdl} FILES ${folders} FOLDERS include HEADERS include/*.h)
else()
  set(system_libraries m dl pthread rt)
  if(WIN32)
    set(system_libraries user32 gdi32 winmm imm32 ole32 oleaut32 version uuid advapi32 setupapi shell32)
  endif()
  library(sdl ${sdl} OPTIONS SDL_SHARED=OFF SDL_STATIC=ON SDL_TEST=OFF SDL2_DISABLE_SDL2MAIN=ON
    SDL_SNDIO=OFF LINK ${system_libraries})
endif()
