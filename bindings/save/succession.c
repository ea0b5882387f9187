/* A reload makes a script's tables, functions and variables anew. Each succeeds the old one that
 * had its path: it gets the game's changes to that, and takes its place wherever scripts hold it. A
 * closure that was made later gets today's code for its function, and so does a waiting coroutine
 * if that code is the same. */
#include "bindings/save/state.h"

typedef struct {
    lua_State *L;
    SaveState *state;
    Baseline *next;
    uint32_t *found; /* by old path: the entry that it leads to now */
    Map successors;  /* by address: 1 + an index in `heirs` */
    RawArray heirs;
    Map seen; /* by address */
    RawArray unvisited, scratch;
    Map changed_threads; /* by address */
} Succession;

static void add_successor(Succession *succession, Raw old, Raw heir) {
    array_push(&succession->heirs, heir);
    map_insert(&succession->successors, old.bits)->number = succession->heirs.count;
    raw_set_serial(succession->L, heir, raw_serial(succession->L, old));
}

static Raw successor_of(const Succession *succession, Raw value) {
    if (!succession->heirs.items) return value;
    const MapSlot *slot =
        raw_is_object(value) ? map_find(&succession->successors, value.bits) : NULL;
    return slot ? succession->heirs.items[slot->number - 1] : value;
}

/* ---- Entries ---- */

static bool is_same_kind(Raw a, Raw b) {
    return a.tag == b.tag || (raw_is_function(a) && raw_is_function(b));
}

static void find_successors(Succession *succession) {
    const Baseline *old = &succession->state->baseline;
    Map taken = {0};
    for (uint32_t number = 1; number <= old->paths.count; number++) {
        const NamePath *path = baseline_path(old, number);
        uint32_t from = succession->found[path->parent];
        if (path->parent && !from) continue;
        uint32_t found = baseline_follow(succession->L, succession->next, from, path->step);
        succession->found[number] = found;
        if (!found || !path->entry) continue;
        Raw before = baseline_entry(old, path->entry)->object;
        Raw now = baseline_entry(succession->next, found)->object;
        if (!baseline_find(old, now) && is_same_kind(before, now) &&
            !map_insert(&taken, found)->number++)
            add_successor(succession, before, now);
    }
    map_free(&taken);
}

/* A script that did not run again may hold an old entry in its baseline. */
static bool replace_in_baseline(Succession *succession) {
    Baseline *next = succession->next;
    bool any_replaced = false;
    array_each (entry, &next->entries) {
        for (size_t i = entry->first; i < entry->first + entry->count; i++) {
            Raw heir = successor_of(succession, next->contents.items[i]);
            if (heir.bits == next->contents.items[i].bits) continue;
            next->contents.items[i] = heir;
            entry->fingerprint = 0;
            any_replaced = true;
        }
    }
    return any_replaced;
}

static bool is_unedited(const Succession *succession, Raw before, Raw now) {
    return raw_same(before, succession->state->unknown) ||
           raw_same(successor_of(succession, before), now);
}

static bool is_sequence_unedited(const Succession *succession, RawList before, RawList now) {
    if (contents_length(before) != contents_length(now)) return false;
    for (size_t i = CONTENTS_FIRST_ITEM; i < contents_first_pair(now); i++)
        if (!is_unedited(succession, before.items[i], now.items[i])) return false;
    return true;
}

/* As with properties, an edit wins over what the game had done to the same field. */
static void carry_to_table(Succession *succession, const Entry *old, const Entry *heir,
                           RawList changes) {
    lua_State *L = succession->L;
    RawList before = baseline_contents(&succession->state->baseline, old);
    RawList now = baseline_contents(succession->next, heir);
    if (is_unedited(succession, before.items[CONTENTS_METATABLE], now.items[CONTENTS_METATABLE]))
        raw_set_metatable(L, heir->object, changes.items[CONTENTS_METATABLE]);
    if (old->flags & ENTRY_NEW_SEQUENCE || is_sequence_unedited(succession, before, now))
        contents_store(L, heir->object, (RawList){changes.items, contents_first_pair(changes)});
    contents_push_table(L, before);
    contents_push_table(L, now);
    for (size_t i = contents_first_pair(changes); i < changes.count; i += 2) {
        Raw key = successor_of(succession, changes.items[i]);
        if (is_unedited(succession, table_get(table_at(L, -2), changes.items[i]),
                        table_get(table_at(L, -1), key)))
            raw_set_field(L, heir->object, key, changes.items[i + 1]);
    }
    lua_pop(L, 2);
}

