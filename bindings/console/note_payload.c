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

static void add_fields(Noting *noting, int table) {
    lua_State *L = noting->L;
    int key = lua_gettop(L) + 1;
    lua_pushnil(L);
    for (lua_Integer count = 1; lua_next(L, table); count++) {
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
        lua_pop(L, 1);
    }
    lua_settop(L, key - 1);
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
