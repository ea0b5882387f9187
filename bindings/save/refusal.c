/* Names the path to a value that cannot be saved. */
#include "bindings/save/writer.h"

#include <ctype.h>

enum { PATH_STEPS_SHOWN = 12, PATH_KEY_SHOWN = 40 };

static bool is_identifier(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (!isalnum((unsigned char)text[i]) && text[i] != '_') return false;
    return size > 0 && !isdigit((unsigned char)text[0]);
}

static void describe_key(lua_State *L, int index, Buffer *text) {
    size_t size;
    if (lua_type(L, index) == LUA_TSTRING) {
        const char *key = lua_tolstring(L, index, &size);
        buffer_printf(text, is_identifier(key, size) ? ".%.*s" : "[\"%.*s\"]", PATH_KEY_SHOWN, key);
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        buffer_printf(text, "[%.14g]", lua_tonumber(L, index));
    } else {
        buffer_printf(text, "[a %s]", luaL_typename(L, index));
    }
}

static void describe_step(const Writer *writer, uint32_t number, Buffer *text) {
    lua_State *L = writer->L;
    int top = lua_gettop(L);
    lua_rawgeti(L, OBJECTS, number);
    lua_rawgeti(L, OBJECTS, writer->objects.items[number - 1].holder);
    const char *step = ".<metatable>";
    size_t count = vm_push_keys(L, top + 2);
    for (size_t i = 1; step && i <= count; i++) {
        lua_rawgeti(L, top + 3, (lua_Integer)i);
        lua_pushvalue(L, -1);
        lua_rawget(L, top + 2);
        if (lua_rawequal(L, -2, top + 1)) step = ".<key>";
        if (lua_rawequal(L, -1, top + 1)) {
            describe_key(L, -2, text);
            step = NULL;
        }
        lua_pop(L, 2);
    }
    if (step) buffer_append_text(text, step);
    lua_settop(L, top);
}

static void describe_origin(const Writer *writer, uint32_t number, Buffer *text) {
    if (number <= ROOT_COUNT) {
        buffer_append_text(text, number - 1 == ROOT_WORLD_DATA ? "world.data" : "a tween's data");
        return;
    }
    lua_rawgeti(writer->L, OBJECTS, number);
    Handle handle = to_handle(writer->L, -1);
    lua_pop(writer->L, 1);
    actor_describe(bound_world(writer->L), handle.actor, text);
    buffer_printf(text, ", %s: self", handle.type->name);
}

void writer_refuse(Writer *writer) {
    ARRAY(uint32_t) path = {0};
    uint32_t origin = writer->current;
    for (; writer->objects.items[origin - 1].holder;
         origin = writer->objects.items[origin - 1].holder)
        array_push(&path, origin);
    describe_origin(writer, origin, writer->why);
    for (size_t i = 0; i < path.count; i++) {
        size_t left = path.count - 1 - i;
        if (i < PATH_STEPS_SHOWN || left < PATH_STEPS_SHOWN) {
            describe_step(writer, path.items[left], writer->why);
        } else if (i == PATH_STEPS_SHOWN) {
            buffer_append_text(writer->why, "[...]");
        }
    }
    array_free(&path);
    int type = lua_type(writer->L, CURRENT);
    buffer_printf(writer->why, " is %s",
                  type == LUA_TFUNCTION ? "a function that no module exports"
                  : type == LUA_TTHREAD ? "a coroutine"
                                        : "an object of the engine's");
    writer->refused = true;
}
