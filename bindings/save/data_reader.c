/* Creates every object from its head, then fills in the bodies, so cycles need no care. An object
 * that today's scripts no longer have is nil wherever it was. */
#include "bindings/save/format.h"
#include "bindings/save/script_data.h"
#include "bindings/script/persist.h"

#include <limits.h>

/* The stack, while reading. */
enum { EXPORTS = 1, EXPORT_NAMES, OBJECTS, STRINGS, METATABLES, CURRENT };

typedef struct {
    ObjectKind kind;
    uint32_t sequence_length, field_count;
    ComponentType *gone_type; /* for a `self` whose component is no more */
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
    ComponentType *type = name ? world_type_named(world, name) : NULL;
    bool is_reference = head->kind == OBJECT_REFERENCE;
    if (!is_reference) read_sizes(reader, head);
    if (!type || !type->schema || is_reference == (type->schema->source.file != NULL)) {
        lua_pushnil(L);
    } else if (is_reference) {
        push_reference(L, actor, type);
    } else if (head->kind == OBJECT_SELF && component_find(world, actor, type)) {
        push_component(L, component_find(world, actor, type));
    } else {
        push_table(L, head);
        head->gone_type = type;
        if (head->kind == OBJECT_GONE_SELF) return;
        push_actor(L, actor);
        lua_setfield(L, -2, "actor");
    }
}

static void push_text(DataReader *reader) {
    Reader text = reader_bytes(reader->in);
    lua_pushlstring(reader->L, text.next, reader_left(&text));
}

static void push_export(DataReader *reader) {
    lua_State *L = reader->L;
    push_text(reader);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, EXPORTS) == LUA_TNIL && !reader->in->failed) {
        report_warning(bound_world(L)->diagnostics, NO_SOURCE,
                       "the scripts no longer have %.200s, so saved data is loaded without it",
                       lua_tostring(L, -2));
    }
    lua_remove(L, -2);
}

static void push_object(DataReader *reader, Head *head) {
    uint64_t kind = reader_unsigned(reader->in);
    refuse_if(reader, reader->in->failed || kind > OBJECT_LOST);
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
    case OBJECT_LOST: lua_pushnil(reader->L); break;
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
    if (head->gone_type) make_gone_self(L, CURRENT, head->gone_type);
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
        if (kind == OBJECT_ROOT || kind == OBJECT_EXPORT) continue; /* those were not made anew */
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
    push_exports(L);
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

bool script_data_restore(lua_State *L, Reader *in, Buffer *why) {
    DataReader reader = {.in = in};
    const VmFault *fault = vm_protect(L, read_objects, &reader);
    array_free(&reader.heads);
    if (fault) buffer_append_text(why, fault->message);
    return !fault;
}
