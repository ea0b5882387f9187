# SDL_mixer has decoders of its own for Vorbis, MP3 and FLAC. The rest serve Opus and tracker music.
library(ogg SOURCE libogg 1.3.5 NOTICE COPYING OPTIONS BUILD_TESTING=OFF INSTALL_DOCS=OFF)

# Debian's source of Opus lacks a file that its CMake file wants.
library(opus SOURCE opus 1.3.1 NOTICE COPYING
  FILES src/*.c celt/*.c silk/*.c EXCEPT "demo|compare|encoder|/analysis|mlp"
  FOLDERS include celt silk silk/float DEFINES OPUS_BUILD VAR_ARRAYS HAVE_LRINTF
  HEADERS include/*.h HEADERS_IN opus)

library(opusfile SOURCE opusfile 0.12 NOTICE COPYING NEEDS ogg opus
  FILES src/info.c src/internal.c src/opusfile.c src/stream.c FOLDERS include
  HEADERS include/opusfile.h HEADERS_IN opus)

# The other choice, libxmp, is under the LGPL.
library(modplug SOURCE libmodplug 0.8.9.0 NOTICE COPYING
  FILES src/*.cpp ${CMAKE_CURRENT_LIST_DIR}/modplug/allocation.cpp FOLDERS src src/libmodplug
  DEFINES MODPLUG_STATIC HAVE_STDINT_H HAVE_SINF $<$<NOT:$<PLATFORM_ID:Windows>>:HAVE_SETENV>
  FLAGS -std=gnu++14 HEADERS src/modplug.h HEADERS_IN libmodplug)

library(sdl_mixer SYSTEM SDL2_mixer SOURCE libsdl2-mixer 2.6.2 NOTICE LICENSE.txt
  NEEDS sdl opusfile opus ogg modplug
  FILES src/*.c src/codecs/*.c FOLDERS include src src/codecs HEADERS include/SDL_mixer.h
  DEFINES MUSIC_WAV MUSIC_OGG OGG_USE_STB MUSIC_MP3_DRMP3 MUSIC_FLAC_DRFLAC MUSIC_OPUS
          MUSIC_MOD_MODPLUG MODPLUG_STATIC)
