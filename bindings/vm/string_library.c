/* The string functions that would show an address, make bytecode, loop out of the guard's reach or
 * differ by system. Those that take patterns are in pattern_library.c. */
#include <ctype.h>
#include <string.h>

#include "bindings/vm/internal.h"

/* Fills by doubling, so the time follows the size of the result and not the count. */
static int l_rep(lua_State *L) {
    size_t text_size, separator_size;
    const char *text = luaL_checklstring(L, 1, &text_size);
    lua_Integer count = luaL_checkinteger(L, 2);
    const char *separator = luaL_optlstring(L, 3, "", &separator_size);
    size_t unit = text_size + separator_size;
    if (count <= 0 || unit == 0) {
        lua_pushliteral(L, "");
        return 1;
    }
    if ((uint64_t)count > SIZE_MAX / 4 / unit) return luaL_error(L, "resulting string too large");
    size_t size = unit * (size_t)count - separator_size;
    memory_make_room(L, size);
    luaL_Buffer buffer;
    char *out = luaL_buffinitsize(L, &buffer, size);
    memcpy(out, text, text_size);
    if (count > 1) memcpy(out + text_size, separator, separator_size);
    for (size_t filled = unit; filled < size; filled *= 2) {
        memcpy(out + filled, out, filled < size - filled ? filled : size - filled);
    }
    luaL_pushresultsize(&buffer, size);
    return 1;
}

/* Turns the %p at `offset` of the format into %s, and its argument into a label. */
static void replace_pointer(lua_State *L, size_t offset, int argument) {
    size_t size;
    const char *format = lua_tolstring(L, 1, &size);
    lua_pushlstring(L, format, offset);
    lua_pushliteral(L, "s");
    lua_pushlstring(L, format + offset + 1, size - offset - 1);
    lua_concat(L, 3);
    lua_replace(L, 1);
    int type = lua_type(L, argument);
    if (type >= LUA_TTABLE || type == LUA_TLIGHTUSERDATA) {
        text_push_label(L, argument);
    } else {
        lua_pushliteral(L, "(null)");
    }
    lua_replace(L, argument);
    vm_check_time(L);
}

static void add_integer(luaL_Buffer *text, lua_Integer number) {
    char digits[24];
    char *first = digits + sizeof digits;
    lua_Unsigned rest = number < 0 ? 0 - (lua_Unsigned)number : (lua_Unsigned)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0) *--first = '-';
    luaL_addlstring(text, first, digits + sizeof digits - first);
}

/* Most formats hold only a bare %d or %s, which need no printf. False for any other. */
static bool push_plainly_formatted(lua_State *L, const char *format, size_t size, int count) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    int argument = 1;
    for (size_t at = 0; at < size; at++) {
        if (format[at] != '%' || format[++at] == '%') {
            luaL_addchar(&text, format[at]);
        } else if (++argument <= count && format[at] == 'd' && lua_isinteger(L, argument)) {
            add_integer(&text, lua_tointeger(L, argument));
        } else if (argument <= count && format[at] == 's' && lua_type(L, argument) == LUA_TSTRING) {
            lua_pushvalue(L, argument);
            luaL_addvalue(&text);
        } else {
            lua_settop(L, count);
            return false;
        }
    }
    luaL_pushresult(&text);
    return true;
}

static int l_format(lua_State *L) {
    size_t size;
    const char *format = luaL_checklstring(L, 1, &size);
    int count = lua_gettop(L);
    if (push_plainly_formatted(L, format, size, count)) return 1;
    int argument = 1;
    for (size_t at = 0; at < size && argument < count; at++) {
        if (format[at] != '%' || format[++at] == '%') continue;
        at += strspn(format + at, "-+ #0123456789.");
        argument++;
        if (format[at] == 'p') {
            replace_pointer(L, at, argument);
            format = lua_tostring(L, 1);
        } else if (format[at] == 's' && !lua_isstring(L, argument)) {
            vm_tolstring(L, argument, NULL);
            lua_replace(L, argument);
        }
    }
    return call_wrapped(L);
}

/* For pack, packsize and unpack: C's long and size_t have 8 bytes, as on Linux. */
static int l_with_fixed_sizes(lua_State *L) {
    const char *format = luaL_checkstring(L, 1);
    if (!strpbrk(format, "lLTs")) return call_wrapped(L);
    luaL_Buffer fixed;
    luaL_buffinit(L, &fixed);
    for (const char *option = format; *option; option++) {
        if (*option == 'l')
            luaL_addstring(&fixed, "i8");
        else if (*option == 'L' || *option == 'T')
            luaL_addstring(&fixed, "I8");
        else if (*option == 's' && !isdigit((unsigned char)option[1]))
            luaL_addstring(&fixed, "s8");
        else
            luaL_addchar(&fixed, *option);
    }
    luaL_pushresult(&fixed);
    lua_replace(L, 1);
    return call_wrapped(L);
}

void string_library_open(lua_State *L) {
    lua_pushnil(L);
    lua_setfield(L, -2, "dump");
    lua_pushcfunction(L, l_rep);
    lua_setfield(L, -2, "rep");
    wrap_function(L, "format", l_format);
    wrap_function(L, "pack", l_with_fixed_sizes);
    wrap_function(L, "packsize", l_with_fixed_sizes);
    wrap_function(L, "unpack", l_with_fixed_sizes);
}
