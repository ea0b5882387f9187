/* The `world` table, and `print`. */
#include "base/hash.h"
#include "bindings/api/arguments.h"
#include "bindings/script/instance.h"
#include "bindings/script/loader.h"
#include "world/components/light.h"

#include <string.h>

/* ---- Spawning ---- */

static Blueprint *check_prototype(lua_State *L, int index) {
    Content *content = bound_world(L)->content;
    if (lua_type(L, index) != LUA_TSTRING) luaL_typeerror(L, index, "a prototype's name");
    const char *type = lua_tostring(L, index);
    Blueprint *blueprint = content_prototype(content, type);
    if (blueprint) return blueprint;
    Buffer *why = scratch_text(L);
    content_explain_prototype(content, type, why);
    raise_buffer(L, why);
    __builtin_unreachable();
}

/* With a key and its value on top of the stack. */
static bool read_component(lua_State *L, const Blueprint *blueprint, Overrides *overrides,
                           Buffer *why) {
    const World *world = bound_world(L);
    if (lua_type(L, -2) != LUA_TSTRING) {
        buffer_append_text(why, "overrides go by component, as in { Health = { max = 9 } }");
        return false;
    }
    const char *text = lua_tostring(L, -2);
    if (strcmp(text, "name") == 0) return true;
    Name name = peek_name(L, -2);
    ComponentType *type = name ? find_type(world, name) : world_find_type(world, text);
    if (type && blueprint_component(blueprint, type->name))
        return overrides_read(L, -1, type, overrides, why);
    if (type)
        buffer_printf(why, "%s has no %s to override", blueprint->type, type->name);
    else
        schemas_explain_unknown(world->content->schemas, text, why);
    return false;
}

static bool read_components(lua_State *L, int table, const Blueprint *blueprint,
                            Overrides *overrides, Buffer *why) {
    Buffer cause = {0};
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (!read_component(L, blueprint, overrides, &cause)) keep_least_cause(why, &cause);
    overrides_sort(overrides);
    return !why->size;
}

/* Equal for equal requests. */
static uint64_t spawn_key(const SpawnDef *def) {
    Buffer bytes = {0};
    buffer_put_name(&bytes, def->blueprint->type);
    buffer_put_name(&bytes, def->name);
    buffer_put_double(&bytes, def->x);
    buffer_put_double(&bytes, def->y);
    for (size_t i = 0; i < def->override_count; i++) {
        buffer_put_name(&bytes, def->overrides[i].type->name);
        buffer_put_name(&bytes, def->overrides[i].property->name);
        buffer_put_value(&bytes, def->overrides[i].value);
    }
    uint64_t key = hash_bytes(bytes.bytes, bytes.size, def->has_position);
    buffer_free(&bytes);
    return key | 1;
}

/* A script that spawns as it loads gets the same actors back when it is reloaded. */
static ActorId spawn_once(Host *host, const SpawnDef *def, Buffer *why) {
    Script *script = loader_at_top_level(host);
    if (!script || !script->file) return actor_spawn(host->bound.world, def, why);
    uint64_t key = spawn_key(def);
    ActorId id = script_reclaim_spawn(host, script, key);
    bool is_new = !id.bits;
    if (is_new) id = actor_spawn(host->bound.world, def, why);
    if (id.bits) array_push(&script->next.spawns, (Spawned){key, id, is_new});
    return id;
}

static int l_spawn(lua_State *L) {
    check_not_drawing(L, "world.spawn");
    check_memory(L);
    loader_declare_early(L);
    SpawnDef def = {.blueprint = check_prototype(L, 1)};
    /* Each actor holds a reference. Finding the line is too slow to do for every one. */
    const size_t many = 256;
    if (def.blueprint->references % many == 0) def.blueprint->spawner = caller_source(L);
    def.has_position = !is_left_out(L, 2) || !is_left_out(L, 3);
    if (def.has_position) {
        def.x = check_finite(L, 2);
        def.y = check_finite(L, 3);
    }
    Overrides overrides = {0};
    Buffer why = {0};
    ActorId id = NO_ACTOR;
    bool fine = true;
    if (!is_left_out(L, 4)) {
        luaL_checktype(L, 4, LUA_TTABLE);
        int name_type = get_raw_text(L, 4, "name");
        luaL_argcheck(L, name_type == LUA_TNIL || name_type == LUA_TSTRING, 4, "name must be text");
        def.name = opt_name(L, -1);
        fine = read_components(L, 4, def.blueprint, &overrides, &why);
    }
    def.overrides = overrides.items;
    def.override_count = overrides.count;
    if (fine) id = spawn_once(host_of(L), &def, &why);
    overrides_free(&overrides);
    if (!id.bits) return raise_buffer(L, &why);
    vm_mark_call(vm_of(L), actor_serial(id));
    push_actor(L, id);
    return 1;
}

