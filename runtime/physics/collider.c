#include "physics/bodies/body.h"
#include "physics/internal.h"
#include "physics/mover/mover.h"
#include "physics/trigger/trigger.h"

void filter_prepare(void *physics, void *shared) {
    ColliderFilter *filter = shared;
    filter->layer_index = layers_index(physics, filter->layer_name);
    filter->layer = (LayerSet)1 << filter->layer_index;
    filter->collides_with = layers_of_list(physics, filter->collides_with_names);
}

Collider *collider_find(const Physics *physics, ActorId actor) {
    Position *position = position_find(physics->world, actor);
    for (Component *each = position ? position->base.next : NULL; each; each = each->next) {
        if (each->type != physics->mover_type->index && each->type != physics->body_type->index)
            continue;
        if (((Collider *)each)->position) return (Collider *)each;
    }
    return NULL;
}

static ColliderIndex *index_of(Physics *physics, const Collider *collider) {
    return &physics->layers[collider->layer_index].indexes[collider->is_body];
}

static void leave_layer(Physics *physics, Collider *collider) {
    ColliderIndex *index = index_of(physics, collider);
    spatial_remove(&index->colliders, &collider->entry);
    if (!collider->unindexed) return;
    Collider *last = array_pop(&index->unindexed);
    index->unindexed.items[collider->unindexed - 1] = last;
    last->unindexed = collider->unindexed;
    collider->unindexed = 0;
}

static inline void note_new_box(Physics *physics, Collider *collider) {
    if (!collider->unindexed) {
        Colliders *unindexed = &index_of(physics, collider)->unindexed;
        array_push(unindexed, collider);
        collider->unindexed = unindexed->count;
    }
    overlaps_note_collider(&physics->overlaps, collider);
    if (collider->trigger) overlaps_note_trigger(&physics->overlaps, collider->trigger);
}

void collider_enter(Physics *physics, Collider *collider, Position *position) {
    collider->position = position;
    position->watchers |= 1U << WATCHER_PHYSICS;
    collider->trigger = trigger_find(physics, collider->base.actor);
    if (collider->trigger) collider->trigger->carrier = collider;
    collider_changed(physics, collider);
}

void collider_leave(Physics *physics, Collider *collider) {
    if (!collider->position) return;
    collider->position = NULL;
    leave_layer(physics, collider);
    spatial_remove(&physics->obstacles, &collider->obstacle_entry);
    if (!collider->trigger) return;
    collider->trigger->carrier = NULL;
    if (collider->base.flags & COMPONENT_REMOVED) trigger_resize(physics, collider->trigger);
    collider->trigger = NULL;
}

void collider_changed(Physics *physics, Collider *collider) {
    if (collider->layer_index != collider->filter->layer_index) {
        leave_layer(physics, collider);
        collider->layer_index = collider->filter->layer_index;
    }
    physics->used_layers |= collider->filter->layer;
    collider->quiet_box_version = 0;
    if (collider->blocking)
        spatial_place(&physics->obstacles, &collider->obstacle_entry, collider->box);
    else
        spatial_remove(&physics->obstacles, &collider->obstacle_entry);
    note_new_box(physics, collider);
}

void collider_moved(Physics *physics, Collider *collider, Point from, double angle) {
    if (collider->moved_step != physics->step) {
        collider->moved_step = physics->step;
        collider->start = from;
    }
    position_advance(physics->world, collider->position, collider->at.x, collider->at.y, angle);
    /* A body keeps a roomy entry there, and renews that itself. */
    if (collider->blocking && !collider->is_body)
        spatial_place(&physics->obstacles, &collider->obstacle_entry, collider->box);
    note_new_box(physics, collider);
}

Point collider_motion(const Physics *physics, const Collider *collider) {
    if (!collider || collider->moved_step != physics->step) return (Point){0, 0};
    return (Point){collider->at.x - collider->start.x, collider->at.y - collider->start.y};
}

Box collider_path(const Physics *physics, const Collider *collider) {
    Point motion = collider_motion(physics, collider);
    return box_union(collider->box, box_moved(collider->box, -motion.x, -motion.y));
}

const Convex *collider_parts(const Collider *collider, Convex *spare) {
    if (collider->is_body) return collider->parts;
    convex_set_box(spare, collider->box);
    return spare;
}

bool collider_overlaps(const Collider *collider, const Convex *box_or_circle) {
    Convex spare;
    const Convex *parts = collider_parts(collider, &spare);
    for (int i = 0; i < collider->part_count; i++)
        if (convex_overlaps(&parts[i], box_or_circle)) return true;
    return false;
}

static void ask_index(Physics *physics, ColliderIndex *index, Box box) {
    array_each (each, &index->unindexed) {
        spatial_place(&index->colliders, &(*each)->entry, collider_path(physics, *each));
        (*each)->unindexed = 0;
    }
    index->unindexed.count = 0;
    if (index->colliders.count) spatial_query(&index->colliders, box, &physics->entries);
}

void colliders_near(Physics *physics, Box box, LayerSet layers, ColliderKinds kinds,
                    Colliders *found) {
    physics->entries.count = 0;
    for (layers &= physics->used_layers; layers; layers &= layers - 1) {
        PhysicsLayer *layer = &physics->layers[__builtin_ctzll(layers)];
        if (kinds & MOVERS) ask_index(physics, &layer->indexes[0], box);
        if (kinds & BODIES) ask_index(physics, &layer->indexes[1], box);
    }
    array_each (entry, &physics->entries)
        array_push(found, CONTAINER_OF(*entry, Collider, entry));
}

void obstacles_near(Physics *physics, Box box, LayerSet layers, Colliders *found) {
    physics->entries.count = 0;
    spatial_query(&physics->obstacles, box, &physics->entries);
    array_each (entry, &physics->entries) {
        Collider *collider = CONTAINER_OF(*entry, Collider, obstacle_entry);
        if (collider->filter->layer & layers) array_push(found, collider);
    }
}

static int compare_colliders(const void *a, const void *b) {
    return compare_actor_ids(*(Collider *const *)a, *(Collider *const *)b);
}

void colliders_sort(Collider **colliders, size_t count) {
    sort_items(colliders, count, sizeof *colliders, compare_colliders);
}

void colliders_disturb(Physics *physics, Box box) {
    size_t first = physics->nearby.count;
    Box reach = box_grown(box, 1);
    colliders_near(physics, reach, ALL_LAYERS, MOVERS_AND_BODIES, &physics->nearby);
    for (size_t i = first; i < physics->nearby.count; i++) {
        Collider *collider = physics->nearby.items[i];
        if (!boxes_overlap(collider->box, reach)) continue;
        if (collider->is_body) {
            body_disturb(physics, (Body *)collider);
            continue;
        }
        Mover *mover = (Mover *)collider;
        mover_wake(physics, mover);
        if (boxes_overlap(collider->box, box_grown(box, -SKIN))) mover->maybe_embedded = true;
    }
    physics->nearby.count = first;
}
