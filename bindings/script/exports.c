#include "bindings/script/exports.h"

/* Past these, a module's tables are saved as plain data. */
enum { MAX_DEPTH = 6, MAX_EXPORTS_PER_SCRIPT = 20000 };

void push_exports(lua_State *L) {
    push_kept(L, host_of(L)->exports_by_name);
    push_kept(L, host_of(L)->names_by_export);
}

/* ---- Naming ---- */

typedef struct {
    lua_State *L;
    int by_name, names, successors; /* stack indexes; `successors` is zero outside a reload */
    size_t count;
} Naming;

static bool is_root(lua_State *L, int index) {
    bool found = false;
    for (Root root = 0; root < ROOT_COUNT; root++) {
        push_root(L, root);
        found = found || lua_rawequal(L, index, -1);
        lua_pop(L, 1);
    }
    return found;
}

static bool can_export(lua_State *L, int index) {
    if (lua_isfunction(L, index)) return true;
    return lua_istable(L, index) && to_handle(L, index).kind == HANDLE_NONE && !is_root(L, index);
}

static void set_pair(lua_State *L, int table, int key, int value) {
    lua_pushvalue(L, key);
    lua_pushvalue(L, value);
    lua_rawset(L, table);
}

static bool goes_by(const Naming *naming, int object, int name) {
    lua_State *L = naming->L;
    lua_pushvalue(L, object);
    lua_rawget(L, naming->names);
    bool same = lua_rawequal(L, name, -1);
    lua_pop(L, 1);
    return same;
}

static void retire_predecessor(const Naming *naming, int name, int object) {
    lua_State *L = naming->L;
    lua_pushvalue(L, name);
    int old = lua_gettop(L);
    bool replaced = lua_rawget(L, naming->by_name) != LUA_TNIL && !lua_rawequal(L, old, object);
    if (replaced && goes_by(naming, old, name) && !lua_iscfunction(L, old)) {
        if (naming->successors) set_pair(L, naming->successors, old, object);
        lua_pushvalue(L, old);
        lua_pushnil(L);
        lua_rawset(L, naming->names);
    }
    lua_pop(L, 1);
}

static void name_export(Naming *naming, int depth);

static void name_contents(Naming *naming, int name, int table, int depth) {
    lua_State *L = naming->L;
    size_t count = vm_push_keys(L, table);
    int keys = lua_gettop(L);
    for (size_t i = 1; i <= count && naming->count < MAX_EXPORTS_PER_SCRIPT; i++) {
        int type = lua_rawgeti(L, keys, (lua_Integer)i);
        lua_pushvalue(L, -1);
        lua_rawget(L, table);
        if (can_export(L, keys + 2) && (type == LUA_TSTRING || lua_isinteger(L, keys + 1))) {
            lua_pushfstring(L, type == LUA_TSTRING ? "%s.%s" : "%s[%s]", lua_tostring(L, name),
                            lua_tostring(L, keys + 1));
            lua_insert(L, -2);
            name_export(naming, depth + 1);
        }
        lua_settop(L, keys);
    }
    if (lua_getmetatable(L, table)) {
        lua_pushfstring(L, "%s(metatable)", lua_tostring(L, name));
        lua_insert(L, -2);
        name_export(naming, depth + 1);
    }
}

/* Pops a name and an object. An object goes by the first name that it was found under. */
static void name_export(Naming *naming, int depth) {
    lua_State *L = naming->L;
    int object = lua_gettop(L);
    int name = object - 1;
    if (lua_checkstack(L, LUA_MINSTACK) && can_export(L, object)) {
        naming->count++;
        retire_predecessor(naming, name, object);
        set_pair(L, naming->by_name, name, object);
        lua_pushvalue(L, object);
        if (lua_rawget(L, naming->names) == LUA_TNIL) set_pair(L, naming->names, object, name);
        if (lua_istable(L, object) && depth < MAX_DEPTH && goes_by(naming, object, name))
            name_contents(naming, name, object, depth);
    }
    lua_settop(L, name - 1);
}