static void carry_changes(Succession *succession, const GameChange *change) {
    const Baseline *baseline = &succession->state->baseline;
    const Entry *old = baseline_entry(baseline, change->entry);
    uint32_t number = baseline_find(succession->next, successor_of(succession, old->object));
    if (!number || !change->changes.count) return;
    const Entry *heir = baseline_entry(succession->next, number);
    if (heir->object.tag == RAW_TABLE)
        carry_to_table(succession, old, heir, raw_list(&change->changes));
    else if (is_unedited(succession, baseline_contents(baseline, old).items[0],
                         baseline_contents(succession->next, heir).items[0]))
        cell_set(succession->L, heir->object, change->changes.items[0]);
}

/* ---- Closures that were made later ---- */

Raw cell_for_upvalue(lua_State *L, Baseline *baseline, const Code *code, int upvalue, Raw had) {
    uint64_t step = code_file_local(code, upvalue).step;
    uint32_t local = step ? baseline_follow(L, baseline, 0, (Step){step}) : 0;
    if (!local || baseline_entry(baseline, local)->object.tag != RAW_CELL) return had;
    return baseline_entry(baseline, local)->object;
}

static Raw cell_named(Raw closure, const char *name) {
    for (int i = 0; i < closure_upvalue_count(closure); i++)
        if (strcmp(proto_upvalue(closure_proto(closure), i).name, name) == 0)
            return closure_upvalue(closure, i);
    return RAW_NONE;
}

/* The same closure, if its function is gone or now uses a variable that it cannot be given. */
static Raw with_todays_code(Succession *succession, Raw closure) {
    lua_State *L = succession->L;
    const Code *old = code_of(&succession->state->code, closure);
    if (!old || old->chunk->is_current) return closure;
    const Code *code = code_find(&succession->state->code, old->name);
    if (!code) return closure;
    cell_push_new(L);
    closure_push_new(L, code->proto, raw_at(L, -1));
    Raw heir = raw_at(L, -1);
    lua_pop(L, 2);
    for (int i = 0; i < closure_upvalue_count(heir); i++) {
        Raw had = cell_named(closure, proto_upvalue(code->proto, i).name);
        Raw cell = cell_for_upvalue(L, succession->next, code, i, had);
        if (!cell.tag) return closure;
        closure_set_cell(L, heir, i, cell);
    }
    add_successor(succession, closure, heir);
    return heir;
}

/* ---- Sweeping all that scripts hold ---- */

static void reach(Succession *succession, Raw object) {
    if (!map_insert(&succession->seen, object.bits)->number++)
        array_push(&succession->unvisited, object);
}

/* What is to stand where the value does. */
static Raw renew(Succession *succession, Raw value) {
    if (!raw_is_object(value) || value.tag == RAW_USERDATA) return value;
    Raw heir = successor_of(succession, value);
    if (heir.tag == RAW_CLOSURE && heir.bits == value.bits &&
        !map_find(&succession->seen, heir.bits))
        heir = with_todays_code(succession, heir);
    reach(succession, heir);
    return heir;
}

