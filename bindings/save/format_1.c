/* Reads the scripts' data of format 1. That holds no closure or coroutine, and nothing of the
 * scripts' own tables: it calls one by a name such as "Boar.charge" or "scripts/lib/moves.lua[2]".
 * One that today's scripts no longer have is nil wherever it was. */
#include "base/text.h"
#include "bindings/save/format.h"
#include "bindings/save/state.h"

#include <limits.h>

/* The stack, while reading. */
enum { OBJECTS = 1, STRINGS, METATABLES, CURRENT };

/* These numbers are in saves. */
typedef enum {
    OBJECT_TABLE,
    OBJECT_ROOT,
    OBJECT_SELF,
    OBJECT_GONE_SELF,
    OBJECT_REFERENCE,
    OBJECT_EXPORT,
} ObjectKind;

enum { DEEPEST_EXPORT = 6 };

typedef struct {
    ObjectKind kind;
    uint32_t sequence_length, field_count;
} Head;

typedef struct {
    lua_State *L;
    Reader *in;
    ARRAY(Head) heads;
    size_t values_promised;
    lua_Integer string_count;
} DataReader;

static void refuse_if(DataReader *reader, bool is_nonsense) {
    if (is_nonsense) luaL_error(reader->L, "it is damaged");
}

/* Each value takes at least a byte, so the sizes of all tables together are bounded by the file. */
static void read_sizes(DataReader *reader, Head *head) {
    size_t length = reader_count(reader->in);
    size_t count = reader_count(reader->in);
    reader->values_promised += length + 2 * count;
    refuse_if(reader,
              reader->values_promised > reader_left(reader->in) || length + count > INT_MAX);
    head->sequence_length = (uint32_t)length;
    head->field_count = (uint32_t)count;
}

static void push_table(lua_State *L, const Head *head) {
    lua_createtable(L, (int)head->sequence_length, (int)head->field_count);
}

/* Only the engine's own types have references, and only scripts' have a `self`. */
static void push_handle(DataReader *reader, Head *head) {
    lua_State *L = reader->L;
    World *world = bound_world(L);
    ActorId actor = {reader_unsigned(reader->in)};
    Name name = reader_name(reader->in, world->names);
    if (head->kind != OBJECT_REFERENCE) {
        read_sizes(reader, head);
        push_saved_self(L, host_of(L)->saves, actor, name, head->kind == OBJECT_SELF);
        return;
    }
    ComponentType *type = name ? world_type_named(world, name) : NULL;
    if (type && type->schema && !script_type_of(type))
        push_reference(L, actor, type);
    else
        lua_pushnil(L);
}

static void push_text(DataReader *reader) {
    Reader text = reader_bytes(reader->in);
    lua_pushlstring(reader->L, text.next, reader_left(&text));
}

/* What follows the step for this key, if the name starts with that. */
static const char *after_step(lua_State *L, const char *name, Raw key) {
    Buffer *step = scratch_text(L);
    if (raw_is_string(key)) buffer_printf(step, ".%s", raw_text(key, NULL));
    if (key.tag == RAW_INTEGER) buffer_printf(step, "[%lld]", (long long)key.bits);
    return step->size && text_starts_with(name, step->bytes) ? name + step->size : NULL;
}

/* A key may have a dot in it, so each one that fits is tried. */
static Raw follow_name(lua_State *L, Raw from, const char *name, int depth) {
    static const char METATABLE[] = "(metatable)";
    if (!*name) return baseline_find(&host_of(L)->saves->baseline, from) ? from : RAW_NONE;
    if (from.tag != RAW_TABLE || depth == DEEPEST_EXPORT) return RAW_NONE;
    TablePlaces places = table_places(raw_pointer(from));
    if (text_starts_with(name, METATABLE))
        return follow_name(L, table_metatable(places.table), name + strlen(METATABLE), depth + 1);
    Raw found = RAW_NONE;
    for (uint32_t place = 0; place < places.count && !found.tag; place++) {
        const char *rest =
            place_is_filled(places, place) ? after_step(L, name, place_key(places, place)) : NULL;
        if (rest) found = follow_name(L, raw_of(place_value(places, place)), rest, depth + 1);
    }
    return found;
}

static Raw find_export(lua_State *L, const char *name) {
    array_each (origin, &host_of(L)->saves->baseline.origins) {
        bool exports = origin->kind == ORIGIN_MODULE || origin->kind == ORIGIN_CLASS;
        if (!exports || !text_starts_with(name, origin->name)) continue;
        Raw found = follow_name(L, origin->value, name + strlen(origin->name), 0);
        if (found.tag) return found;
    }
    return RAW_NONE;
}

static void push_export(DataReader *reader) {
    lua_State *L = reader->L;
    push_text(reader);
    raw_push(L, find_export(L, lua_tostring(L, -1)));
    if (lua_isnil(L, -1) && !reader->in->failed) {
        report_warning(bound_world(L)->diagnostics, NO_SOURCE,
                       "the scripts no longer have %.200s, so saved data is loaded without it",
                       lua_tostring(L, -2));
    }
    lua_remove(L, -2);
}

