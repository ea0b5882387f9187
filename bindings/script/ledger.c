#include "bindings/script/ledger.h"

#include "bindings/host.h"

#include <string.h>

/* ---- Noting ---- */

static bool is_object(lua_State *L, int index) {
    int type = lua_type(L, index);
    return type == LUA_TTABLE || (type == LUA_TFUNCTION && !lua_iscfunction(L, index));
}

/* False if they would pass the index `most`. */
static bool push_contents(lua_State *L, int object, int most) {
    enum { MOST_UPVALUES = 255, FIELDS_AT_ONCE = 16 };
    if (!lua_istable(L, object)) {
        if (!lua_checkstack(L, MOST_UPVALUES + LUA_MINSTACK)) return false;
        int upvalue = 1;
        while (lua_getupvalue(L, object, upvalue))
            upvalue++;
        return true;
    }
    lua_pushnil(L);
    while (lua_gettop(L) <= most && lua_checkstack(L, 2 * FIELDS_AT_ONCE + LUA_MINSTACK)) {
        for (int i = 0; i < FIELDS_AT_ONCE; i++) {
            if (!lua_next(L, object)) return true;
            lua_pushvalue(L, -2);
        }
    }
    return false;
}

/* Takes the object on top of the ledger's thread. */
static void add_entry(Ledger *ledger, LedgerEntry entry, int most) {
    lua_State *L = ledger->thread;
    entry.object = lua_gettop(L);
    if (ledger->reach) map_insert(&ledger->noted, map_key(lua_topointer(L, entry.object)));
    if (!push_contents(L, entry.object, most)) {
        lua_settop(L, entry.object - 1);
        return;
    }
    entry.last = lua_gettop(L);
    array_push(&ledger->entries, entry);
}

static bool is_noted(const Ledger *ledger, const void *object) {
    enum { MOST_SEARCHED = 16 }; /* to note a root twice only takes time */
    if (ledger->reach) return map_find(&ledger->noted, map_key(object));
    for (size_t i = 0; i < ledger->entries.count && i < MOST_SEARCHED; i++)
        if (lua_topointer(ledger->thread, ledger->entries.items[i].object) == object) return true;
    return false;
}

/* The stack is its own queue, so the nearest objects are noted first. */
static void follow(Ledger *ledger, int first) {
    lua_State *L = ledger->thread;
    for (int at = first; at <= lua_gettop(L) && lua_gettop(L) < ledger->reach; at++) {
        if (!is_object(L, at) || is_noted(ledger, lua_topointer(L, at))) continue;
        lua_pushvalue(L, at);
        add_entry(ledger, (LedgerEntry){.found_at = at}, ledger->reach);
    }
}

void ledger_note(Ledger *ledger, lua_State *L, const char *name) {
    if (!is_object(L, -1) || is_noted(ledger, lua_topointer(L, -1))) return;
    vm_lift_cap(vm_of(L));
    if (!ledger->thread) {
        ledger->thread = lua_newthread(L);
        ledger->reference = keep(L);
    }
    int first = lua_gettop(ledger->thread) + 1;
    lua_pushvalue(L, -1);
    lua_xmove(L, ledger->thread, 1);
    add_entry(ledger, (LedgerEntry){.name = name}, INT_MAX);
    if (ledger->reach) follow(ledger, first);
    vm_restore_cap(vm_of(L));
}

int ledger_size(const Ledger *ledger) {
    return ledger->thread ? lua_gettop(ledger->thread) : 0;
}

/* ---- Naming a field ---- */

static void append_key(lua_State *L, int key, Buffer *path, size_t start) {
    if (lua_type(L, key) == LUA_TSTRING)
        buffer_printf(path, "%s%s", path->size > start ? "." : "", lua_tostring(L, key));
    else if (lua_isinteger(L, key))
        buffer_printf(path, "[%lld]", lua_tointeger(L, key));
    else
        buffer_append_text(path, "[...]");
}

/* Globals go by their own names. */
static void append_upvalue(lua_State *L, const LedgerEntry *entry, int at, Buffer *path) {
    const char *name = lua_getupvalue(L, entry->object, at - entry->object);
    if (strcmp(name, "_ENV") != 0) buffer_append_text(path, name);
    lua_pop(L, 1);
}

