/* Draw hooks. A window must change nothing, so the fields of `self` are noted before the call, and
 * put back if it changed them. */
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
    return true;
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

static void undo_changes(lua_State *L, Instance *instance, int self, int function) {
    int last = lua_gettop(L);
    if (!push_changed_key(L, self)) return;
    Buffer why = {0};
    buffer_printf(&why, "a draw hook may only draw, but this one changed self.%s",
                  lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "[...]");
    push_kept(L, function);
    instance_mistake(instance, function_source(L, -1, NO_SOURCE), why.bytes);
    buffer_free(&why);
    clear_table(L, self);
    for (int field = self + 1; field < last; field += 2) {
        lua_pushvalue(L, field);
        lua_pushvalue(L, field + 1);
        lua_rawset(L, self);
    }
}

void instance_draw(Instance *instance, Hook hook) {
    Host *host = instance->type->host;
    int function = instance_behaviour(instance)->hooks[hook];
    if (!function || !(instance->flags & INSTANCE_READY) || faults_stop_drawing(instance)) return;
    lua_State *L = host_state(host);
    vm_lift_cap(host->vm);
    push_self(L, instance);
    int self = lua_gettop(L);
    bool watched = push_fields(L, self);
    if (!watched) lua_settop(L, self);
    vm_set_drawing(host->vm, true);
    call_hook(instance, hook);
    vm_set_drawing(host->vm, false);
    if (watched) undo_changes(L, instance, self, function);
    lua_settop(L, self - 1);
    vm_restore_cap(host->vm);
}
