#include "world/component.h"

void roster_add(Roster *roster, Component *component) {
    bool in_order = roster->ordered == roster->count &&
                    (!roster->count || array_last(roster).actor.bits < component->actor.bits);
    array_push(roster, (RosterEntry){component->actor, component});
    if (in_order) roster->ordered++;
}

void roster_note_stale(Roster *roster) {
    roster->stale++;
}

/* Sorts only the late arrivals, then merges from the back. */
static void restore_order(Roster *roster) {
    size_t late_count = roster->count - roster->ordered;
    RosterEntry *late = memory_copy(roster->items + roster->ordered, late_count * sizeof *late);
    qsort(late, late_count, sizeof *late, compare_actor_ids);
    size_t early_count = roster->ordered;
    for (size_t to = roster->count; late_count > 0;) {
        bool early_is_last = early_count > 0 && roster->items[early_count - 1].actor.bits >
                                                    late[late_count - 1].actor.bits;
        roster->items[--to] = early_is_last ? roster->items[--early_count] : late[--late_count];
    }
    free(late);
}

static bool belongs(const RosterEntry *entry, uint16_t flags) {
    const Component *component = entry->component;
    return component->actor.bits == entry->actor.bits &&
           (component->flags & (flags | COMPONENT_RETIRED)) == flags;
}

void roster_settle(Roster *roster, uint16_t flags) {
    if (roster->ordered == roster->count && !roster->stale) return;
    if (roster->ordered < roster->count) restore_order(roster);
    size_t kept = 0;
    uint64_t previous = 0;
    array_each (entry, roster) {
        if (entry->actor.bits == previous || !belongs(entry, flags)) continue;
        previous = entry->actor.bits;
        roster->items[kept++] = *entry;
    }
    roster->count = roster->ordered = kept;
    roster->stale = 0;
}

void roster_free(Roster *roster) {
    free(roster->items);
    *roster = (Roster){0};
}