static void append_table(const Ledger *ledger, const LedgerEntry *entry, Buffer *path, int depth) {
    enum { DEEPEST_SHOWN = 8 };
    if (!entry->found_at || depth == DEEPEST_SHOWN) {
        buffer_append_text(path, entry->found_at ? "(...)" : entry->name);
        return;
    }
    const LedgerEntry *holder = entry;
    while (holder->object > entry->found_at)
        holder--;
    if (!lua_istable(ledger->thread, holder->object)) {
        append_upvalue(ledger->thread, holder, entry->found_at, path);
        return;
    }
    size_t start = path->size;
    append_table(ledger, holder, path, depth + 1);
    bool is_key = (entry->found_at - holder->object) % 2;
    append_key(ledger->thread, is_key ? entry->found_at : entry->found_at - 1, path, start);
}

/* ---- Undoing ---- */

static bool same_value(lua_State *L, int a, int b) {
    if (lua_rawequal(L, a, b)) return true;
    return !lua_rawequal(L, a, a) && !lua_rawequal(L, b, b); /* both are NaN */
}

/* Quick, but a table that has grown and shrunk again may have the same fields in another order. */
static bool is_as_noted(lua_State *L, const LedgerEntry *entry) {
    int field = entry->object + 1;
    for (lua_pushnil(L); lua_next(L, entry->object); lua_pop(L, 1), field += 2)
        if (field > entry->last || !lua_rawequal(L, field, -2) || !same_value(L, field + 1, -1))
            return false;
    return field > entry->last;
}

/* Leaves on top a key at which `table` differs from `other`, if it has one. */
static bool push_differing_key(lua_State *L, int table, int other) {
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pushvalue(L, -2);
        lua_rawget(L, other);
        bool same = same_value(L, -1, -2);
        lua_pop(L, 2);
        if (!same) return true;
    }
    return false;
}

/* These two append the path to what changed, unless `path` is NULL. */
static bool undo_fields(const Ledger *ledger, const LedgerEntry *entry, Buffer *path) {
    lua_State *L = ledger->thread;
    if (is_as_noted(L, entry)) return false;
    lua_newtable(L);
    int before = lua_gettop(L);
    for (int field = entry->object + 1; field < entry->last; field += 2) {
        lua_pushvalue(L, field);
        lua_pushvalue(L, field + 1);
        lua_rawset(L, before);
    }
    if (!push_differing_key(L, before, entry->object) &&
        !push_differing_key(L, entry->object, before))
        return false;
    if (path) {
        size_t start = path->size;
        append_table(ledger, entry, path, 0);
        append_key(L, -1, path, start);
    }
    clear_table(L, entry->object);
    copy_fields(L, before, entry->object);
    return true;
}

static bool undo_upvalues(lua_State *L, const LedgerEntry *entry, Buffer *path) {
    bool changed = false;
    for (int at = entry->object + 1; at <= entry->last; at++) {
        lua_getupvalue(L, entry->object, at - entry->object);
        bool same = same_value(L, at, -1);
        lua_pop(L, 1);
        if (same) continue;
        if (path && !changed) append_upvalue(L, entry, at, path);
        changed = true;
        lua_pushvalue(L, at);
        lua_setupvalue(L, entry->object, at - entry->object);
    }
    return changed;
}

/* From the last entry, so that of two notes of one thing, the earlier holds. */
bool ledger_undo(Ledger *ledger, Buffer *path) {
    lua_State *L = ledger->thread;
    if (!L) return false;
    int top = lua_gettop(L);
    bool changed = false;
    vm_lift_cap(vm_of(L));
    for (size_t i = ledger->entries.count; i > 0; i--) {
        const LedgerEntry *entry = &ledger->entries.items[i - 1];
        Buffer *unnamed = changed ? NULL : path;
        changed |= lua_istable(L, entry->object) ? undo_fields(ledger, entry, unnamed)
                                                 : undo_upvalues(L, entry, unnamed);
        lua_settop(L, top);
    }
    vm_restore_cap(vm_of(L));
    return changed;
}

void ledger_clear(Ledger *ledger) {
    if (ledger->thread) lua_settop(ledger->thread, 0);
    ledger->entries.count = 0;
    if (ledger->noted.count) map_free(&ledger->noted);
}

void ledger_free(Ledger *ledger, lua_State *L) {
    forget(L, &ledger->reference);
    array_free(&ledger->entries);
    map_free(&ledger->noted);
    *ledger = (Ledger){0};
}
