/* The clock and calendar of `os`, and nothing else of it. Both are the game's, so the machine's
 * own never reach a script unrecorded. */
#include <limits.h>
#include <stdlib.h>

#include "base/calendar.h"
#include "bindings/vm/internal.h"

static double game_time(lua_State *L) {
    const VmDef *def = &vm_of(L)->def;
    return def->game_time ? def->game_time(def->owner) : 0;
}

static int l_clock(lua_State *L) {
    lua_pushnumber(L, game_time(L));
    return 1;
}

static Calendar calendar_of(lua_State *L) {
    const Calendar *calendar = vm_of(L)->def.calendar;
    return calendar ? *calendar : (Calendar){0};
}

static lua_Integer calendar_time(lua_State *L) {
    return START_OF_2000 + calendar_of(L).start + (lua_Integer)game_time(L);
}

/* A negative `fallback` means that the field is required. */
static int date_field(lua_State *L, const char *name, int fallback) {
    bool is_absent = lua_getfield(L, 1, name) == LUA_TNIL;
    int is_whole;
    lua_Integer value = lua_tointegerx(L, -1, &is_whole);
    lua_pop(L, 1);
    if (is_absent && fallback >= 0) return fallback;
    if (!is_whole || value < INT_MIN / 2 || value > INT_MAX / 2) {
        return luaL_error(L, "field '%s' of the date is missing or not a usable integer", name);
    }
    return (int)value;
}

static int l_time(lua_State *L) {
    if (lua_isnoneornil(L, 1)) {
        lua_pushinteger(L, calendar_time(L));
        return 1;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    int year = date_field(L, "year", -1);
    int month = date_field(L, "month", -1);
    int64_t hours = calendar_days(year, month, date_field(L, "day", -1)) * 24;
    int64_t minutes = (hours + date_field(L, "hour", 12)) * 60;
    int64_t seconds = (minutes + date_field(L, "min", 0)) * 60;
    lua_pushinteger(L, seconds + date_field(L, "sec", 0) - calendar_of(L).zone_offset);
    return 1;
}

/* Pushes the format for Lua's own function, which is only ever asked for UTC. */
static void push_format_in_zone(lua_State *L, const char *format, int offset) {
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    luaL_addchar(&out, '!');
    for (; *format; format++) {
        if (offset && format[0] == '%' && (format[1] == 'z' || format[1] == 'Z')) {
            char zone[16];
            snprintf(zone, sizeof zone, "%c%02d%02d", offset < 0 ? '-' : '+', abs(offset) / 3600,
                     abs(offset) / 60 % 60);
            luaL_addstring(&out, zone);
            format++;
            continue;
        }
        if (format[0] == '%' && format[1]) luaL_addchar(&out, *format++);
        luaL_addchar(&out, *format);
    }
    luaL_pushresult(&out);
}

static int l_date(lua_State *L) {
    const char *format = luaL_optstring(L, 1, "%c");
    lua_Integer time = luaL_opt(L, luaL_checkinteger, 2, calendar_time(L));
    bool is_utc = format[0] == '!';
    int offset = is_utc ? 0 : (int)calendar_of(L).zone_offset;
    lua_settop(L, 1);
    push_format_in_zone(L, format + is_utc, offset);
    lua_replace(L, 1);
    lua_pushinteger(L, luaL_intop(+, time, offset));
    return call_wrapped(L);
}

void os_library_open(lua_State *L) {
    static const char *const kept[] = {"date", "difftime", NULL};
    static const luaL_Reg functions[] = {{"clock", l_clock}, {"time", l_time}, {NULL, NULL}};
    keep_only(L, kept);
    luaL_setfuncs(L, functions, 0);
    wrap_function(L, "date", l_date);
}
