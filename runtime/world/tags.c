#include "base/heap.h"
#include "world/internal.h"

/* Up to this many, looking at each is quicker than keeping a tree. */
enum { SMALL_GROUP = 32 };

typedef bool (*Membership)(const Actor *actor, Name name);

static bool listed(const Name *names, size_t count, Name name) {
    for (size_t i = 0; i < count; i++)
        if (names[i] == name) return true;
    return false;
}

static bool has_name(const Actor *actor, Name name) {
    return actor_name(actor) == name;
}

bool actor_has_tag(const Actor *actor, Name tag) {
    const ActorExtras *extras = actor->extras;
    if (extras && listed(extras->tags.items, extras->tags.count, tag)) return true;
    if (extras && listed(extras->dropped_tags.items, extras->dropped_tags.count, tag)) return false;
    return listed(actor->blueprint->tags, actor->blueprint->tag_count, tag);
}

static bool belongs(const World *world, ActorId id, Name name, Membership is_member) {
    return actor_alive(world, id) && is_member(world_actor(world, id), name);
}

static void settle(World *world, Group *group, Name name, Membership is_member) {
    if (!group->stale && !group->latecomers.count) return;
    array_each (id, &group->latecomers)
        array_push(&group->ids, *id);
    if (group->latecomers.count) array_sort(&group->ids, compare_actor_ids);
    size_t kept = 0;
    uint64_t previous = 0;
    array_each (id, &group->ids) {
        if (id->bits == previous || !belongs(world, *id, name, is_member)) continue;
        previous = id->bits;
        group->ids.items[kept++] = *id;
    }
    group->ids.count = kept;
    group->stale = group->first = group->latecomers.count = 0;
}

static bool is_older(const void *a, const void *b, const void *context) {
    (void)context;
    return compare_actor_ids(a, b) < 0;
}

static void place_latecomer(ActorIds *heap, size_t hole, ActorId id) {
    heap_fill(heap->items, heap->count, hole, &id, (HeapOrder){sizeof id, is_older});
}

static void watch_place(World *world, Group *group, ActorId id) {
    Position *position = position_find(world, id);
    position->watchers |= 1 << WATCHER_NEAREST;
    point_tree_place(group->places, id, (Point){position->x, position->y});
}

void group_add(World *world, Map *groups, Name name, ActorId id) {
    MapSlot *slot = map_insert(groups, map_key(name));
    if (!slot->pointer) slot->pointer = memory_zeroed(1, sizeof(Group));
    Group *group = slot->pointer;
    /* A group that nobody asks for must not grow with every actor that comes and goes. */
    if (group->stale * 2 > group->ids.count + group->latecomers.count)
        settle(world, group, name, groups == &world->internals->names ? has_name : actor_has_tag);
    if (group->ids.count && array_last(&group->ids).bits >= id.bits) {
        array_push(&group->latecomers, id);
        place_latecomer(&group->latecomers, group->latecomers.count - 1, id);
    } else {
        array_push(&group->ids, id);
    }
    group->live++;
    if (group->places) watch_place(world, group, id);
}

void group_note_gone(Map *groups, Name name, ActorId id) {
    Group *group = map_get(groups, map_key(name));
    if (!group) return;
    group->live--;
    group->stale++;
    if (group->places) point_tree_remove(group->places, id);
}

void groups_free(Map *groups) {
    for (size_t i = 0; i < groups->capacity; i++) {
        Group *group = groups->slots[i].pointer;
        if (!group) continue;
        array_free(&group->ids);
        array_free(&group->latecomers);
        point_tree_destroy(group->places);
        free(group);
    }
    map_free(groups);
}

/* Walks the actor's tags: start with `cursor` zero. NULL after the last. */
static Name next_tag(const Actor *actor, size_t *cursor) {
    const Blueprint *blueprint = actor->blueprint;
    while (*cursor < blueprint->tag_count) {
        Name tag = blueprint->tags[(*cursor)++];
        if (!actor->extras || actor_has_tag(actor, tag)) return tag;
    }
    size_t added = (*cursor)++ - blueprint->tag_count;
    return actor->extras && added < actor->extras->tags.count ? actor->extras->tags.items[added]
                                                              : NULL;
}

void tags_join(World *world, const Actor *actor) {
    size_t cursor = 0;
    for (Name tag; (tag = next_tag(actor, &cursor));)
        group_add(world, &world->internals->tags, tag, actor->id);
}

