#include "bindings/save/state.h"
#include "bindings/script/loader.h"

#include <string.h>

RawWork raw_work_begin(Host *host) {
    lua_State *L = host_state(host);
    vm_lift_cap(host->vm);
    vm_pause_clock(host->vm);
    lua_checkstack(L, 2 * LUA_MINSTACK);
    return (RawWork){L, lua_gettop(L), collector_hold(L, true)};
}

void raw_work_end(RawWork work) {
    lua_settop(work.L, work.top);
    collector_hold(work.L, work.was_held);
    vm_resume_clock(vm_of(work.L));
    vm_restore_cap(vm_of(work.L));
}

Raw raw_kept(lua_State *L, int reference) {
    if (!reference) return RAW_NONE;
    push_kept(L, reference);
    Raw raw = raw_at(L, -1);
    lua_pop(L, 1);
    return raw;
}

void script_data_open(Host *host) {
    lua_State *L = host_state(host);
    SaveState *state = host->saves = memory_zeroed(1, sizeof *state);
    lua_newtable(L);
    state->unknown = raw_at(L, -1);
    keep(L);
    push_weak_table(L, "v");
    state->unsaved = keep(L);
    builtins_open(L, state);
    dormant_clear(L, state);
}

void script_data_free(Host *host) {
    lua_State *L = host_state(host);
    SaveState *state = host->saves;
    draft_discard(L, state);
    baseline_free(L, &state->baseline);
    code_free(&state->code);
    array_free(&state->spans);
    free(state);
}

void script_data_reset(Host *host) {
    RawWork work = raw_work_begin(host);
    draft_discard(work.L, host->saves);
    dormant_clear(work.L, host->saves);
    baseline_drop_ghosts(work.L, &host->saves->baseline);
    raw_work_end(work);
}

bool script_data_restore(Host *host, Reader *in, Buffer *why) {
    SaveState *state = host->saves;
    RawWork work = raw_work_begin(host);
    baseline_name(work.L, &state->baseline, &state->code);
    baseline_restore(work.L, &state->baseline);
    raw_work_end(work);
    host->loaded_in_place = false;
    bool is_whole =
        in->format == 1 ? format_1_restore(work.L, in, why) : format_2_restore(work.L, in, why);
    vm_forget_key_orders(host->vm);
    return is_whole;
}

/* ---- Baselines ---- */

void baselines_note_load(Host *host) {
    RawWork work = raw_work_begin(host);
    game_changes_free(work.L, &host->saves->game_changes);
    game_changes_note(work.L, &host->saves->baseline, &host->saves->game_changes);
    raw_work_end(work);
}

void baselines_begin(Host *host) {
    SaveState *state = host->saves;
    draft_discard(host_state(host), state);
    state->last_old_serial = state->generation ? vm_last_serial(host->vm) : 0;
    state->spans.count = 0;
    state->running = NULL;
    baselines_note_load(host);
}

void baselines_note_running(Host *host, Script *script) {
    SaveState *state = host->saves;
    uint64_t random_state = host->bound.world->random.state;
    if (state->running && random_state != state->random_state) state->running->is_random = true;
    array_push(&state->spans, (ScriptSpan){vm_last_serial(host->vm), state->running});
    state->random_state = random_state;
    state->running = script;
}

void baselines_end(Host *host) {
    SaveState *state = host->saves;
    RawWork work = raw_work_begin(host);
    Baseline next = baseline_capture(work.L, state);
    if (state->generation++) succession_apply(work.L, state, &next);
    game_changes_free(work.L, &state->game_changes);
    baseline_free(work.L, &state->baseline);
    state->baseline = next;
    vm_forget_key_orders(host->vm);
    raw_work_end(work);
}

static int number_of_file_local(const Code *code, const char *local) {
    for (int i = 0; i < proto_sizes(code->proto).upvalues; i++)
        if (code_file_local(code, i).step && strcmp(proto_upvalue(code->proto, i).name, local) == 0)
            return i + 1;
    return 0;
}

int baselines_push_holder(lua_State *L, const char *file, const char *local) {
    const SaveState *state = host_of(L)->saves;
    array_each (entry, &state->baseline.entries) {
        if (entry->object.tag != RAW_CLOSURE) continue;
        const Code *code = code_of(&state->code, entry->object);
        if (!code || !code->chunk->is_current || strcmp(code->name.file, file) != 0) continue;
        int number = number_of_file_local(code, local);
        if (!number) continue;
        raw_push(L, entry->object);
        return number;
    }
    return 0;
}

Chunk *baselines_add_code(Host *host, Name file) {
    return code_add(host_state(host), &host->saves->code, file);
}

void baselines_use_code(Host *host, Name file, Chunk *chunk) {
    code_set_current(&host->saves->code, file, chunk);
}