static int l_has_prototype(lua_State *L) {
    lua_pushboolean(L, content_prototype(bound_world(L)->content, luaL_checkstring(L, 1)) != NULL);
    return 1;
}

/* ---- Queries ---- */

static int l_find(lua_State *L) {
    push_actor(L, world_find(bound_world(L), luaL_checkstring(L, 1)));
    return 1;
}

static int l_count(lua_State *L) {
    World *world = bound_world(L);
    Name tag = opt_name(L, 1);
    lua_pushinteger(L, (lua_Integer)(tag ? tags_count(world, tag) : world->actor_count));
    return 1;
}

static int l_actors(lua_State *L) {
    check_memory(L);
    ActorIds ids = {0};
    world_all_actors(bound_world(L), &ids);
    vm_lift_cap(vm_of(L));
    push_actors(L, ids.items, ids.count);
    vm_restore_cap(vm_of(L));
    array_free(&ids);
    return 1;
}

static int l_tagged(lua_State *L) {
    const ActorIds *ids = tags_members(bound_world(L), check_name(L, 1));
    push_actors(L, ids->items, ids->count);
    return 1;
}

static int l_first(lua_State *L) {
    push_actor(L, tags_first(bound_world(L), check_name(L, 1)));
    return 1;
}

static int l_with(lua_State *L) {
    const ComponentList *list = type_instances(check_type(L, 1));
    lua_createtable(L, (int)list->count, 0);
    for (size_t i = 0; i < list->count; i++) {
        push_actor(L, list->items[i].actor);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int l_nearest(lua_State *L) {
    Name tag = check_name(L, 1);
    Point from = {check_finite(L, 2), check_finite(L, 3)};
    push_actor(L, tags_nearest(bound_world(L), tag, from, opt_radius(L, 4), NO_ACTOR));
    return 1;
}

/* ---- Events, time and levels ---- */

static int l_emit(lua_State *L) {
    check_not_drawing(L, "world.emit");
    send_event(L, 1, NO_ACTOR);
    return 0;
}

static int l_tick(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)bound_world(L)->tick);
    return 1;
}

static int l_time(lua_State *L) {
    lua_pushnumber(L, world_time(bound_world(L)));
    return 1;
}

static int l_quit(lua_State *L) {
    check_not_drawing(L, "world.quit");
    bound_session(L)->quit = true;
    return 0;
}

/* Leaves the ids to carry on top of the stack, and returns how many there are. */
static size_t check_carry(lua_State *L, int options) {
    int type = get_raw_text(L, options, "carry");
    if (type == LUA_TNIL) return 0;
    luaL_argcheck(L, type == LUA_TTABLE, options, "carry must be a list, as in { player }");
    size_t count = lua_rawlen(L, -1);
    for (size_t i = 1; i <= count; i++) {
        bool is_id = lua_rawgeti(L, -1, (lua_Integer)i) == LUA_TLIGHTUSERDATA;
        luaL_argcheck(L, is_id, options, "carry must hold only ActorIds");
        lua_pop(L, 1);
    }
    return count;
}

bool opt_level_text(lua_State *L, int index, Span *xml) {
    size_t length;
    const char *text = luaL_checklstring(L, index, &length);
    size_t blank = text_bom_size(text, length);
    blank += strspn(text + blank, WHITESPACE);
    if (text[blank] != '<') return false;
    if (length > LEVEL_MAX_TEXT)
        luaL_error(L, "a level's text has at most %d MiB", LEVEL_MAX_TEXT >> 20);
    *xml = (Span){text + blank, length - blank};
    return true;
}

/* What diagnostics call it, in front of a line's number in the text. */
static Name label_of_text(lua_State *L) {
    Source caller = caller_source(L);
    Buffer *label = scratch_text(L);
    if (caller.file && !label_is_standard(caller.file))
        buffer_printf(label, "%.900s:%d: ", caller.file, caller.line);
    buffer_append_text(label, "level text");
    return names_intern(bound_world(L)->names, label->bytes);
}

