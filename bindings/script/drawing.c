/* Draw hooks. A window must change nothing, so the fields of `self`, and of the other components
 * and the `world.data` that a hook asks for, are noted in a ledger and put back if the hook changed
 * them. The ledger is the stack of a thread that never runs, so that noting makes no garbage. */
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"

static bool same_value(lua_State *L, int a, int b) {
    if (lua_rawequal(L, a, b)) return true;
    return !lua_rawequal(L, a, a) && !lua_rawequal(L, b, b); /* both are NaN */
}

/* Pushes each key and value of the table. False if there is no room. */
static bool push_fields(lua_State *L, int table) {
    for (lua_pushnil(L); lua_next(L, table); lua_pushvalue(L, -2))
        if (!lua_checkstack(L, LUA_MINSTACK)) return false;
    return lua_checkstack(L, LUA_MINSTACK);
}

/* Whether the table differs from what `push_fields` left above it. If so, pushes a key that does.
 */
static bool push_changed_key(lua_State *L, int table) {
    int last = lua_gettop(L);
    int field = table + 1;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), field += 2)
        if (field > last || !lua_rawequal(L, field, -2) || !same_value(L, field + 1, -1)) break;
    if (lua_gettop(L) == last && field > last) return false;

    lua_settop(L, last);
    lua_newtable(L);
    copy_fields(L, table, last + 1);
    for (field = table + 1; field < last; field += 2) {
        lua_pushvalue(L, field);
        lua_pushvalue(L, field);
        lua_rawget(L, last + 1);
        if (!same_value(L, field + 1, -1)) {
            lua_pop(L, 1);
            return true;
        }
        lua_pop(L, 1);
        lua_pushnil(L);
        lua_rawset(L, last + 1);
    }
    lua_pushnil(L);
    if (!lua_next(L, last + 1)) return false;
    lua_pop(L, 1);
    return true;
}

/* Of the table at `table` in the ledger, whose noted fields run to the ledger's top. */
static void undo_changes(Instance *instance, int function, int table) {
    const Host *host = instance->type->host;
    lua_State *ledger = host->drawing.ledger;
    int last = lua_gettop(ledger);
    if (!push_changed_key(ledger, table)) return;
    const ScriptType *owner = self_type(ledger, table);
    const char *name = owner ? owner->type->name : "world.data";
    Buffer why = {0};
    buffer_printf(&why, "a draw hook may only draw, but this one changed %s.%s",
                  table == 1 ? "self" : name,
                  lua_type(ledger, -1) == LUA_TSTRING ? lua_tostring(ledger, -1) : "[...]");
    push_kept(ledger, function);
    instance_mistake(instance, function_source(ledger, -1, NO_SOURCE), why.bytes);
    buffer_free(&why);
    clear_table(ledger, table);
    for (int field = table + 1; field < last; field += 2) {
        lua_pushvalue(ledger, field);
        lua_pushvalue(ledger, field + 1);
        lua_rawset(ledger, table);
    }
}

void drawing_watch(lua_State *L) {
    Watched *watched = &host_of(L)->drawing;
    if (!watched->open || watched->count == MAX_WATCHED || !lua_istable(L, -1)) return;
    lua_State *ledger = watched->ledger;
    for (int i = 0; i < watched->count; i++)
        if (lua_topointer(ledger, watched->tables[i]) == lua_topointer(L, -1)) return;
    int table = lua_gettop(ledger) + 1;
    lua_pushvalue(L, -1);
    lua_xmove(L, ledger, 1);
    vm_lift_cap(vm_of(L));
    if (push_fields(ledger, table))
        watched->tables[watched->count++] = table;
    else
        lua_settop(ledger, table - 1);
    vm_restore_cap(vm_of(L));
}

void instance_draw(Instance *instance, Hook hook) {
    Host *host = instance->type->host;
    int function = instance_behaviour(instance)->hooks[hook];
    if (!function || !(instance->flags & INSTANCE_READY) || faults_stop_drawing(instance)) return;
    lua_State *L = host_state(host);
    Watched *watched = &host->drawing;
    vm_lift_cap(host->vm);
    if (!watched->ledger) {
        watched->ledger = lua_newthread(L);
        keep(L);
    }
    watched->open = true;
    call_begin(instance, function);
    drawing_watch(L);
    vm_set_drawing(host->vm, true);
    call_finish(L, instance, 0, CALL_OWN);
    vm_set_drawing(host->vm, false);
    watched->open = false;
    while (watched->count) {
        int table = watched->tables[--watched->count];
        undo_changes(instance, function, table);
        lua_settop(watched->ledger, table - 1);
    }
    vm_restore_cap(host->vm);
}
