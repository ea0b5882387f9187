/* Objects are numbered as they are met, breadth first and with keys in order, so equal data gives
 * equal bytes. Each has a head, which says what to create, and most have a body: their fields. */
#include "bindings/save/format.h"
#include "bindings/save/writer.h"

static uint32_t object_number(Writer *writer, int index) {
    lua_State *L = writer->L;
    MapSlot *slot = map_insert(&writer->number_by_address, map_key(lua_topointer(L, index)));
    if (slot->number) return (uint32_t)slot->number;
    uint32_t number = (uint32_t)writer->objects.count + 1;
    slot->number = number;
    array_push(&writer->objects, (Object){.number = number, .holder = writer->current});
    lua_pushvalue(L, index);
    lua_rawseti(L, OBJECTS, number);
    return number;
}

/* The tag for the string on top. Equal long strings may lie at several addresses. */
static uint64_t find_string_tag(Writer *writer, bool *is_new) {
    lua_State *L = writer->L;
    lua_pushvalue(L, -1);
    *is_new = lua_rawget(L, STRING_TAGS) == LUA_TNIL;
    lua_Integer tag = *is_new ? TAG_FIRST_STRING + writer->string_count++ : lua_tointeger(L, -1);
    lua_copy(L, -2, -1);
    lua_pushinteger(L, tag);
    lua_rawset(L, STRING_TAGS);
    return (uint64_t)tag;
}

static void put_string(Writer *writer) {
    size_t size;
    const char *text = lua_tolstring(writer->L, -1, &size);
    MapSlot *slot = map_insert(&writer->string_tag_by_address, map_key(text));
    bool is_new = false;
    if (!slot->number) slot->number = find_string_tag(writer, &is_new);
    buffer_put_unsigned(&writer->bodies, is_new ? TAG_NEW_STRING : slot->number);
    if (is_new) buffer_put_bytes(&writer->bodies, text, size);
}

/* Writes the value on top, and leaves it there. */
static void put_value(Writer *writer) {
    lua_State *L = writer->L;
    Buffer *out = &writer->bodies;
    switch (lua_type(L, -1)) {
    case LUA_TNIL: buffer_put_unsigned(out, TAG_NIL); break;
    case LUA_TBOOLEAN: buffer_put_unsigned(out, lua_toboolean(L, -1) ? TAG_TRUE : TAG_FALSE); break;
    case LUA_TNUMBER:
        if (lua_isinteger(L, -1)) {
            buffer_put_unsigned(out, TAG_INTEGER);
            buffer_put_signed(out, lua_tointeger(L, -1));
        } else {
            buffer_put_unsigned(out, TAG_FLOAT);
            buffer_put_double(out, lua_tonumber(L, -1));
        }
        break;
    case LUA_TSTRING: put_string(writer); break;
    case LUA_TLIGHTUSERDATA:
        buffer_put_unsigned(out, TAG_ACTOR);
        buffer_put_unsigned(out, to_actor(L, -1).bits);
        break;
    default:
        buffer_put_unsigned(out, TAG_OBJECT);
        buffer_put_unsigned(out, object_number(writer, -1));
    }
}

/* The values at 1, 2, 3 and so on need no keys. Returns how many there are. */
static lua_Integer put_sequence(Writer *writer) {
    lua_Integer length = 0;
    while (lua_rawgeti(writer->L, CURRENT, length + 1) != LUA_TNIL) {
        put_value(writer);
        lua_pop(writer->L, 1);
        length++;
    }
    lua_pop(writer->L, 1);
    return length;
}

/* `owner` is the component if the table is a `self`. */
static void collect_keys(Writer *writer, lua_Integer sequence_length, const Component *owner) {
    lua_State *L = writer->L;
    writer->keys.count = 0;
    for (lua_pushnil(L); lua_next(L, CURRENT); lua_pop(L, 1)) {
        lua_Integer index = sequence_length && lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        if (index >= 1 && index <= sequence_length) continue;
        if (owner && !field_is_saved(L, owner)) continue;
        Key key = key_read(L, -2);
        key.place = (uint32_t)writer->keys.count + 1;
        array_push(&writer->keys, key);
        lua_pushvalue(L, -2);
        lua_rawseti(L, KEYS, key.place);
    }
    size_t count = writer->keys.count;
    array_reserve(&writer->keys, count + count / 2 + 1);
    keys_sort(writer->keys.items, count, writer->keys.items + count);
}

static void put_fields(Writer *writer, const Component *owner) {
    lua_State *L = writer->L;
    lua_Integer length = put_sequence(writer);
    collect_keys(writer, length, owner);
    buffer_put_unsigned(&writer->heads, (uint64_t)length);
    buffer_put_unsigned(&writer->heads, writer->keys.count);
    array_each (key, &writer->keys) {
        lua_rawgeti(L, KEYS, key->place);
        put_value(writer);
        lua_rawget(L, CURRENT);
        put_value(writer);
        lua_pop(L, 1);
    }
}

static void put_table(Writer *writer) {
    put_fields(writer, NULL);
    if (!lua_getmetatable(writer->L, CURRENT)) lua_pushnil(writer->L);
    put_value(writer);
    lua_pop(writer->L, 1);
}

