#include "base/suggestion.h"
#include "bindings/api/arguments.h"
#include "bindings/vm/lua_private.h"
#include "content/color_text.h"

#include <math.h>
#include <string.h>

/* Lua keeps one copy of each string up to this long; longer equal ones may be different objects. */
enum { LUA_SHORT_STRING = 40 };

/* ---- References and raw tables ---- */

int keep(lua_State *L) {
    Host *host = host_of(L);
    if (host->free_references.count) {
        int reference = array_pop(&host->free_references);
        registry_replace(L, reference);
        return reference;
    }
    vm_lift_cap(vm_of(L));
    int reference = luaL_ref(L, LUA_REGISTRYINDEX);
    vm_restore_cap(vm_of(L));
    return reference;
}

/* Each event's payload is kept and forgotten, and luaL_unref's own list is slow. */
void forget(lua_State *L, int *reference) {
    if (!*reference) return;
    registry_vacate(L, *reference);
    array_push(&host_of(L)->free_references, *reference);
    *reference = 0;
}

int get_raw(lua_State *L, int table, Name key) {
    push_name(L, key);
    return lua_rawget(L, table < 0 ? table - 1 : table);
}

void set_raw(lua_State *L, int table, Name key) {
    push_name(L, key);
    lua_insert(L, -2);
    lua_rawset(L, table < 0 ? table - 1 : table);
}

int get_raw_text(lua_State *L, int table, const char *key) {
    table = lua_absindex(L, table);
    lua_pushstring(L, key);
    return lua_rawget(L, table);
}

size_t count_fields(lua_State *L, int index) {
    index = lua_absindex(L, index);
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        count++;
    return count;
}

void clear_table(lua_State *L, int index) {
    index = lua_absindex(L, index);
    for (lua_pushnil(L); lua_next(L, index);) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
        lua_rawset(L, index);
    }
}

void copy_fields(lua_State *L, int from, int to) {
    from = lua_absindex(L, from);
    to = lua_absindex(L, to);
    for (lua_pushnil(L); lua_next(L, from);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, to);
    }
}

void copy_missing_fields(lua_State *L, int from, int to) {
    from = lua_absindex(L, from);
    to = lua_absindex(L, to);
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, from); lua_settop(L, key)) {
        lua_pushvalue(L, key);
        if (lua_rawget(L, to) != LUA_TNIL) continue;
        lua_copy(L, key, -1);
        lua_insert(L, -2);
        lua_rawset(L, to);
    }
}

/* ---- Errors ---- */

Buffer *scratch_text(lua_State *L) {
    Buffer *scratch = &host_of(L)->scratch;
    buffer_truncate(scratch, 0);
    return scratch;
}

int raise_buffer(lua_State *L, Buffer *why) {
    vm_lift_cap(vm_of(L));
    luaL_where(L, 1);
    lua_pushlstring(L, buffer_text(why), why->size);
    lua_concat(L, 2);
    vm_restore_cap(vm_of(L));
    buffer_free(why);
    return lua_error(L);
}

Source caller_source(lua_State *L) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.source[0] != '@') continue;
        return (Source){names_intern(bound_world(L)->names, frame.source + 1), frame.currentline};
    }
    return NO_SOURCE;
}

int raise_drawing(lua_State *L, const char *what) {
    return luaL_error(L, "%s" DRAWING_REFUSAL, what);
}

static int raise_unknown_word(lua_State *L, const char *complaint, const char *word,
                              const char *const *words) {
    Suggestion suggestion = {.wrong = word};
    for (int i = 0; words[i]; i++)
        suggestion_offer(&suggestion, words[i]);
    Buffer *why = scratch_text(L);
    buffer_printf(why, "%s '%s'%s", complaint, word, suggestion_text(&suggestion));
    for (int i = 0; words[i]; i++) {
        if (i) buffer_append_text(why, words[i + 1] ? ", " : " or ");
        buffer_printf(why, "%s%s", i ? "" : "; use ", words[i]);
    }
    return raise_buffer(L, why);
}

/* The place in `words` of the string at `index`; negative for anything else. */
static int find_word(lua_State *L, int index, const char *const *words) {
    if (lua_type(L, index) != LUA_TSTRING) return -1;
    const char *word = lua_tostring(L, index);
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0) return i;
    return -1;
}

/* Of several, the first in the order of `pairs`, which is the same in every run. */
static int raise_unknown_key(lua_State *L, int index, const char *what, const char *const *known) {
    size_t count = vm_push_keys(L, index);
    int keys = lua_gettop(L);
    for (size_t i = 1; i <= count; i++) {
        lua_settop(L, keys);
        lua_rawgeti(L, keys, (lua_Integer)i);
        if (find_word(L, -1, known) < 0) break;
    }
    if (lua_type(L, -1) != LUA_TSTRING)
        return luaL_error(L, "%s takes only named fields, such as '%s'", what, known[0]);
    return raise_unknown_word(L, lua_pushfstring(L, "%s has no option", what),
                              lua_tostring(L, keys + 1), known);
}

