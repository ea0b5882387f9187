/* Troupe's settings for Lua. lua.h includes this after luaconf.h, in Lua's files and in ours. */
#pragma once
#include <math.h>
#include <stdio.h>

/* Processors and C libraries disagree on the sign of a NaN, so it is never printed. */
static inline int troupe_format_float(char *text, size_t size, const char *format, double number) {
    return snprintf(text, size, format, isnan(number) ? fabs(number) : number);
}

#undef l_sprintf
#define l_sprintf(text, size, format, item)                                                        \
    _Generic((item), double : troupe_format_float, default : snprintf)(text, size, format, item)

#ifdef _WIN32
/* Lua takes Windows for C89, where it would work out logarithms and hexadecimal numbers otherwise.
 */
#undef LUA_USE_C89
#define lua_strx2number(text, end) lua_str2number(text, end)
#define lua_number2strx(L, text, size, format, number)                                             \
    ((void)L, l_sprintf(text, size, format, number))

/* MinGW's longjmp unwinds frame by frame, which makes a yield fifteen times slower. */
#define luai_jmpbuf __typeof__(void *[5])
#define LUAI_THROW(L, jump) __builtin_longjmp((jump)->b, 1)
#define LUAI_TRY(L, jump, body)                                                                    \
    if (__builtin_setjmp((jump)->b) == 0) {                                                        \
        body                                                                                       \
    }
#endif