static void put_handle(Writer *writer, Handle handle) {
    static const ObjectKind KINDS[] = {[HANDLE_REFERENCE] = OBJECT_REFERENCE,
                                       [HANDLE_SELF] = OBJECT_SELF,
                                       [HANDLE_GONE_SELF] = OBJECT_GONE_SELF};
    buffer_put_unsigned(&writer->heads, KINDS[handle.kind]);
    buffer_put_unsigned(&writer->heads, handle.actor.bits);
    buffer_put_name(&writer->heads, handle.type ? handle.type->name : NULL);
    if (handle.kind == HANDLE_GONE_SELF) put_fields(writer, NULL);
    if (handle.kind == HANDLE_SELF)
        put_fields(writer, component_find(bound_world(writer->L), handle.actor, handle.type));
}

static bool put_export(Writer *writer) {
    lua_State *L = writer->L;
    lua_pushvalue(L, CURRENT);
    size_t size;
    const char *name =
        lua_rawget(L, EXPORT_NAMES) == LUA_TSTRING ? lua_tolstring(L, -1, &size) : NULL;
    if (name) {
        buffer_put_unsigned(&writer->heads, OBJECT_EXPORT);
        buffer_put_bytes(&writer->heads, name, size);
    }
    lua_pop(L, 1);
    return name != NULL;
}

static void put_object(Writer *writer) {
    if (writer->current <= ROOT_COUNT) {
        buffer_put_unsigned(&writer->heads, OBJECT_ROOT);
        buffer_put_unsigned(&writer->heads, writer->current - 1);
        put_table(writer);
        return;
    }
    Handle handle = to_handle(writer->L, CURRENT);
    if (handle.kind != HANDLE_NONE) {
        put_handle(writer, handle);
    } else if (put_export(writer)) {
        return;
    } else if (lua_istable(writer->L, CURRENT)) {
        buffer_put_unsigned(&writer->heads, OBJECT_TABLE);
        put_table(writer);
    } else if (writer->mode == SAVE_LENIENT) {
        buffer_put_unsigned(&writer->heads, OBJECT_LOST);
    } else {
        writer_refuse(writer);
    }
}

static bool has_saved_field(lua_State *L, const Component *component) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!field_is_saved(L, component)) continue;
        lua_pop(L, 2);
        return true;
    }
    return false;
}

static void number_instances(Writer *writer, const Actor *actor) {
    lua_State *L = writer->L;
    for (Component *component = actor->position->base.next; component;
         component = component->next) {
        if (!push_existing_self(L, component)) continue;
        if (has_saved_field(L, component)) object_number(writer, -1);
        lua_pop(L, 1);
    }
}

static void number_origins(Writer *writer) {
    lua_State *L = writer->L;
    for (Root root = 0; root < ROOT_COUNT; root++) {
        push_root(L, root);
        object_number(writer, -1);
        lua_pop(L, 1);
    }
    ActorIds ids = {0};
    world_all_actors(bound_world(L), &ids);
    array_each (id, &ids)
        number_instances(writer, world_actor(bound_world(L), *id));
    array_free(&ids);
}

/* A save must work in a game that is at its memory cap, or larger than any one call could walk. */
static void write_objects(lua_State *L, void *data) {
    Writer *writer = data;
    writer->L = L;
    vm_lift_cap(vm_of(L));
    vm_pause_clock(vm_of(L));
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    push_exports(L);
    lua_newtable(L);
    lua_newtable(L);
    lua_newtable(L);
    number_origins(writer);
    while (!writer->refused && writer->current < writer->objects.count) {
        lua_rawgeti(L, OBJECTS, ++writer->current);
        writer->objects.items[writer->current - 1].serial = vm_serial(L, CURRENT);
        put_object(writer);
        lua_settop(L, CURRENT - 1);
    }
}

static int compare_serials(const void *a, const void *b) {
    const Object *left = a, *right = b;
    if (left->serial != right->serial) return left->serial < right->serial ? -1 : 1;
    return left->number < right->number ? -1 : 1;
}

/* The order of creation is the order of keys. A hash leaves it out: a window can change when an
 * instance is first looked at, and wherever the order matters it shows in the bodies. */
static void put_creation_order(Writer *writer, Buffer *out) {
    if (writer->mode == SAVE_LENIENT) {
        buffer_put_unsigned(out, 0);
        return;
    }
    array_sort(&writer->objects, compare_serials);
    buffer_put_unsigned(out, writer->objects.count);
    int64_t previous = 0;
    array_each (object, &writer->objects) {
        buffer_put_signed(out, object->number - previous);
        previous = object->number;
    }
}

bool script_data_save(lua_State *L, SaveMode mode, Buffer *out, Buffer *why) {
    Writer writer = {.mode = mode, .why = why};
    const VmFault *fault = vm_protect(L, write_objects, &writer);
    if (fault) buffer_append_text(why, fault->message);
    bool is_whole = !fault && !writer.refused;
    if (is_whole) {
        buffer_put_unsigned(out, writer.objects.count);
        buffer_append(out, writer.heads.bytes, writer.heads.size);
        buffer_append(out, writer.bodies.bytes, writer.bodies.size);
        put_creation_order(&writer, out);
    }
    array_free(&writer.objects);
    array_free(&writer.keys);
    map_free(&writer.number_by_address);
    map_free(&writer.string_tag_by_address);
    buffer_free(&writer.heads);
    buffer_free(&writer.bodies);
    return is_whole;
}