void check_keys(lua_State *L, int index, const char *what, const char *const *known) {
    luaL_checktype(L, index, LUA_TTABLE);
    index = lua_absindex(L, index);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        if (find_word(L, -2, known) < 0) raise_unknown_key(L, index, what, known);
}

int check_choice(lua_State *L, int index, const char *what, const char *const *choices) {
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_error(L, "the %s must be a string, not %s", what, luaL_typename(L, index));
    int found = find_word(L, index, choices);
    if (found >= 0) return found;
    const char *word = lua_tostring(L, index);
    return raise_unknown_word(L, lua_pushfstring(L, "unknown %s", what), word, choices);
}

/* ---- Ids and names ---- */

void push_actors(lua_State *L, const ActorId *ids, size_t count) {
    Table *list = list_push_new(L, count);
    for (size_t i = 0; i < count; i++)
        if (ids[i].bits) list_set_id(list, i, actor_serial(ids[i]));
}

static void push_new_name(lua_State *L, NameCache *cache, Name name) {
    while (cache->strings.count <= name_index(name))
        array_push(&cache->strings, 0);
    vm_lift_cap(vm_of(L));
    lua_pushstring(L, name);
    vm_restore_cap(vm_of(L));
    lua_pushvalue(L, -1);
    cache->strings.items[name_index(name)] = keep(L);
}

void push_name(lua_State *L, Name name) {
    NameCache *cache = &host_of(L)->names;
    if (!name)
        lua_pushnil(L);
    else if (name_index(name) < cache->strings.count && cache->strings.items[name_index(name)])
        push_kept(L, cache->strings.items[name_index(name)]);
    else
        push_new_name(L, cache, name);
}

static Name look_up_name(lua_State *L, int index, bool admit) {
    if (lua_type(L, index) != LUA_TSTRING) return NULL;
    NameCache *cache = &host_of(L)->names;
    const void *string = lua_topointer(L, index);
    size_t slot = name_cache_slot(string);
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    Names *names = bound_world(L)->names;
    Name name = admit ? names_admit(names, text, length) : names_find(names, text, length);
    if (name && length <= LUA_SHORT_STRING) {
        push_name(L, name);
        lua_pop(L, 1);
        cache->by_address[slot].string = string;
        cache->by_address[slot].name = name;
    }
    return name;
}

static inline Name to_name(lua_State *L, int index, bool admit) {
    Name name = cached_name(L, value_at(L, index));
    return name ? name : look_up_name(L, index, admit);
}

Name peek_name(lua_State *L, int index) {
    return to_name(L, index, false);
}

int check_action(lua_State *L, int index) {
    const Game *game = &bound_world(L)->content->game;
    const char *name = luaL_checkstring(L, index);
    int action = action_find(game, name);
    if (action >= 0) return action;
    Buffer *why = scratch_text(L);
    action_explain_unknown(game, name, why);
    return raise_buffer(L, why);
}

int check_player(lua_State *L, int index, int most) {
    lua_Integer player = luaL_checkinteger(L, index);
    if (player < 1 || player > most)
        luaL_argerror(L, index, lua_pushfstring(L, "a player is from 1 to %d", most));
    return (int)player - 1;
}

Name check_name(lua_State *L, int index) {
    Name name = to_name(L, index, true);
    if (name) return name;
    if (lua_type(L, index) != LUA_TSTRING) luaL_typeerror(L, index, "string");
    luaL_error(L, "a name has at most %d bytes and no zero byte, and a game at most %d names",
               NAME_MAX_LENGTH, NAME_MAX_COUNT);
    return "";
}

Name opt_name(lua_State *L, int index) {
    return is_left_out(L, index) ? NULL : check_name(L, index);
}

/* ---- Numbers and colours ---- */

static int raise_out_of_range(lua_State *L, int index, double min, double max) {
    double number = luaL_checknumber(L, index);
    Buffer *why = scratch_text(L);
    if (isnan(number))
        buffer_append_text(why, "a number expected, got NaN");
    else
        buffer_printf(why, "%g is out of range: it must be from %g to %g", number, min, max);
    return index > 0 ? luaL_argerror(L, index, why->bytes) : raise_buffer(L, why);
}

double check_range(lua_State *L, int index, double min, double max) {
    double number = 0;
    if (!tvalue_to_number(value_at(L, index), &number)) number = luaL_checknumber(L, index);
    if (!(number >= min && number <= max)) raise_out_of_range(L, index, min, max);
    return number;
}

__attribute__((cold)) double convert_to_finite(lua_State *L, int index) {
    return check_range(L, index, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

uint32_t check_color(lua_State *L, int index) {
    static const Property COLOR = {.name = "the colour", .type = PROPERTY_COLOR};
    uint32_t color = 0;
    const TValue *value = value_at(L, index);
    const char *text = tvalue_to_text(value);
    if (text && color_read(text, &color)) return color;
    lua_Integer integer = 0;
    if (tvalue_to_integer(value, &integer) && (lua_Unsigned)integer <= UINT32_MAX)
        return (uint32_t)integer;
    return (uint32_t)check_property(L, index, &COLOR).integer;
}
