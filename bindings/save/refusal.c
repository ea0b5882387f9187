/* Names the path to a value that cannot be saved. */
#include "bindings/save/writer.h"
#include "bindings/script/props.h"

enum { PATH_STEPS_SHOWN = 12, PATH_KEY_SHOWN = 40 };

static void describe_key(lua_State *L, Raw key, Buffer *text) {
    raw_push(L, key);
    if (raw_is_string(key))
        buffer_printf(text, is_identifier(L, -1) ? ".%.*s" : "[\"%.*s\"]", PATH_KEY_SHOWN,
                      raw_text(key, NULL));
    else if (lua_type(L, -1) == LUA_TNUMBER)
        buffer_printf(text, "[%.14g]", lua_tonumber(L, -1));
    else
        buffer_printf(text, "[a %s]", luaL_typename(L, -1));
    lua_pop(L, 1);
}

static void describe_field(lua_State *L, Raw table, Raw held, Buffer *text) {
    raw_push(L, table);
    size_t count = vm_push_keys(L, -1);
    const char *step = ".<metatable>";
    for (size_t i = 1; step && i <= count; i++) {
        Raw key = table_get(table_at(L, -1), raw_integer((int64_t)i));
        if (raw_same(key, held)) step = ".<key>";
        if (!raw_same(table_get(raw_pointer(table), key), held)) continue;
        describe_key(L, key, text);
        step = NULL;
    }
    if (step) buffer_append_text(text, step);
    lua_pop(L, 2);
}

static void describe_step(const Writer *writer, uint32_t number, Buffer *text) {
    const SavedObject *held = &writer->objects.items[number - 1];
    Raw holder = writer->objects.items[held->holder - 1].value;
    if (holder.tag == RAW_TABLE) describe_field(writer->L, holder, held->value, text);
    if (holder.tag == RAW_THREAD) buffer_append_text(text, ".<local>");
    for (int i = 0; holder.tag == RAW_CLOSURE && i < closure_upvalue_count(holder); i++)
        if (raw_same(closure_upvalue(holder, i), held->value))
            buffer_printf(text, ".<upvalue %s>", proto_upvalue(closure_proto(holder), i).name);
}

static void describe_origin(const Writer *writer, uint32_t number, Buffer *text) {
    lua_State *L = writer->L;
    raw_push(L, writer->objects.items[number - 1].value);
    Handle handle = to_handle(L, -1);
    lua_pop(L, 1);
    if (!handle.type) {
        buffer_append_text(text, number - 1 == ROOT_WORLD_DATA ? "world.data" : "a tween's data");
        return;
    }
    actor_describe(bound_world(L), handle.actor, text);
    buffer_printf(text, ", %s: self", handle.type->name);
}

static const char *describe_kind(Raw value) {
    if (value.tag == RAW_CLOSURE)
        return "a function from load or the console, and a save holds only those of script files";
    if (value.tag == RAW_THREAD)
        return "a coroutine that is running, or that waits in code from load or the console";
    return "an object of the engine's";
}

void writer_refuse(Writer *writer) {
    ARRAY(uint32_t) path = {0};
    uint32_t origin = writer->written;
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
    buffer_printf(writer->why, " is %s",
                  describe_kind(writer->objects.items[writer->written - 1].value));
    writer->is_refused = true;
}
