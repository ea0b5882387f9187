#include "world/component.h"

void component_list_add(ComponentList *list, Component *component) {
    bool in_order = list->ordered == list->count &&
                    (!list->count || array_last(list).actor.bits < component->actor.bits);
    array_push(list, (ComponentEntry){component->actor, component});
    if (in_order) list->ordered++;
}

void component_list_note_stale(ComponentList *list) {
    list->stale++;
}

/* Sorts only the late arrivals, then merges from the back. */
static void restore_order(ComponentList *list) {
    size_t late_count = list->count - list->ordered;
    ComponentEntry *late = memory_copy(list->items + list->ordered, late_count * sizeof *late);
    sort_items(late, late_count, sizeof *late, compare_actor_ids);
    size_t early_count = list->ordered;
    for (size_t to = list->count; late_count > 0;) {
        bool early_is_last = early_count > 0 && list->items[early_count - 1].actor.bits >
                                                    late[late_count - 1].actor.bits;
        list->items[--to] = early_is_last ? list->items[--early_count] : late[--late_count];
    }
    free(late);
}

void component_list_settle(ComponentList *list, uint16_t flags) {
    if (list->ordered == list->count && !list->stale) return;
    if (list->ordered < list->count) restore_order(list);
    size_t kept = 0;
    uint64_t previous = 0;
    array_each (entry, list) {
        if (entry->actor.bits == previous || !component_entry_belongs(entry, flags)) continue;
        previous = entry->actor.bits;
        list->items[kept++] = *entry;
    }
    list->count = list->ordered = kept;
    list->stale = 0;
}

void component_list_order(ComponentList *list, uint16_t flags) {
    enum { STALE_SHARE = 8 };
    if (list->ordered < list->count || list->stale * STALE_SHARE > list->count)
        component_list_settle(list, flags);
}

void component_list_free(ComponentList *list) {
    free(list->items);
    *list = (ComponentList){0};
}
