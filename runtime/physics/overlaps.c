#include "physics/internal.h"

/* How far ahead a collider looks, so that it need not look again for a while. */
#define CLEARING_MARGIN 128.0
#define TICKS_AHEAD 60

void overlaps_init(Overlaps *overlaps) {
    overlaps->groups[0].detects = ALL_LAYERS;
    overlaps->group_count = 1;
    overlaps->version = overlaps->epoch = 1;
}

void overlaps_free(Overlaps *overlaps) {
    for (int i = 0; i < overlaps->group_count; i++)
        spatial_free(&overlaps->groups[i].still);
    array_free(&overlaps->loose);
    array_free(&overlaps->changed);
    array_free(&overlaps->crossings);
    map_free(&overlaps->contacts);
}

void overlaps_unindex(Overlaps *overlaps, Trigger *trigger) {
    spatial_remove(&overlaps->groups[trigger->group].still, &trigger->entry);
}

void overlaps_note_trigger(Overlaps *overlaps, Trigger *trigger) {
    Component *base = &trigger->base;
    if (!(base->flags & TRIGGER_IN_PLAY)) return;
    if (!(base->flags & TRIGGER_LOOSE)) {
        overlaps_unindex(overlaps, trigger);
        array_push(&overlaps->loose, (RosterEntry){base->actor, base});
    }
    base->flags |= TRIGGER_LOOSE | TRIGGER_CHANGED;
}

static int group_for(Overlaps *overlaps, LayerSet detects) {
    for (int i = 0; i < overlaps->group_count; i++)
        if (overlaps->groups[i].detects == detects) return i;
    if (overlaps->group_count == MAX_TRIGGER_GROUPS) return 0;
    overlaps->groups[overlaps->group_count].detects = detects;
    return overlaps->group_count++;
}

static void index_trigger(Physics *physics, Trigger *trigger) {
    Overlaps *overlaps = &physics->overlaps;
    trigger->base.flags &= ~TRIGGER_LOOSE;
    Box bounds;
    if (!trigger_bounds(physics, trigger, true, &bounds)) return;
    trigger->group = group_for(overlaps, trigger->settings->detects);
    spatial_place(&overlaps->groups[trigger->group].still, &trigger->entry, bounds);
    if (++overlaps->version == 0) overlaps->version = 1;
}

static void look_for_colliders(Physics *physics, Trigger *trigger) {
    trigger->base.flags &= ~TRIGGER_CHANGED;
    LayerSet layers = trigger->settings->detects & physics->used_layers;
    Box bounds;
    if (layers && trigger_bounds(physics, trigger, true, &bounds)) {
        Point motion = collider_motion(physics, trigger->carrier);
        Box path = box_union(bounds, box_moved(bounds, -motion.x, -motion.y));
        size_t first = physics->nearby.count;
        colliders_near(physics, path, layers, MOVERS_AND_BODIES, &physics->nearby);
        for (size_t i = first; i < physics->nearby.count; i++)
            contacts_test(physics, trigger, physics->nearby.items[i]);
        physics->nearby.count = first;
    }
    if (trigger->contacts) contacts_prune_trigger(physics, trigger);
}

static void update_loose_triggers(Physics *physics) {
    ComponentList *loose = &physics->overlaps.loose;
    size_t kept = 0;
    array_each (entry, loose) {
        Component *base = entry->component;
        if (base->actor.bits != entry->actor.bits || !(base->flags & TRIGGER_IN_PLAY)) continue;
        if (!(base->flags & TRIGGER_LOOSE)) continue;
        if (!(base->flags & TRIGGER_CHANGED)) {
            index_trigger(physics, (Trigger *)base);
            continue;
        }
        loose->items[kept++] = *entry;
    }
    loose->count = kept;
    array_each (entry, loose)
        if ((entry->component->flags & TRIGGER_CHANGED) && physics_runs(physics, entry->component))
            look_for_colliders(physics, (Trigger *)entry->component);
    /* A level's triggers are all loose at first, and few stay so. */
    if (kept == 0 && loose->capacity > 1024) array_free(loose);
}

/* Cuts the clearing back, on the side that loses least, so that it leaves out `entry`. */
static void exclude(Box *clearing, Box path, const SpatialEntry *entry) {
    Box box = {entry->left, entry->top, entry->right, entry->bottom};
    if (!boxes_overlap(*clearing, box)) return;
    double across = greater(box.left - path.right, path.left - box.right);
    double down = greater(box.top - path.bottom, path.top - box.bottom);
    if (across >= down && box.left >= path.right)
        clearing->right = box.left;
    else if (across >= down)
        clearing->left = box.right;
    else if (box.top >= path.bottom)
        clearing->bottom = box.top;
    else
        clearing->top = box.bottom;
}

static void look_for_triggers(Physics *physics, Collider *collider, Box path, double margin) {
    Overlaps *overlaps = &physics->overlaps;
    SpatialEntries *found = &physics->entries;
    /* It is most likely to go on the way that it is going. */
    Point motion = collider_motion(physics, collider);
    Box clearing = box_union(path, box_moved(path, clamp(motion.x * TICKS_AHEAD, -margin, margin),
                                             clamp(motion.y * TICKS_AHEAD, -margin, margin)));
    clearing = box_grown(clearing, margin / 32);
    found->count = 0;
    for (int i = 0; i < overlaps->group_count; i++)
        if (overlaps->groups[i].detects & collider->filter->layer)
            spatial_query(&overlaps->groups[i].still, clearing, found);
    bool clear = true;
    array_each (each, found) {
        const SpatialEntry *entry = *each;
        if (!boxes_overlap(path, (Box){entry->left, entry->top, entry->right, entry->bottom})) {
            exclude(&clearing, path, entry);
            continue;
        }
        clear = false;
        Trigger *trigger = CONTAINER_OF(*each, Trigger, entry);
        if (physics_runs(physics, &trigger->base)) contacts_test(physics, trigger, collider);
    }
    collider->clearing = clearing;
    collider->clearing_version = clear ? overlaps->version : 0;
}

void overlaps_step(Physics *physics) {
    Overlaps *overlaps = &physics->overlaps;
    uint32_t version = overlaps->version;
    update_loose_triggers(physics);
    /* Looking further pays only if what is seen stays true. */
    double margin = overlaps->version == version ? CLEARING_MARGIN : 0;
    array_each (entry, &overlaps->changed) {
        Collider *collider = (Collider *)entry->component;
        if (collider->base.actor.bits != entry->actor.bits || !collider->position) continue;
        if (collider->looked_step == physics->step) continue;
        collider->looked_step = physics->step;
        Box path = collider_path(physics, collider);
        if (collider->clearing_version != overlaps->version || !box_holds(collider->clearing, path))
            look_for_triggers(physics, collider, path, collider->contacts ? 0 : margin);
        if (collider->contacts) contacts_prune_collider(physics, collider);
    }
    contacts_announce(physics);
    /* Paused triggers have yet to see these. */
    if (physics->world->paused) return;
    overlaps->changed.count = 0;
    if (++overlaps->epoch == 0) overlaps->epoch = 1;
}
