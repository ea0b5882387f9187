/* The clock and calendar of `os`, and nothing else of it. Both are the game's, so the machine's
 * own never reach a script unrecorded. */
#include <limits.h>
#include <string.h>

#include "base/calendar.h"
#include "base/date.h"
#include "base/memory.h"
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

static void push_date_table(lua_State *L, const Date *date) {
    const struct {
        const char *name;
        int value;
    } fields[] = {
        {"year", date->year},         {"month", date->month},      {"day", date->day},
        {"hour", date->hour},         {"min", date->minute},       {"sec", date->second},
        {"yday", date->year_day + 1}, {"wday", date->weekday + 1},
    };
    lua_createtable(L, 0, COUNT_OF(fields) + 1);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        lua_pushinteger(L, fields[i].value);
        lua_setfield(L, -2, fields[i].name);
    }
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "isdst");
}

static void push_date_text(lua_State *L, const char *format, const char *end, const Date *date) {
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    for (; format < end; format++) {
        if (*format != '%') {
            luaL_addchar(&out, *format);
            continue;
        }
        const char *start = format++;
        if (*format == 'E' || *format == 'O') format++; /* they matter only in other locales */
        char text[DATE_TEXT_SIZE];
        if (!date_write(text, *format, date))
            luaL_argerror(L, 1, lua_pushfstring(L, "invalid conversion specifier '%s'", start));
        luaL_addstring(&out, text);
        guard_watch_time(L);
    }
    luaL_pushresult(&out);
}

static int l_date(lua_State *L) {
    size_t length;
    const char *format = luaL_optlstring(L, 1, "%c", &length);
    lua_Integer time = luaL_opt(L, luaL_checkinteger, 2, calendar_time(L));
    luaL_argcheck(L, time > -DATE_LARGEST_TIME && time < DATE_LARGEST_TIME, 2,
                  "time out-of-bounds");
    bool is_utc = format[0] == '!';
    Date date = date_at(time, is_utc ? 0 : (int)calendar_of(L).zone_offset);
    if (strcmp(format + is_utc, "*t") == 0)
        push_date_table(L, &date);
    else
        push_date_text(L, format + is_utc, format + length, &date);
    return 1;
}

void os_library_open(lua_State *L) {
    static const char *const kept[] = {"difftime", NULL};
    static const luaL_Reg functions[] = {
        {"clock", l_clock}, {"date", l_date}, {"time", l_time}, {NULL, NULL}};
    keep_only(L, kept);
    luaL_setfuncs(L, functions, 0);
}