void tags_leave(World *world, const Actor *actor) {
    size_t cursor = 0;
    for (Name tag; (tag = next_tag(actor, &cursor));)
        group_note_gone(&world->internals->tags, tag, actor->id);
}

void tags_apply_ui(World *world, const Actor *actor) {
    bool ui = actor_has_tag(actor, world->internals->ui_tag);
    for (Component *component = &actor->position->base; component; component = component->next)
        if (ui != !!(component->flags & COMPONENT_UI)) timers_change_clock(world, component, ui);
}

/* Returns how many are left. */
static size_t unlist(Name *names, size_t count, Name name) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (names[i] != name) names[kept++] = names[i];
    return kept;
}

void actor_set_tag(World *world, ActorId id, Name tag, bool has) {
    Actor *actor = world_actor(world, id);
    if (!actor_alive(world, id) || actor_has_tag(actor, tag) == has) return;
    ActorExtras *extras = actor_extras(actor);
    extras->tags.count = unlist(extras->tags.items, extras->tags.count, tag);
    extras->dropped_tags.count =
        unlist(extras->dropped_tags.items, extras->dropped_tags.count, tag);
    if (has && !actor_has_tag(actor, tag)) array_push(&extras->tags, tag);
    if (!has && actor_has_tag(actor, tag)) array_push(&extras->dropped_tags, tag);
    if (has) {
        group_add(world, &world->internals->tags, tag, id);
    } else {
        group_note_gone(&world->internals->tags, tag, id);
    }
    tags_apply_ui(world, actor);
}

const ActorIds *tags_members(World *world, Name tag) {
    static const ActorIds NOBODY = {0};
    Group *group = map_get(&world->internals->tags, map_key(tag));
    if (!group) return &NOBODY;
    settle(world, group, tag, actor_has_tag);
    return &group->ids;
}

size_t tags_count(const World *world, Name tag) {
    const Group *group = map_get(&world->internals->tags, map_key(tag));
    return group ? group->live : 0;
}

static ActorId oldest(World *world, const Map *groups, Name name, Membership is_member) {
    Group *group = map_get(groups, map_key(name));
    if (!group) return NO_ACTOR;
    const ActorIds *ids = &group->ids;
    while (group->first < ids->count && !belongs(world, ids->items[group->first], name, is_member))
        group->first++;
    ActorId first = group->first < ids->count ? ids->items[group->first] : NO_ACTOR;
    ActorIds *late = &group->latecomers;
    while (late->count && !belongs(world, late->items[0], name, is_member)) {
        ActorId last = array_pop(late);
        if (late->count) place_latecomer(late, 0, last);
    }
    if (!late->count) return first;
    return first.bits && first.bits < late->items[0].bits ? first : late->items[0];
}

ActorId tags_first(World *world, Name tag) {
    return oldest(world, &world->internals->tags, tag, actor_has_tag);
}

ActorId names_first(World *world, Name name) {
    return oldest(world, &world->internals->names, name, has_name);
}

static void follow_moves(World *world) {
    WorldInternals *internals = world->internals;
    world_take_moved(world, WATCHER_NEAREST, &internals->moved_scratch);
    array_each (id, &internals->moved_scratch) {
        if (!actor_alive(world, *id)) continue;
        size_t cursor = 0;
        for (Name tag; (tag = next_tag(world_actor(world, *id), &cursor));) {
            Group *group = map_get(&internals->tags, map_key(tag));
            if (group && group->places) watch_place(world, group, *id);
        }
    }
}

ActorId tags_nearest(World *world, Name tag, Point from, double radius, ActorId except) {
    Group *group = map_get(&world->internals->tags, map_key(tag));
    if (!group) return NO_ACTOR;
    NearestSearch search = {.from = from, .except = except, .distance_squared = radius * radius};
    if (!group->places) settle(world, group, tag, actor_has_tag);
    if (!group->places && group->ids.count > SMALL_GROUP) {
        group->places = point_tree_create();
        array_each (id, &group->ids)
            watch_place(world, group, *id);
    }
    if (group->places) {
        follow_moves(world);
        point_tree_search(group->places, &search);
        return search.found;
    }
    array_each (id, &group->ids) {
        const Position *position = position_find(world, *id);
        nearest_consider(&search, *id, (Point){position->x, position->y});
    }
    return search.found;
}