static void sweep_table(Succession *succession, Raw table) {
    lua_State *L = succession->L;
    Raw metatable = table_metatable(raw_pointer(table));
    if (metatable.tag) raw_set_metatable(L, table, renew(succession, metatable));
    TablePlaces places = table_places(raw_pointer(table));
    RawArray *moved = &succession->scratch;
    moved->count = 0;
    for (uint32_t place = 0; place < places.count; place++) {
        if (!place_is_filled(places, place)) continue;
        Raw pair[] = {place_key(places, place), raw_of(place_value(places, place))};
        Raw renewed[] = {renew(succession, pair[0]), renew(succession, pair[1])};
        if (renewed[0].bits == pair[0].bits && renewed[1].bits == pair[1].bits) continue;
        array_push(moved, pair[0]);
        raw_append(moved, (RawList){renewed, 2});
    }
    for (size_t i = 0; i < moved->count; i += 3) {
        if (moved->items[i].bits != moved->items[i + 1].bits)
            raw_set_field(L, table, moved->items[i], RAW_NONE);
        raw_set_field(L, table, moved->items[i + 1], moved->items[i + 2]);
    }
}

static void sweep_closure(Succession *succession, Raw closure) {
    lua_State *L = succession->L;
    const Code *code =
        closure.tag == RAW_CLOSURE ? code_of(&succession->state->code, closure) : NULL;
    if (code) code->chunk->is_used = true;
    for (int i = 0; i < closure_upvalue_count(closure); i++) {
        Raw upvalue = closure_upvalue(closure, i);
        Raw heir = renew(succession, upvalue);
        if (heir.bits == upvalue.bits) continue;
        if (closure.tag == RAW_CLOSURE) {
            closure_set_cell(L, closure, i, heir);
            continue;
        }
        raw_push(L, closure);
        raw_push(L, heir);
        lua_setupvalue(L, -2, i + 1);
        lua_pop(L, 1);
    }
}

static void sweep_frame(Succession *succession, lua_State *thread, CallInfo *info, int slot) {
    const CodeIndex *index = &succession->state->code;
    Raw closure = thread_slot(thread, slot);
    Raw heir = renew(succession, closure);
    const Code *old = code_of(index, closure);
    const Code *code = heir.tag == RAW_CLOSURE ? code_of(index, heir) : NULL;
    if (!old || (heir.bits == closure.bits && old->chunk->is_current)) return;
    if (code && code->chunk->is_current && code->name.hash == old->name.hash) {
        frame_set_closure(thread, info, heir);
        return;
    }
    reach(succession, closure);
    map_insert(&succession->changed_threads, map_key(thread));
}

/* One that is running is left alone: it is a test, which steps the world. */
static void sweep_thread(Succession *succession, lua_State *thread) {
    CallInfo *info = thread_next_frame(thread, NULL);
    if (lua_status(thread) > LUA_YIELD || (lua_status(thread) == LUA_OK && info)) return;
    for (int slot = 1; slot <= thread_slot_count(thread); slot++) {
        CallFrame frame = info ? frame_read(thread, info) : (CallFrame){0};
        if (frame.function != slot) {
            thread_set_slot(thread, slot, renew(succession, thread_slot(thread, slot)));
            continue;
        }
        if (frame.kind == FRAME_LUA) sweep_frame(succession, thread, info, slot);
        info = thread_next_frame(thread, info);
    }
}

static void sweep_reached(Succession *succession) {
    while (succession->unvisited.count) {
        Raw object = array_pop(&succession->unvisited);
        renew(succession, dormant_record_table(succession->L, succession->state, object));
        if (object.tag == RAW_TABLE)
            sweep_table(succession, object);
        else if (object.tag == RAW_CELL)
            cell_set(succession->L, object, renew(succession, cell_get(object)));
        else if (object.tag == RAW_THREAD)
            sweep_thread(succession, raw_pointer(object));
        else if (object.tag != RAW_C_FUNCTION)
            sweep_closure(succession, object);
    }
}

static void sweep_kept(Succession *succession, int reference) {
    Raw value = raw_kept(succession->L, reference);
    Raw heir = renew(succession, value);
    if (heir.bits == value.bits) return;
    raw_push(succession->L, heir);
    lua_rawseti(succession->L, LUA_REGISTRYINDEX, reference);
}

