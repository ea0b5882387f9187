#include "bindings/script/undo.h"

#include "bindings/script/instance.h"

/* In values. One module may have hundreds of users, so only an edited script is followed deeply. */
enum { EDITED_REACH = 200000 };

static void take_note(Host *host, Script *script) {
    lua_State *L = host_state(host);
    const World *world = host->bound.world;
    ledger_clear(&script->before.data);
    push_environment(L, script->package);
    ledger_note(&script->before.data, L, "");
    lua_pop(L, 1);
    forget(L, &script->before.world_data);
    push_root(L, ROOT_WORLD_DATA);
    script->before.world_data = keep(L);
    script->before.random = world->random;
    script->before.next_level = host->bound.session->next_level.path;
    script->before.quit = host->bound.session->quit;
    script->before.event_count = events_waiting(world);
    script->before.gravity = world->gravity;
    script->before.paused = world->paused;
}

void undo_begin(Host *host, Script *script, bool edited) {
    script->before.data.reach = edited ? EDITED_REACH : 0;
    take_note(host, script);
    host->watching = &script->before.data;
}

/* A hook that the script led to may have changed a state, and that stays. */
static void show_states(lua_State *L, const Ledger *ledger) {
    array_each (entry, &ledger->entries) {
        lua_pushvalue(ledger->thread, entry->object);
        lua_xmove(ledger->thread, L, 1);
        Instance *instance = to_instance(L, -1);
        if (instance && instance->state) state_show(instance);
        lua_pop(L, 1);
    }
}

static void go_back(Host *host, Script *script) {
    lua_State *L = host_state(host);
    World *world = host->bound.world;
    if (ledger_undo(&script->before.data, NULL)) show_states(L, &script->before.data);
    push_kept(L, script->before.world_data);
    lua_rawseti(L, LUA_REGISTRYINDEX, host->roots[ROOT_WORLD_DATA]);
    world->random = script->before.random;
    host->bound.session->next_level.path = script->before.next_level;
    host->bound.session->quit = script->before.quit;
    events_take_back(world, script->before.event_count);
    if (world->gravity != script->before.gravity) world_set_gravity(world, script->before.gravity);
    world->paused = script->before.paused;
}

/* What a good module did stays, even if a script that required it goes on to fail. */
static void move_on(Host *host, Script *user) {
    for (; user; user = user->outer)
        if (user->file) take_note(host, user);
}

void undo_end(Host *host, Script *script) {
    if (script->failed)
        go_back(host, script);
    else
        move_on(host, script->outer);
    forget(host_state(host), &script->before.world_data);
    ledger_free(&script->before.data, host_state(host));
    host->watching = script->outer && script->outer->file ? &script->outer->before.data : NULL;
}
