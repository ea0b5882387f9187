#include "physics/internal.h"
#include "physics/trigger/areas.h"

/* How far ahead a collider looks, so that it need not look again for a while. */
#define LOOK_AHEAD 256.0
#define LOOK_ASIDE 4.0
#define TICKS_AHEAD 120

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

void overlaps_loosen(Overlaps *overlaps, Trigger *trigger) {
    overlaps_unindex(overlaps, trigger);
    array_push(&overlaps->loose, (ComponentEntry){trigger->base.actor, &trigger->base});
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
    if (!trigger_bounds(physics->world, trigger, true, &bounds)) return;
    trigger->group = group_for(overlaps, trigger_areas(trigger)->detects);
    spatial_place(&overlaps->groups[trigger->group].still, &trigger->entry, bounds);
    if (++overlaps->version == 0) overlaps->version = 1;
}

static void look_for_colliders(Physics *physics, Trigger *trigger) {
    LayerSet layers = trigger_areas(trigger)->detects & physics->used_layers;
    Box bounds;
    if (layers && trigger_bounds(physics->world, trigger, true, &bounds)) {
        Point motion = collider_motion(physics, trigger->carrier);
        Box path = box_union(bounds, box_moved(bounds, -motion.x, -motion.y));
        const SpatialEntries *entries =
            collider_entries_near(physics, path, layers, MOVERS_AND_BODIES);
        array_each (entry, entries)
            contacts_test(physics, trigger, collider_of_entry(*entry));
    }
    if (!trigger->contacts) return;
    contacts_prune_trigger(physics, trigger);
    overlaps_limit_pairs(physics);
}

static void look_from_loose_triggers(Physics *physics) {
    const uint16_t due = TRIGGER_IN_PLAY | TRIGGER_LOOSE;
    ComponentEntries *loose = &physics->overlaps.loose;
    size_t kept = 0;
    for (size_t i = 0; i < loose->count; i++) {
        ComponentEntry entry = loose->items[i]; /* a copy, as switching triggers off adds to them */
        Component *base = entry.component;
        if (base->actor.bits != entry.actor.bits || (base->flags & (due | TRIGGER_LOOKED)) != due)
            continue;
        base->flags |= TRIGGER_LOOKED;
        loose->items[kept++] = entry;
        if (physics_runs(physics, base)) look_for_colliders(physics, (Trigger *)base);
    }
    loose->count = kept;
}

static void index_still_triggers(Physics *physics) {
    ComponentEntries *loose = &physics->overlaps.loose;
    size_t kept = 0;
    array_each (entry, loose) {
        Component *base = entry->component;
        bool is_still = !(base->flags & TRIGGER_CHANGED) && physics_runs(physics, base);
        base->flags &= ~(TRIGGER_LOOKED | TRIGGER_CHANGED);
        if (is_still)
            index_trigger(physics, (Trigger *)base);
        else
            loose->items[kept++] = *entry;
    }
    loose->count = kept;
    /* A level's triggers are all loose at first, and few stay so. */
    if (kept == 0 && loose->capacity > 1024) array_free(loose);
}

/* Cuts the quiet box back, on the side that loses least, so that `box` cannot reach `bounds`. */
static void keep_out(Box *quiet_box, Box box, Box bounds) {
    if (!boxes_overlap(*quiet_box, bounds)) return;
    double across = greater(bounds.left - box.right, box.left - bounds.right);
    double down = greater(bounds.top - box.bottom, box.top - bounds.bottom);
    if (across >= down && bounds.left >= box.right)
        quiet_box->right = bounds.left;
    else if (across >= down)
        quiet_box->left = bounds.right;
    else if (bounds.top >= box.bottom)
        quiet_box->bottom = bounds.top;
    else
        quiet_box->top = bounds.bottom;
}

/* Cuts the quiet box back so that the collider cannot leave the trigger. That can be said only of
 * two plain boxes: false otherwise. */
static bool keep_in(Box *quiet_box, const Physics *physics, const Collider *collider,
                    const Trigger *trigger) {
    const Areas *areas = trigger_areas(trigger);
    Box area;
    if (collider->is_body || areas->count > 1 || areas->items[0].is_circle ||
        !trigger_bounds(physics->world, trigger, true, &area))
        return false;
    double width = collider->box.right - collider->box.left - 4 * SKIN;
    double height = collider->box.bottom - collider->box.top - 4 * SKIN;
    quiet_box->left = greater(quiet_box->left, area.left - width);
    quiet_box->top = greater(quiet_box->top, area.top - height);
    quiet_box->right = lesser(quiet_box->right, area.right + width);
    quiet_box->bottom = lesser(quiet_box->bottom, area.bottom + height);
    return true;
}

/* It is most likely to go on the way that it is going. Looking further pays only if what is seen
 * stays true. */
static Box view_ahead(const Physics *physics, const Collider *collider) {
    Box path = collider_path(physics, collider);
    if (!physics->overlaps.settled) return path;
    Point motion = collider_motion(physics, collider);
    Box ahead = box_moved(path, clamp(motion.x * TICKS_AHEAD, -LOOK_AHEAD, LOOK_AHEAD),
                          clamp(motion.y * TICKS_AHEAD, -LOOK_AHEAD, LOOK_AHEAD));
    return box_grown(box_union(path, ahead), LOOK_ASIDE);
}

static void look_for_triggers(Physics *physics, Collider *collider) {
    Overlaps *overlaps = &physics->overlaps;
    Box path = collider_path(physics, collider);
    Box quiet_box = view_ahead(physics, collider);
    SpatialEntries *found = &physics->entries;
    found->count = 0;
    for (int i = 0; i < overlaps->group_count; i++)
        if (overlaps->groups[i].detects & collider->filter->layer)
            spatial_query(&overlaps->groups[i].still, quiet_box, found);
    bool known = !world_is_halted(physics->world);
    array_each (each, found) {
        Trigger *trigger = CONTAINER_OF(*each, Trigger, entry);
        Box bounds = spatial_box(&overlaps->groups[trigger->group].still, *each);
        if (boxes_overlap(path, bounds) && physics_runs(physics, &trigger->base))
            contacts_test(physics, trigger, collider);
        if (boxes_overlap(collider->box, bounds))
            known = known && keep_in(&quiet_box, physics, collider, trigger);
        else
            keep_out(&quiet_box, collider->box, bounds);
    }
    collider->quiet_box = quiet_box;
    collider->quiet_box_version =
        known && box_holds(quiet_box, collider->box) ? overlaps->version : 0;
    if (!collider->contacts) return;
    contacts_prune_collider(physics, collider);
    overlaps_limit_pairs(physics);
}

void overlaps_step(Physics *physics) {
    Overlaps *overlaps = &physics->overlaps;
    look_from_loose_triggers(physics);
    array_each (entry, &overlaps->changed) {
        Collider *collider = (Collider *)entry->component;
        if (collider->base.actor.bits != entry->actor.bits || !collider->position) continue;
        if (collider->looked_step == physics->step) continue;
        collider->looked_step = physics->step;
        look_for_triggers(physics, collider);
    }
    uint32_t version = overlaps->version;
    index_still_triggers(physics);
    overlaps->settled = overlaps->version == version;
    contacts_announce(physics);
    /* Paused triggers have yet to see these. */
    if (world_is_halted(physics->world)) return;
    overlaps->changed.count = 0;
    if (++overlaps->epoch == 0) overlaps->epoch = 1;
}
