/* Stand-ins for what today's files cannot make. A record is a table of raw values from 1 on, with
 * their count at 0. */
#include "world/persist/dormant.h"
#include "bindings/save/state.h"

void dormant_clear(lua_State *L, SaveState *state) {
    forget(L, &state->dormant);
    forget(L, &state->dormant_selves);
    push_weak_table(L, "k");
    state->dormant = keep(L);
    lua_newtable(L);
    state->dormant_selves = keep(L);
    state->has_dormant = false;
}

void dormant_set_record(lua_State *L, SaveState *state, Raw stand_in, RawList record) {
    lua_createtable(L, (int)record.count, 1);
    Raw table = raw_at(L, -1);
    raw_set_field(L, table, raw_integer(0), raw_integer((int64_t)record.count));
    for (size_t i = 0; i < record.count; i++)
        raw_set_field(L, table, raw_integer((int64_t)i + 1), record.items[i]);
    raw_set_field(L, raw_kept(L, state->dormant), stand_in, table);
    lua_pop(L, 1);
    state->has_dormant = true;
}

Raw dormant_record_table(lua_State *L, const SaveState *state, Raw object) {
    if (!state->has_dormant) return RAW_NONE;
    return table_get(raw_pointer(raw_kept(L, state->dormant)), object);
}

bool dormant_read_record(lua_State *L, const SaveState *state, Raw object, RawArray *out) {
    Raw table = dormant_record_table(L, state, object);
    if (!table.tag) return false;
    int64_t count = (int64_t)table_get(raw_pointer(table), raw_integer(0)).bits;
    for (int64_t i = 1; i <= count; i++)
        array_push(out, table_get(raw_pointer(table), raw_integer(i)));
    return true;
}

/* Upvalue: its file. */
static int raise_dormant(lua_State *L) {
    return luaL_error(L, "this function came from a save, and %s no longer has it",
                      lua_tostring(L, lua_upvalueindex(1)));
}

void dormant_push_function(lua_State *L, Name file) {
    lua_pushstring(L, file ? file : "the game");
    lua_pushcclosure(L, raise_dormant, 1);
}

bool script_data_can_wake(Host *host) {
    const SaveState *state = host->saves;
    RawWork work = raw_work_begin(host);
    TablePlaces places = table_places(raw_pointer(raw_kept(work.L, state->dormant)));
    bool can_wake = false;
    for (uint32_t place = 0; place < places.count && !can_wake; place++) {
        if (!place_is_filled(places, place) || !raw_is_function(place_key(places, place))) continue;
        Raw code = table_get(raw_pointer(raw_of(place_value(places, place))), raw_integer(1));
        size_t size = 0;
        const char *bytes = raw_text(code, &size);
        Reader in = reader_of(bytes, size);
        can_wake = code_find(&state->code, code_read(&in, host->bound.world->names)) != NULL;
    }
    raw_work_end(work);
    return can_wake;
}

/* ---- Components ---- */

bool script_data_is_dormant(lua_State *L, int index) {
    return dormant_record_table(L, host_of(L)->saves, raw_at(L, index)).tag != RAW_NIL;
}

bool dormant_self_remains(lua_State *L, RawList record) {
    World *world = bound_world(L);
    Name component = names_intern(world->names, raw_text(record.items[DORMANT_COMPONENT], NULL));
    return world_is_dormant(world, record.items[DORMANT_ACTOR].bits, component);
}

static void make_dormant(lua_State *L, SaveState *state, ActorId actor, Name component) {
    push_name(L, component);
    Raw record[DORMANT_SELF_SIZE] = {raw_integer((int64_t)actor_serial(actor)), raw_at(L, -1)};
    dormant_set_record(L, state, raw_at(L, -2), (RawList){record, DORMANT_SELF_SIZE});
    push_kept(L, state->dormant_selves);
    lua_pushvalue(L, -3);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 2);
}

bool push_saved_self(lua_State *L, SaveState *state, ActorId actor, Name component, bool was_live) {
    World *world = bound_world(L);
    ComponentType *type = component ? world_type_named(world, component) : NULL;
    if (type && (!type->schema || !script_type_of(type))) type = NULL;
    Component *live = type && was_live ? component_find(world, actor, type) : NULL;
    if (live) {
        push_component(L, live);
        return true;
    }
    lua_newtable(L);
    if (type) make_gone_self(L, -1, type, actor);
    if (!was_live || !component) return false;
    push_actor(L, actor);
    set_raw(L, -2, host_of(L)->words.actor);
    if (world_is_dormant(world, actor_serial(actor), component))
        make_dormant(L, state, actor, component);
    return false;
}
