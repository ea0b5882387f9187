/* Takes a baseline: follows all that the scripts have left behind, and copies its contents. */
#include "bindings/api/tables.h"
#include "bindings/save/state.h"
#include "bindings/script/loader.h"

/* ---- What the game had changed ---- */

void game_changes_note(lua_State *L, const Baseline *baseline, GameChanges *changes) {
    for (uint32_t number = 1; number <= baseline->entries.count; number++) {
        const Entry *entry = baseline_entry(baseline, number);
        if (!entry_can_change(entry)) continue;
        GameChange change = {number, entry_fingerprint(entry)};
        if (change.fingerprint == entry->fingerprint) continue;
        if (!baseline_changes(baseline, entry, false, &change.changes)) change.changes.count = 0;
        contents_read(entry->object, &change.contents);
        pins_add_list(L, &changes->pins, raw_list(&change.contents));
        array_push(&changes->list, change);
        map_insert(&changes->by_entry, number)->number = changes->list.count;
    }
}

void game_changes_free(lua_State *L, GameChanges *changes) {
    array_each (change, &changes->list) {
        array_free(&change->contents);
        array_free(&change->changes);
    }
    array_free(&changes->list);
    map_free(&changes->by_entry);
    pins_free(L, &changes->pins);
}

/* ---- Which objects are entries ---- */

enum { RECENT_STRINGS = 1024 };

typedef struct {
    lua_State *L;
    const SaveState *state;
    Baseline next;
    Raw roots[ROOT_COUNT];
    uint64_t pinned[RECENT_STRINGS]; /* the same keys come up again and again */
} Capture;

static const Entry *old_entry(const Capture *capture, Raw value) {
    uint32_t number = baseline_find(&capture->state->baseline, value);
    const Baseline *old = &capture->state->baseline;
    return number && number <= old->made_count ? baseline_entry(old, number) : NULL;
}