static int l_load_level(lua_State *L) {
    static const char *const OPTIONS[] = {"carry", "at", NULL};
    check_not_drawing(L, "world.load_level");
    Session *session = bound_session(L);
    Span xml = {0};
    Name path = opt_level_text(L, 1, &xml) ? label_of_text(L) : check_name(L, 1);
    Name at = NULL;
    size_t carry_count = 0;
    if (!is_left_out(L, 2)) {
        check_keys(L, 2, "world.load_level", OPTIONS);
        int type = get_raw_text(L, 2, "at");
        luaL_argcheck(L, type == LUA_TNIL || type == LUA_TSTRING, 2, "at must be an actor's name");
        at = opt_name(L, -1);
        carry_count = check_carry(L, 2);
    }
    session->next_level.path = path;
    buffer_free(&session->next_level.text);
    if (xml.length) buffer_append(&session->next_level.text, xml.start, xml.length);
    session->next_level.at = at;
    session->next_level.asked_by = caller_source(L);
    session->next_level.carry.count = 0;
    for (size_t i = 1; i <= carry_count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i);
        array_push(&session->next_level.carry, to_actor(L, -1));
        lua_pop(L, 1);
    }
    return 0;
}

static int l_has_level(lua_State *L) {
    lua_pushboolean(L, content_has_level(bound_world(L)->content, luaL_checkstring(L, 1)));
    return 1;
}

static int l_level(lua_State *L) {
    push_name(L, bound_world(L)->level->path);
    return 1;
}

static int l_bounds(lua_State *L) {
    Box bounds = bound_world(L)->level->bounds;
    if (bounds.right <= bounds.left) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushnumber(L, bounds.left);
    lua_pushnumber(L, bounds.top);
    lua_pushnumber(L, bounds.right);
    lua_pushnumber(L, bounds.bottom);
    return 4;
}

/* ---- Fields ---- */

static const TValue *held_data(lua_State *L) {
    return registry_value(L, host_of(L)->roots[ROOT_WORLD_DATA]);
}

static void set_data(lua_State *L) {
    if (!lua_istable(L, 3) || lua_getmetatable(L, 3))
        luaL_error(L, "world.data must be a plain table");
    lua_pushvalue(L, 3);
    lua_rawseti(L, LUA_REGISTRYINDEX, host_of(L)->roots[ROOT_WORLD_DATA]);
}

static void get_gravity(lua_State *L) {
    lua_pushnumber(L, bound_world(L)->gravity);
}

static void set_gravity(lua_State *L) {
    static const Property GRAVITY = {
        .name = "world.gravity", .min = -COORDINATE_LIMIT, .max = COORDINATE_LIMIT};
    world_set_gravity(bound_world(L), check_property(L, 3, &GRAVITY).number);
}

static void get_ambient(lua_State *L) {
    lua_pushinteger(L, world_ambient(bound_world(L)));
}

static void set_ambient(lua_State *L) {
    static const Property AMBIENT = {.name = "world.ambient", .type = PROPERTY_COLOR};
    bound_world(L)->ambient = (uint32_t)check_property(L, 3, &AMBIENT).integer | 0xff;
}

static void get_paused(lua_State *L) {
    lua_pushboolean(L, bound_world(L)->paused);
}

static void set_paused(lua_State *L) {
    static const Property PAUSED = {.name = "world.paused", .type = PROPERTY_BOOLEAN};
    bound_world(L)->paused = check_property(L, 3, &PAUSED).boolean;
}

static void get_time_scale(lua_State *L) {
    lua_pushnumber(L, bound_world(L)->time_scale);
}

static void set_time_scale(lua_State *L) {
    static const Property SCALE = {.name = "world.time_scale", .max = TIME_SCALE_MAX};
    bound_world(L)->time_scale = check_property(L, 3, &SCALE).number;
}

static const luaL_Reg FUNCTIONS[] = {
    {"spawn", l_spawn},         {"has_prototype", l_has_prototype},
    {"find", l_find},           {"count", l_count},
    {"actors", l_actors},       {"tagged", l_tagged},
    {"first", l_first},         {"with", l_with},
    {"nearest", l_nearest},     {"emit", l_emit},
    {"tick", l_tick},           {"time", l_time},
    {"quit", l_quit},           {"load_level", l_load_level},
    {"has_level", l_has_level}, {"level", l_level},
    {"bounds", l_bounds},       {0},
};

static const ApiField FIELDS[] = {
    {"ambient", get_ambient, set_ambient},          {"data", .held = held_data, .set = set_data},
    {"gravity", get_gravity, set_gravity},          {"paused", get_paused, set_paused},
    {"time_scale", get_time_scale, set_time_scale}, {0},
};

void open_world(lua_State *L) {
    push_api_table(L, "world", FUNCTIONS, FIELDS);
    extend_world_table(L);
    vm_share(L, "world");
}
