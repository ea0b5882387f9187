#include "bindings/bindings.h"

#include "bindings/api/arguments.h"
#include "bindings/api/l_tween.h"
#include "bindings/api/references.h"
#include "bindings/console/console.h"
#include "bindings/save/script_data.h"
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"
#include "bindings/script/loader.h"
#include "bindings/script/payloads.h"
#include "bindings/script/reload.h"

enum { ROOM_FOR_CONTENT = 512 << 20 };

static Host *host_from(ScriptHost *hooks) {
    return CONTAINER_OF(hooks, Host, hooks);
}

static void load(ScriptHost *hooks) {
    Host *host = host_from(hooks);
    baselines_begin(host);
    push_environment(host_state(host), game_package(host)); /* the console's, even with no script */
    lua_pop(host_state(host), 1);
    loader_load(host);
    types_settle(host);
    baselines_end(host);
    host->types_changed = false;
}

static void reload(ScriptHost *hooks, const FileList *changed) {
    host_from(hooks)->content_hash = 0;
    scripts_reload(host_from(hooks), changed);
}

static void reset(ScriptHost *hooks) {
    Host *host = host_from(hooks);
    lua_State *L = host_state(host);
    for (Root root = 0; root < ROOT_COUNT; root++) {
        push_root(L, root);
        clear_table(L, -1);
        lua_pop(L, 1);
    }
    tween_list_free(&host->tweens);
    references_reset(host);
    script_data_reset(host);
    host->requests.count = 0;
    array_each (type, &host->types_in_order)
        if ((*type)->fault_files.count) faults_forgive(*type);
}

static void step(ScriptHost *hooks) {
    tweens_step(host_from(hooks));
}

static void end_tick(ScriptHost *hooks) {
    vm_collect_slice(host_from(hooks)->vm);
}

static bool evaluate(ScriptHost *hooks, const char *label, const char *source, Buffer *result) {
    return console_evaluate(host_from(hooks), label, source, result);
}

static void complete(ScriptHost *hooks, const char *line, Buffer *words) {
    console_complete(host_from(hooks), line, words);
}

static void describe(ScriptHost *hooks, const Event *event, Buffer *text) {
    describe_payload(host_state(host_from(hooks)), event, text);
}

static bool save(ScriptHost *hooks, SaveMode mode, Buffer *out, Buffer *why) {
    Host *host = host_from(hooks);
    if (!script_data_save(host, mode, out, why)) return false;
    tween_list_save(&host->tweens, out);
    return true;
}

static bool restore(ScriptHost *hooks, Reader *in, Buffer *why) {
    Host *host = host_from(hooks);
    if (!script_data_restore(host, in, why)) return false;
    if (in->format == 1)
        tweens_adopt_format_1(host);
    else
        tween_list_load(&host->tweens, host->bound.world, in);
    return !in->failed;
}

static bool prepare_save(ScriptHost *hooks, double seconds) {
    return script_data_prepare_save(host_from(hooks), seconds);
}

static bool can_wake(ScriptHost *hooks) {
    return script_data_can_wake(host_from(hooks));
}

static void destroy(ScriptHost *hooks) {
    Host *host = host_from(hooks);
    script_data_free(host);
    script_types_free(host);
    loader_free(host);
    states_free(host);
    references_free(host);
    tween_list_free(&host->tweens);
    payloads_free(host);
    vm_destroy(host->vm);
    array_free(&host->requests);
    array_free(&host->free_references);
    array_free(&host->names.strings);
    array_free(&host->particle_keys);
    buffer_free(&host->scratch);
    free(host);
}

static double game_time(void *owner) {
    return world_time(((const Host *)owner)->bound.world);
}

static void print_line(void *owner, const char *text, size_t length) {
    session_print(((const Host *)owner)->bound.session, text, length);
}

static void note_locals(lua_State *L, lua_State *thread, VmFault *fault) {
    Buffer text = {0};
    describe_locals(L, thread, (Source){fault->file, fault->line}, &text);
    snprintf(fault->locals, sizeof fault->locals, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void intern_words(Host *host) {
    Names *names = host->bound.world->names;
    host->words.actor = names_intern(names, "actor");
    host->words.state = names_intern(names, "state");
    host->words.other = names_intern(names, "other");
    host->words.nx = names_intern(names, "nx");
    host->words.ny = names_intern(names, "ny");
    host->words.speed = names_intern(names, "speed");
    host->words.area = names_intern(names, "area");
    host->words.clip = names_intern(names, "clip");
    host->words.slot = names_intern(names, "slot");
    host->words.x = names_intern(names, "x");
    host->words.y = names_intern(names, "y");
}

static int keep_new_table(lua_State *L) {
    lua_newtable(L);
    return keep(L);
}

static void open_api(Host *host) {
    lua_State *L = host_state(host);
    for (Root root = 0; root < ROOT_COUNT; root++)
        host->roots[root] = keep_new_table(L);
    open_component(L);
    open_waits(L);
    open_breakpoint(L);
    open_actor(L);
    open_animation(L);
    open_world(L);
    open_tiles(L);
    open_tween(L);
    open_engine_tables(L);
}

ScriptHost *bindings_create(Session *session) {
    World *world = session->world;
    const Game *game = &session->content->game;
    Host *host = memory_zeroed(1, sizeof *host);
    host->vm = vm_create(&(VmDef){
        .owner = host,
        .memory_limit = game->script_bytes,
        .total_limit = 2 * (uint64_t)game->script_bytes + ROOM_FOR_CONTENT,
        .time_limit = game->script_seconds,
        .game_time = game_time,
        .print = print_line,
        .note_locals = game->developer_tools ? note_locals : NULL,
        .calendar = &world->calendar,
    });
    if (!host->vm) {
        report_error(&session->diagnostics, NO_SOURCE, "the system has no memory or timer for Lua");
        free(host);
        return NULL;
    }
    host->bound = (Bound){session, world};
    host->hooks = (ScriptHost){
        .load = load,
        .reload = reload,
        .reset = reset,
        .step = step,
        .end_tick = end_tick,
        .evaluate = evaluate,
        .complete = complete,
        .describe_payload = describe,
        .save = save,
        .restore = restore,
        .prepare_save = prepare_save,
        .can_wake = can_wake,
        .destroy = destroy,
    };
    world->payloads = (PayloadHooks){host, payload_release};
    world->profile.allocated = vm_allocation_counter(host->vm);
    vm_set_random(host->vm, &world->random, NULL);
    intern_words(host);
    open_api(host);
    script_data_open(host);
    return &host->hooks;
}