static const Script *script_that_made(const SaveState *state, uint64_t serial) {
    size_t low = 0;
    size_t high = state->spans.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (state->spans.items[middle].last_serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low < state->spans.count ? state->spans.items[low].script : NULL;
}

/* Whether no function can be reached from it through the values of tables. */
static bool is_plain_data(Raw table) {
    RawArray unvisited = {0};
    Map seen = {0};
    bool is_plain = true;
    array_push(&unvisited, table);
    while (is_plain && unvisited.count) {
        TablePlaces places = table_places(raw_pointer(array_pop(&unvisited)));
        for (uint32_t place = 0; is_plain && place < places.count; place++) {
            Raw value = raw_of(place_value(places, place));
            is_plain = !raw_is_function(value);
            if (value.tag == RAW_TABLE && !map_insert(&seen, value.bits)->number++)
                array_push(&unvisited, value);
        }
    }
    array_free(&unvisited);
    map_free(&seen);
    return is_plain;
}

static bool belongs_to_game(const Capture *capture, Raw value) {
    lua_State *L = capture->L;
    if (value.tag == RAW_THREAD || value.tag == RAW_USERDATA) return true;
    if (value.tag == RAW_C_CLOSURE) return builtins_maker_of(L, capture->state, value).tag;
    if (value.tag == RAW_CLOSURE) { /* one with old code is about to be replaced */
        const Code *code = code_of(&capture->state->code, value);
        return code && !code->chunk->is_current && code_find(&capture->state->code, code->name);
    }
    if (value.tag != RAW_TABLE) return false;
    for (Root root = 0; root < ROOT_COUNT; root++)
        if (value.bits == capture->roots[root].bits) return true;
    raw_push(L, value);
    bool is_self = self_type(L, -1) != NULL;
    lua_pop(L, 1);
    return is_self;
}

/* `holder` is NULL for an origin. */
static void admit(Capture *capture, Raw value, const Entry *holder) {
    Baseline *next = &capture->next;
    if (!raw_is_object(value) || baseline_find(next, value)) return;
    Entry entry = {value};
    const Entry *old = old_entry(capture, value);
    uint64_t serial = raw_serial(capture->L, value);
    if (old) {
        entry.script = old->script;
        entry.flags = old->flags & ENTRY_VARIES;
    } else if (serial) {
        if (serial <= capture->state->last_old_serial) return;
        entry.script = script_that_made(capture->state, serial);
        if (entry.script && entry.script->is_random) entry.flags = ENTRY_VARIES;
        if (holder && entry.flags && value.tag == RAW_TABLE && is_plain_data(value)) return;
    } else if (holder) {
        entry.script = holder->script;
        entry.flags = holder->flags & ENTRY_VARIES;
    }
    if (belongs_to_game(capture, value)) return;
    array_push(&next->entries, entry);
    map_insert(&next->by_address, value.bits)->number = next->entries.count;
}

/* ---- Their contents ---- */

/* The old baseline, with what scripts have done since the game's changes were noted. */
static void merge_contents(Capture *capture, const Entry *old, const GameChange *change) {
    lua_State *L = capture->L;
    RawList before = baseline_contents(&capture->state->baseline, old);
    RawArray edits = {0};
    contents_compare(old->object, raw_list(&change->contents), NULL, NULL, &edits);
    contents_push_table(L, before);
    contents_store(L, raw_at(L, -1), raw_list(&edits));
    size_t first = capture->next.contents.count;
    contents_read(raw_at(L, -1), &capture->next.contents);
    Raw metatable = edits.items[CONTENTS_METATABLE];
    capture->next.contents.items[first + CONTENTS_METATABLE] =
        metatable.tag == RAW_FALSE ? before.items[CONTENTS_METATABLE] : metatable;
    lua_pop(L, 1);
    array_free(&edits);
}

/* Returns the entry's fingerprint. */
static uint64_t copy_contents(Capture *capture, const Entry *entry) {
    const Baseline *before = &capture->state->baseline;
    const GameChanges *changes = &capture->state->game_changes;
    if (entry->object.tag == RAW_CLOSURE) contents_read(entry->object, &capture->next.contents);
    if (!entry_can_change(entry)) return 0;
    uint64_t fingerprint = entry_fingerprint(entry);
    const Entry *old = old_entry(capture, entry->object);
    const MapSlot *noted =
        old ? map_find(&changes->by_entry, baseline_find(before, entry->object)) : NULL;
    const GameChange *change = noted ? &changes->list.items[noted->number - 1] : NULL;
    if (change && change->fingerprint == fingerprint) {
        raw_append(&capture->next.contents, baseline_contents(before, old));
        return 0;
    }
    if (change && entry->object.tag == RAW_TABLE) {
        merge_contents(capture, old, change);
        return 0;
    }
    contents_read(entry->object, &capture->next.contents);
    return fingerprint;
}

/* An API table's metatable is the engine's, which no script sees or changes. */
static bool is_api_table(lua_State *L, Raw object) {
    if (object.tag != RAW_TABLE || !table_has_metatable(raw_pointer(object))) return false;
    raw_push(L, object);
    bool found = push_api_fields(L, -1);
    lua_pop(L, found ? 2 : 1);
    return found;
}

static void pin(Capture *capture, Raw value) {
    uint64_t *recent = &capture->pinned[value.bits / sizeof(void *) % RECENT_STRINGS];
    if (!raw_is_collectable(value) || *recent == value.bits) return;
    *recent = value.bits;
    pins_add(capture->L, &capture->next.pins, value);
}

static bool is_the_games(const Capture *capture, Raw value) {
    if (raw_is_object(value)) return !baseline_find(&capture->next, value);
    return value.tag == RAW_ID && value.bits <= ACTOR_LAST_SERIAL;
}

/* A key that belongs to this game would be a stranger in a loaded one. */
static void drop_games_keys(Capture *capture, Entry *entry) {
    RawArray *all = &capture->next.contents;
    size_t kept = entry->first + contents_first_pair(baseline_contents(&capture->next, entry));
    for (size_t i = kept; i < all->count; i += 2) {
        if (is_the_games(capture, all->items[i])) continue;
        all->items[kept++] = all->items[i];
        all->items[kept++] = all->items[i + 1];
    }
    if (kept < all->count) entry->fingerprint = 0;
    all->count = kept;
    entry->count = kept - entry->first;
}

static void take_entry(Capture *capture, uint32_t number) {
    Baseline *next = &capture->next;
    Entry entry = *baseline_entry(next, number);
    entry.first = next->contents.count;
    entry.fingerprint = copy_contents(capture, &entry);
    entry.count = next->contents.count - entry.first;
    if (is_api_table(capture->L, entry.object)) {
        entry.flags |= ENTRY_BARE;
        next->contents.items[entry.first + CONTENTS_METATABLE] = RAW_UNCHANGED;
    }
    if (entry.flags & ENTRY_VARIES) entry.flags |= ENTRY_ALWAYS_SAVED;
    pin(capture, entry.object);
    for (size_t i = entry.first; i < next->contents.count; i++) {
        Raw value = next->contents.items[i];
        admit(capture, value, &entry);
        if (is_the_games(capture, value)) entry.flags |= ENTRY_ALWAYS_SAVED;
        if (!baseline_find(next, value)) pin(capture, value);
    }
    if (entry.object.tag == RAW_TABLE && entry.flags & ENTRY_ALWAYS_SAVED)
        drop_games_keys(capture, &entry);
    *baseline_entry(next, number) = entry;
}

/* ---- Origins ---- */

static void add_origin(Capture *capture, OriginKind kind, Name name, int reference,
                       unsigned flags) {
    Raw value = raw_kept(capture->L, reference);
    admit(capture, value, NULL);
    uint32_t number = baseline_find(&capture->next, value);
    if (!number) return;
    baseline_entry(&capture->next, number)->flags |= flags;
    array_push(&capture->next.origins, (Origin){kind, name, value});
}

/* A class goes by its component's name whether or not mods extend it, so the one that is put
 * together from their extensions needs another. */
static void add_classes(Capture *capture, const ScriptType *type) {
    const Declaration *own = type->current->is_composed ? types_winner(type) : type->current;
    if (own) add_origin(capture, ORIGIN_CLASS, own->schema->name, own->class, ENTRY_BARE);
    if (own != type->current)
        add_origin(capture, ORIGIN_CHAIN, type->type->name, type->current->class, ENTRY_BARE);
}

static void add_origins(Capture *capture) {
    const Host *host = host_of(capture->L);
    add_origin(capture, ORIGIN_ENGINE, "", capture->state->builtins, ENTRY_BARE);
    array_each (type, &host->types_in_order)
        if ((*type)->current && (*type)->type->schema) add_classes(capture, *type);
    Map packages = {0};
    for (size_t i = 0; i <= host->scripts_in_order.count; i++) {
        const Script *script = i ? host->scripts_in_order.items[i - 1] : NULL;
        if (script && script->removed) continue;
        const Package *package = script ? script->package : game_package(host);
        const MapSlot *globals = map_find(&host->environments, map_key(package));
        if (globals && !map_insert(&packages, map_key(package))->number++)
            add_origin(capture, ORIGIN_GLOBALS, package->id, (int)globals->number, ENTRY_BARE);
        uint32_t entry =
            globals ? baseline_find(&capture->next, raw_kept(capture->L, (int)globals->number)) : 0;
        if (entry && script && script->is_random)
            baseline_entry(&capture->next, entry)->flags |= ENTRY_VARIES;
        if (script) add_origin(capture, ORIGIN_MODULE, script->label, script->current.result, 0);
    }
    map_free(&packages);
}

Baseline baseline_capture(lua_State *L, const SaveState *state) {
    Capture capture = {L, state};
    for (Root root = 0; root < ROOT_COUNT; root++)
        capture.roots[root] = raw_kept(L, host_of(L)->roots[root]);
    array_reserve(&capture.next.contents, 1);
    add_origins(&capture);
    Baseline *next = &capture.next;
    for (uint32_t number = 1; number <= next->entries.count; number++)
        take_entry(&capture, number);
    next->made_count = next->entries.count;

    /* As keys they come before all that a load makes anew, so that a load keeps the order. */
    array_each (entry, &next->entries) {
        uint64_t serial = raw_serial(L, entry->object);
        if (serial >= VM_FIRST_SERIAL) raw_set_serial(L, entry->object, serial - VM_FIRST_SERIAL);
    }
    return *next;
}