static void sweep_instance(Succession *succession, Instance *instance) {
    sweep_kept(succession, instance->self);
    sweep_kept(succession, instance->callbacks);
    sweep_kept(succession, instance->thread);
    sweep_reached(succession);
    if (instance->thread &&
        map_find(&succession->changed_threads, raw_kept(succession->L, instance->thread).bits))
        run_restart_soon(instance);
}

static void sweep(Succession *succession) {
    const Host *host = host_of(succession->L);
    const SaveState *state = succession->state;
    for (Root root = 0; root < ROOT_COUNT; root++)
        sweep_kept(succession, host->roots[root]);
    sweep_kept(succession, state->dormant_selves);
    array_each (entry, &succession->next->entries)
        if (successor_of(succession, entry->object).bits == entry->object.bits)
            reach(succession, entry->object);
    array_each (change, &state->game_changes.list)
        if (change->changes.count)
            renew(succession, baseline_entry(&state->baseline, change->entry)->object);
    sweep_reached(succession);
    array_each (actor, &host->bound.world->actors) {
        if (!actor->id.bits) continue;
        for (Component *each = actor->position->base.next; each; each = each->next)
            if (script_type_of(component_type(host->bound.world, each)))
                sweep_instance(succession, (Instance *)each);
    }
}

/* ---- Entries without a successor that are still held, or that the game had changed ---- */

static bool is_ghost(const Succession *succession, const NamePath *path) {
    if (!path->entry) return false;
    Raw object = baseline_entry(&succession->state->baseline, path->entry)->object;
    return map_find(&succession->seen, object.bits) && !baseline_find(succession->next, object) &&
           successor_of(succession, object).bits == object.bits;
}

static void add_ghost(Succession *succession, const Entry *old, uint32_t path) {
    RawArray *contents = &succession->scratch;
    contents->count = 0;
    raw_append(contents, baseline_contents(&succession->state->baseline, old));
    array_each (value, contents)
        *value = successor_of(succession, *value);
    Entry ghost = *old;
    ghost.path = path;
    baseline_add_ghost(succession->L, succession->next, ghost, raw_list(contents));
}

static void keep_ghosts(Succession *succession) {
    const Baseline *old = &succession->state->baseline;
    Baseline *next = succession->next;
    enum { WANTED = 1 };
    uint32_t *paths = memory_zeroed(old->paths.count + 1, sizeof *paths);
    for (size_t number = old->paths.count; number > 0; number--) {
        const NamePath *path = &old->paths.items[number - 1];
        if (!succession->found[number] && (paths[number] || is_ghost(succession, path)))
            paths[number] = paths[path->parent] = WANTED;
    }
    paths[0] = 0;
    for (uint32_t number = 1; number <= old->paths.count; number++) {
        const NamePath *path = baseline_path(old, number);
        if (succession->found[number]) {
            paths[number] = baseline_entry(next, succession->found[number])->path;
        } else if (paths[number]) {
            paths[number] = baseline_add_path(succession->L, next, paths[path->parent], path->step);
            if (is_ghost(succession, path))
                add_ghost(succession, baseline_entry(old, path->entry), paths[number]);
        }
    }
    free(paths);
}

void succession_apply(lua_State *L, SaveState *state, Baseline *next) {
    baseline_name(L, &state->baseline, &state->code);
    baseline_name(L, next, &state->code);
    Succession succession = {L, state, next,
                             memory_zeroed(state->baseline.paths.count + 1, sizeof(uint32_t))};
    find_successors(&succession);
    if (replace_in_baseline(&succession)) {
        baseline_forget_names(next);
        baseline_name(L, next, &state->code);
    }
    array_each (change, &state->game_changes.list)
        carry_changes(&succession, change);
    sweep(&succession);
    keep_ghosts(&succession);
    code_drop_unused(L, &state->code);
    free(succession.found);
    map_free(&succession.successors);
    map_free(&succession.seen);
    map_free(&succession.changed_threads);
    array_free(&succession.heirs);
    array_free(&succession.unvisited);
    array_free(&succession.scratch);
}