void exports_note(lua_State *L, const Script *script) {
    const Host *host = host_of(L);
    int top = lua_gettop(L);
    push_exports(L);
    Naming naming = {L, top + 1, top + 2};
    if (host->replaced_exports) {
        push_kept(L, host->replaced_exports);
        naming.successors = top + 3;
    }
    array_each (declaration, &script->current.declarations) {
        if (*declaration != (*declaration)->type->current) continue;
        push_name(L, (*declaration)->schema->name);
        push_kept(L, (*declaration)->class);
        name_export(&naming, 0);
    }
    push_name(L, script->label);
    push_kept(L, script->current.result);
    name_export(&naming, 0);
    lua_settop(L, top);
}

/* ---- Replacing ---- */

typedef struct {
    lua_State *L;
    int names, successors, seen, queue; /* stack indexes */
    lua_Integer queued;
} Sweep;

/* If the value on top has a successor, replaces it with that. */
static bool take_successor(const Sweep *sweep) {
    lua_State *L = sweep->L;
    lua_pushvalue(L, -1);
    bool found = lua_rawget(L, sweep->successors) != LUA_TNIL;
    lua_remove(L, found ? -2 : -1);
    return found;
}

static bool has_key(lua_State *L, int table, int key) {
    lua_pushvalue(L, key);
    bool found = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static void queue_table(Sweep *sweep) {
    lua_State *L = sweep->L;
    int table = lua_gettop(L);
    if (has_key(L, sweep->seen, table) || has_key(L, sweep->names, table)) return;
    set_pair(L, sweep->seen, table, table);
    lua_pushvalue(L, table);
    lua_rawseti(L, sweep->queue, ++sweep->queued);
}

/* Replaces the value on top with its successor, or else queues it if it is a table. */
static bool visit(Sweep *sweep) {
    int type = lua_type(sweep->L, -1);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION) return false;
    if (take_successor(sweep)) return true;
    if (type == LUA_TTABLE) queue_table(sweep);
    return false;
}

/* A traversal may not add keys, so this goes by a list of them. */
static void replace_keys(const Sweep *sweep, int table) {
    lua_State *L = sweep->L;
    size_t count = vm_push_keys(L, table);
    int keys = lua_gettop(L);
    for (size_t i = 1; i <= count; i++, lua_settop(L, keys)) {
        lua_rawgeti(L, keys, (lua_Integer)i);
        lua_pushvalue(L, -1);
        if (!take_successor(sweep)) continue;
        lua_pushvalue(L, keys + 1);
        lua_rawget(L, table);
        lua_rawset(L, table);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
    lua_pop(L, 1);
}

/* Pops a table. */
static void sweep_table(Sweep *sweep) {
    lua_State *L = sweep->L;
    int table = lua_gettop(L);
    bool has_old_keys = false;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (visit(sweep)) set_pair(L, table, table + 1, table + 2);
        lua_copy(L, table + 1, table + 2);
        if (visit(sweep)) has_old_keys = true;
    }
    if (has_old_keys) replace_keys(sweep, table);
    if (lua_getmetatable(L, table) && take_successor(sweep) && lua_istable(L, -1) &&
        !vm_metatable_problem(L, -1))
        lua_setmetatable(L, table);
    lua_settop(L, table - 1);
}

void exports_replace_old(Host *host) {
    lua_State *L = host_state(host);
    int top = lua_gettop(L);
    vm_lift_cap(host->vm);
    push_kept(L, host->names_by_export);
    push_kept(L, host->replaced_exports);
    lua_newtable(L);
    lua_newtable(L);
    Sweep sweep = {L, top + 1, top + 2, top + 3, top + 4};
    push_root(L, ROOT_WORLD_DATA);
    sweep_table(&sweep);
    array_each (actor, &host->bound.world->actors) {
        if (!actor->id.bits) continue;
        for (const Component *each = &actor->position->base; each; each = each->next)
            if (push_existing_self(L, each)) sweep_table(&sweep);
    }
    while (sweep.queued) {
        lua_rawgeti(L, sweep.queue, sweep.queued--);
        sweep_table(&sweep);
    }
    lua_settop(L, top);
    vm_restore_cap(host->vm);
}
