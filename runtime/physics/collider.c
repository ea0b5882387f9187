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

static void leave_layer(Physics *physics, Collider *collider) {
    ColliderIndex *index = collider_index(physics, collider);
    spatial_remove(&index->colliders, &collider->entry);
    if (!collider->unindexed) return;
    Collider *last = array_pop(&index->unindexed);
    index->unindexed.items[collider->unindexed - 1] = last;
    last->unindexed = collider->unindexed;
    collider->unindexed = 0;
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
    collider->indexed_edges = NO_EDGES;
    if (collider->blocking)
        spatial_place(&physics->obstacles, &collider->obstacle_entry, collider->box);
    else
        spatial_remove(&physics->obstacles, &collider->obstacle_entry);
    collider_note_new_box(physics, collider);
}

const Convex *collider_parts(const Collider *collider, Convex *spare) {
    if (collider->is_body) return collider->parts;
    convex_set_box(spare, collider->box);
    return spare;
}

bool collider_parts_overlap(const Collider *collider, const Convex *box_or_circle) {
    for (int i = 0; i < collider->part_count; i++)
        if (convex_overlaps(&collider->parts[i], box_or_circle)) return true;
    return false;
}

/* A slow one's entry reaches a few steps ahead, so that it need not be renewed in each. */
static void index_collider(const Physics *physics, ColliderIndex *index, Collider *collider) {
    const double most_ahead = 4;
    const double aside = 0.5;
    const double least_steps = 3;
    Floats edges = spatial_edges(collider_path(physics, collider));
    Point motion = collider_motion(physics, collider);
    double stride = greater(fabs(motion.x), fabs(motion.y));
    collider->indexed_edges = NO_EDGES;
    if (stride > 0 && stride * least_steps <= most_ahead &&
        spatial_slack(edges) > most_ahead + 2 * aside) {
        Point ahead = {motion.x * most_ahead / stride, motion.y * most_ahead / stride};
        edges += spatial_edges(box_grown(box_between((Point){0, 0}, ahead), aside));
        collider->indexed_edges = edges;
    }
    spatial_place_edges(&index->colliders, &collider->entry, edges);
    collider->unindexed = 0;
}

void collider_index_catch_up(Physics *physics, ColliderIndex *index) {
    array_each (each, &index->unindexed)
        index_collider(physics, index, *each);
    index->unindexed.count = 0;
}

void colliders_near(Physics *physics, Box box, LayerSet layers, ColliderKinds kinds,
                    Colliders *found) {
    const SpatialEntries *entries = collider_entries_near(physics, box, layers, kinds);
    array_each (entry, entries)
        array_push(found, collider_of_entry(*entry));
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