static void push_object(DataReader *reader, Head *head) {
    uint64_t kind = reader_unsigned(reader->in);
    refuse_if(reader, reader->in->failed || kind > OBJECT_EXPORT);
    head->kind = (ObjectKind)kind;
    switch (head->kind) {
    case OBJECT_TABLE:
        read_sizes(reader, head);
        push_table(reader->L, head);
        break;
    case OBJECT_ROOT: {
        uint64_t root = reader_unsigned(reader->in);
        refuse_if(reader, root >= ROOT_COUNT);
        read_sizes(reader, head);
        push_root(reader->L, (Root)root);
        break;
    }
    case OBJECT_EXPORT: push_export(reader); break;
    default: push_handle(reader, head);
    }
}

static void push_saved_value(DataReader *reader) {
    lua_State *L = reader->L;
    Reader *in = reader->in;
    uint64_t tag = reader_unsigned(in);
    switch (tag) {
    case TAG_NIL: lua_pushnil(L); break;
    case TAG_FALSE:
    case TAG_TRUE: lua_pushboolean(L, tag == TAG_TRUE); break;
    case TAG_INTEGER: lua_pushinteger(L, reader_signed(in)); break;
    case TAG_FLOAT: lua_pushnumber(L, reader_double(in)); break;
    case TAG_ACTOR: push_actor(L, (ActorId){reader_unsigned(in)}); break;
    case TAG_NEW_STRING:
        push_text(reader);
        lua_pushvalue(L, -1);
        lua_rawseti(L, STRINGS, ++reader->string_count);
        break;
    case TAG_OBJECT: {
        uint64_t number = reader_unsigned(in);
        refuse_if(reader, number < 1 || number > reader->heads.count);
        lua_rawgeti(L, OBJECTS, (lua_Integer)number);
        break;
    }
    default:
        refuse_if(reader, tag - TAG_FIRST_STRING >= (uint64_t)reader->string_count);
        lua_rawgeti(L, STRINGS, (lua_Integer)(tag - TAG_FIRST_STRING) + 1);
    }
}

static void read_body(DataReader *reader, const Head *head, lua_Integer number) {
    lua_State *L = reader->L;
    /* The fields of an object that has gone must still be read past. */
    if (lua_rawgeti(L, OBJECTS, number) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
    }
    for (uint32_t i = 0; i < head->sequence_length; i++) {
        push_saved_value(reader);
        lua_rawseti(L, CURRENT, i + 1);
    }
    for (uint32_t i = 0; i < head->field_count; i++) {
        push_saved_value(reader);
        push_saved_value(reader);
        if (lua_isnil(L, -2)) {
            lua_pop(L, 2);
        } else {
            lua_rawset(L, CURRENT);
        }
    }
    if (head->kind == OBJECT_TABLE || head->kind == OBJECT_ROOT) {
        push_saved_value(reader);
        lua_rawseti(L, METATABLES, number);
    }
    lua_settop(L, CURRENT - 1);
}

/* Last, since only a whole metatable can be checked. */
static void set_metatables(DataReader *reader) {
    lua_State *L = reader->L;
    for (lua_pushnil(L); lua_next(L, METATABLES); lua_settop(L, CURRENT)) {
        if (!lua_istable(L, -1) || vm_metatable_problem(L, -1)) continue;
        lua_rawgeti(L, OBJECTS, lua_tointeger(L, CURRENT));
        lua_insert(L, -2);
        lua_setmetatable(L, -2);
    }
}

static void restore_creation_order(DataReader *reader) {
    uint64_t number = 0;
    for (size_t left = reader_count(reader->in); left > 0; left--) {
        number += (uint64_t)reader_signed(reader->in);
        refuse_if(reader, number < 1 || number > reader->heads.count);
        ObjectKind kind = reader->heads.items[number - 1].kind;
        if (kind != OBJECT_TABLE) continue; /* the rest have their places already */
        lua_rawgeti(reader->L, OBJECTS, (lua_Integer)number);
        vm_renew_serial(reader->L, -1);
        lua_pop(reader->L, 1);
    }
}

static void read_objects(lua_State *L, void *data) {
    DataReader *reader = data;
    reader->L = L;
    vm_pause_clock(vm_of(L));
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    size_t count = reader_count(reader->in);
    refuse_if(reader, count > INT_MAX);
    lua_createtable(L, (int)count, 0);
    lua_newtable(L);
    lua_newtable(L);
    while (reader->heads.count < count) {
        Head head = {0};
        push_object(reader, &head);
        array_push(&reader->heads, head);
        lua_rawseti(L, OBJECTS, (lua_Integer)reader->heads.count);
    }
    for (size_t i = 0; i < count; i++)
        if (reader->heads.items[i].kind <= OBJECT_GONE_SELF)
            read_body(reader, &reader->heads.items[i], (lua_Integer)i + 1);
    set_metatables(reader);
    restore_creation_order(reader);
    refuse_if(reader, reader->in->failed);
}

bool format_1_restore(lua_State *L, Reader *in, Buffer *why) {
    DataReader reader = {.in = in};
    const VmFault *fault = vm_protect(L, read_objects, &reader);
    array_free(&reader.heads);
    if (fault) buffer_append_text(why, fault->message);
    return !fault;
}
