# Images and fonts.
options_off(parts PNG_ SHARED TESTS EXECUTABLES HARDWARE_OPTIMIZATIONS)
library(png SYSTEM libpng SOURCE libpng1.6 1.6.39 NOTICE LICENSE NEEDS zlib ARCHIVE png16
  OPTIONS ${parts})

library(sdl_image SYSTEM SDL2_image SOURCE libsdl2-image 2.6.3 NOTICE LICENSE.txt NEEDS sdl png
  FILES IMG*.c EXCEPT IMG_xxx HEADERS SDL_image.h
  DEFINES USE_STBIMAGE LOAD_BMP LOAD_GIF LOAD_JPG LOAD_PNG SDL_IMAGE_SAVE_JPG=0 SDL_IMAGE_SAVE_PNG=0)

library(freetype SYSTEM freetype2 SOURCE freetype 2.12.1 NOTICE docs/FTL.TXT NEEDS zlib
  HEADERS_IN freetype2
  OPTIONS FT_DISABLE_BZIP2=ON FT_DISABLE_PNG=ON FT_DISABLE_HARFBUZZ=ON FT_DISABLE_BROTLI=ON)
if(TROUPE_TARGET) # FreeType's licence asks for these words
  add_notice("This software is based in part on the work of the FreeType Team")
endif()

library(sdl_ttf SYSTEM SDL2_ttf SOURCE libsdl2-ttf 2.20.1 NOTICE LICENSE.txt NEEDS sdl freetype
  FILES SDL_ttf.c HEADERS SDL_ttf.h)
