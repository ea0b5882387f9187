/* Notes what a script sent with an event. It runs for every event while the tools are on, so it
 * makes no Lua value and formats no number. */
#include "bindings/console/console.h"
#include "editor/payload_note.h"

#include <string.h>

enum { MOST_ITEMS = 16, MAX_DEPTH = 3 };

typedef struct {
    lua_State *L;
    Buffer *note;
    int items_left, depth;
} Noting;

static void add(const Noting *noting, const char *text) {
    note_text(noting->note, text, strlen(text));
}

static void add_string(const Noting *noting, int index) {
    size_t length;
    const char *text = lua_tolstring(noting->L, index, &length);
    note_text(noting->note, text, length);
}

static void add_value(Noting *noting, int index);

/* Names go last, in alphabetical order, since Lua's own order differs from run to run. */
static bool goes_before(lua_State *L, int key, int other) {
    if (lua_type(L, other) != LUA_TSTRING) return false;
    return lua_type(L, key) != LUA_TSTRING ||
           strcmp(lua_tostring(L, key), lua_tostring(L, other)) < 0;
}

/* Pushes the table's first keys, each with its value, and gives their places in order. */
static int push_fields(lua_State *L, int table, int keys[static MOST_ITEMS + 1]) {
    int count = 0;
    if (!lua_checkstack(L, 2 * MOST_ITEMS + LUA_MINSTACK)) return 0;
    lua_pushnil(L);
    while (count <= MOST_ITEMS && lua_next(L, table)) {
        int key = lua_gettop(L) - 1;
        int place = count++;
        for (; place > 0 && goes_before(L, key, keys[place - 1]); place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
        lua_pushvalue(L, key);
    }
    return count;
}

static void add_fields(Noting *noting, int table) {
    lua_State *L = noting->L;
    int top = lua_gettop(L);
    int keys[MOST_ITEMS + 1];
    int field_count = push_fields(L, table, keys);
    for (int count = 1; count <= field_count; count++) {
        int key = keys[count - 1];
        if (count > 1) add(noting, ", ");
        if (noting->items_left-- <= 0) {
            add(noting, "…");
            break;
        }
        if (lua_type(L, key) == LUA_TSTRING) {
            add_string(noting, key);
            add(noting, " = ");
        } else if (!lua_isinteger(L, key) || lua_tointeger(L, key) != count) {
            add_value(noting, key);
            add(noting, " = ");
        }
        add_value(noting, key + 1);
    }
    lua_settop(L, top);
}

static void add_value(Noting *noting, int index) {
    lua_State *L = noting->L;
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: add(noting, lua_toboolean(L, index) ? "true" : "false"); break;
    case LUA_TNUMBER: note_number(noting->note, lua_tonumber(L, index)); break;
    case LUA_TLIGHTUSERDATA: note_actor(noting->note, bound_world(L), to_actor(L, index)); break;
    case LUA_TSTRING:
        add(noting, "\"");
        add_string(noting, index);
        add(noting, "\"");
        break;
    case LUA_TTABLE:
        add(noting, "{");
        if (++noting->depth < MAX_DEPTH)
            add_fields(noting, index);
        else
            add(noting, "…");
        noting->depth--;
        add(noting, "}");
        break;
    default: add(noting, luaL_typename(L, index));
    }
}

void describe_payload(lua_State *L, const Event *event, Buffer *note) {
    if (!event->payload) {
        note_facts(note, bound_world(L), event);
    } else if (lua_checkstack(L, LUA_MINSTACK)) {
        push_kept(L, (int)event->payload);
        add_fields(&(Noting){L, note, MOST_ITEMS}, lua_gettop(L));
        lua_pop(L, 1);
    }
}
