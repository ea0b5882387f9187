# Compression, zips, XML, JSON and Unicode.

# Debian's source of zlib lacks a folder that its CMake file wants.
library(zlib SYSTEM zlib SOURCE zlib 1.2.13 NOTICE LICENSE ARCHIVE z
  FILES *.c DEFINES HAVE_UNISTD_H HEADERS zlib.h zconf.h)

library(zstd SYSTEM libzstd SOURCE libzstd 1.5.4 NOTICE LICENSE
  FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c DEFINES ZSTD_DISABLE_ASM
  HEADERS lib/zstd.h lib/zstd_errors.h)

options_off(features ENABLE_ COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 LZMA)
options_off(parts BUILD_ TOOLS REGRESS EXAMPLES DOC)
library(zip SYSTEM libzip SOURCE libzip 1.7.3 NOTICE LICENSE NEEDS zlib
  OPTIONS ${features} ${parts} USERS_DEFINE ZIP_STATIC)

library(utf8proc SYSTEM libutf8proc SOURCE utf8proc 2.8.0 NOTICE LICENSE.md
  FILES utf8proc.c DEFINES UTF8PROC_STATIC HEADERS utf8proc.h USERS_DEFINE UTF8PROC_STATIC)

options_off(features LIBXML2_WITH_ C14N CATALOG DEBUG DOCB FTP HTML HTTP LZMA MODULES PROGRAMS PYTHON
            SCHEMAS SCHEMATRON TESTS XINCLUDE XPATH XPTR ZLIB)
set(iconv)
if(WIN32)
  set(iconv iconv)
  set(iconv_headers ${CMAKE_CURRENT_LIST_DIR}/iconv)
  library(iconv SOURCE musl 1.2.3 NOTICE COPYRIGHT NEEDS utf8proc
    FILES src/locale/iconv.c src/locale/iconv_close.c FOLDERS ${iconv_headers} DEFINES UTF8PROC_STATIC)
  target_include_directories(library::iconv INTERFACE ${iconv_headers})
  list(APPEND features Iconv_INCLUDE_DIR=${iconv_headers})
  list(APPEND features HAVE_PTHREAD_H=0) # so it uses Windows' own locks
elseif(EMSCRIPTEN)
  list(APPEND features LIBXML2_WITH_THREADS=OFF HAVE_PTHREAD_H=0)
endif()
library(xml2 SYSTEM libxml-2.0 SOURCE libxml2 2.9.14 NOTICE Copyright NEEDS ${iconv}
  OPTIONS ${features} HEADERS_IN libxml2 USERS_DEFINE LIBXML_STATIC
  LINK $<$<PLATFORM_ID:Windows>:ws2_32>)

options_off(parts JANSSON_ BUILD_DOCS EXAMPLES)
library(jansson SYSTEM jansson SOURCE jansson 2.14 NOTICE LICENSE
  OPTIONS ${parts} JANSSON_WITHOUT_TESTS=ON USE_WINDOWS_CRYPTOAPI=OFF)
