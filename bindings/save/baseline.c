#include "bindings/save/baseline.h"

#include "bindings/host.h"

typedef struct {
    const Baseline *baseline;
    const Entry *entry;
} Holder;

static bool is_always_saved(const void *context, Raw value) {
    const Holder *holder = context;
    if (raw_is_object(value)) return !baseline_find(holder->baseline, value);
    return value.tag == RAW_ID || holder->entry->flags & ENTRY_VARIES;
}

static bool table_changes(Holder holder, bool for_save, RawArray *out) {
    RawList contents = baseline_contents(holder.baseline, holder.entry);
    RawArray edited = {0};
    if (holder.entry->flags & ENTRY_NEW_SEQUENCE) { /* one item, which no table can hold */
        const Raw start[] = {contents.items[CONTENTS_METATABLE], raw_integer(1), RAW_NONE};
        size_t first_pair = contents_first_pair(contents);
        raw_append(&edited, (RawList){start, COUNT_OF(start)});
        raw_append(&edited, (RawList){contents.items + first_pair, contents.count - first_pair});
        contents = raw_list(&edited);
    }
    bool differs = contents_compare(holder.entry->object, contents,
                                    for_save ? is_always_saved : NULL, &holder, out);
    array_free(&edited);
    return differs;
}

bool baseline_changes(const Baseline *baseline, const Entry *entry, bool for_save, RawArray *out) {
    if (!entry_can_change(entry)) return false;
    if (!(entry->flags & ENTRY_ALWAYS_SAVED) && entry_fingerprint(entry) == entry->fingerprint)
        return false;
    Holder holder = {baseline, entry};
    if (entry->object.tag == RAW_TABLE) return table_changes(holder, for_save, out);
    Raw value = cell_get(entry->object);
    array_push(out, value);
    return !raw_same(value, baseline_contents(baseline, entry).items[0]) ||
           (for_save && is_always_saved(&holder, value));
}

void baseline_restore(lua_State *L, Baseline *baseline) {
    array_each (entry, &baseline->entries) {
        if (!entry_can_change(entry) || entry_fingerprint(entry) == entry->fingerprint) continue;
        RawList contents = baseline_contents(baseline, entry);
        if (entry->object.tag == RAW_TABLE) {
            contents_clear(L, entry->object);
            raw_set_metatable(L, entry->object, contents.items[CONTENTS_METATABLE]);
        }
        contents_store(L, entry->object, contents);
        entry->fingerprint = entry_fingerprint(entry);
    }
}

void baseline_add_ghost(lua_State *L, Baseline *baseline, Entry ghost, RawList contents) {
    ghost.flags |= ENTRY_GHOST;
    ghost.first = baseline->contents.count;
    ghost.count = contents.count;
    ghost.fingerprint = 0;
    raw_append(&baseline->contents, contents);
    pins_add(L, &baseline->ghost_pins, ghost.object);
    pins_add_list(L, &baseline->ghost_pins, contents);
    array_push(&baseline->entries, ghost);
    map_insert(&baseline->by_address, ghost.object.bits)->number = baseline->entries.count;
    baseline_path(baseline, ghost.path)->entry = (uint32_t)baseline->entries.count;
}

void baseline_drop_ghosts(lua_State *L, Baseline *baseline) {
    while (baseline->entries.count > baseline->made_count) {
        Entry ghost = array_pop(&baseline->entries);
        map_remove(&baseline->by_address, ghost.object.bits);
        baseline->contents.count = ghost.first;
    }
    baseline->paths.count = baseline->made_path_count;
    pins_free(L, &baseline->ghost_pins);
}

void baseline_free(lua_State *L, Baseline *baseline) {
    baseline_forget_names(baseline);
    array_free(&baseline->entries);
    array_free(&baseline->contents);
    array_free(&baseline->origins);
    map_free(&baseline->by_address);
    pins_free(L, &baseline->pins);
    pins_free(L, &baseline->ghost_pins);
    *baseline = (Baseline){0};
}
