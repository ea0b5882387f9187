# Fonts, and Unicode's rules for laying out text.
library(freetype SYSTEM freetype2 SOURCE freetype 2.12.1 NOTICE docs/FTL.TXT NEEDS zlib
  HEADERS_IN freetype2
  OPTIONS FT_DISABLE_BZIP2=ON FT_DISABLE_PNG=ON FT_DISABLE_HARFBUZZ=ON FT_DISABLE_BROTLI=ON)
if(TROUPE_TARGET) # FreeType's licence asks for these words
  add_notice("This software is based in part on the work of the FreeType Team")
endif()

# Nothing that is left out changes how text is shaped, so every build measures it alike.
set(unused ATEXIT BITMAP BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY COLOR DRAW GETENV MATH META
    MMAP MT NAME OPEN SETLOCALE STYLE)
list(TRANSFORM unused PREPEND HB_NO_)
library(harfbuzz SYSTEM harfbuzz SOURCE harfbuzz 6.0.0 NOTICE COPYING
  FILES src/harfbuzz.cc DEFINES ${unused} FLAGS -std=gnu++14 HEADERS src/hb*.h HEADERS_IN harfbuzz)

# Of ICU, only the bidirectional algorithm, which needs no data file.
set(files ubidi ubidiln ubidiwrt ubidi_props cmemory cstring uchar udataswp uinvchar ustring
    ustrtrns utf_impl utrie2)
list(TRANSFORM files REPLACE ".+" "source/common/\\0.cpp")
library(bidi SYSTEM icu-uc SOURCE icu 72.1 NOTICE LICENSE
  FILES ${files} FOLDERS source/common DEFINES U_COMMON_IMPLEMENTATION U_STATIC_IMPLEMENTATION
  HEADERS source/common/unicode/*.h HEADERS_IN unicode USERS_DEFINE U_STATIC_IMPLEMENTATION)

# Debian 12's libunibreak knows only Unicode 6, so every build compiles Debian 13's.
find_source(source libunibreak 6.1 trixie)
set(files linebreak linebreakdata linebreakdef graphemebreak eastasianwidthdef emojidef unibreakdef)
list(TRANSFORM files REPLACE ".+" "${source}/src/\\0.c")
add_simulation_library(unibreak ${files})
target_include_directories(unibreak SYSTEM PUBLIC ${source}/src)
add_notice("libunibreak 6.1" ${source}/LICENCE)
