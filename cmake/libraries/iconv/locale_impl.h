/* Stands in for musl's header of this name. Its iconv.c switches to a UTF-8 locale, in which it
 * reads and writes 32-bit characters; Windows has neither, so utf8proc does that. */
#pragma once
#include <utf8proc.h>

#define locale_t int
#define CURRENT_LOCALE ((int){0})
#define UTF8_LOCALE 0

#define wchar_t utf8proc_int32_t
#define wctomb(bytes, letter) utf8proc_encode_char(letter, (utf8proc_uint8_t *)(bytes))
#define mbrtowc(letter, bytes, size, state)                                                        \
    (utf8proc_iterate((const utf8proc_uint8_t *)(bytes), size, letter) < 0                         \
         ? -1                                                                                      \
         : utf8proc_iterate((const utf8proc_uint8_t *)(bytes), size, letter))
