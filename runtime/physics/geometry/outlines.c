/* What the inspector shows of physics. */
#include "physics/internal.h"
#include "physics/trigger/areas.h"

#include <math.h>

enum { CIRCLE_CORNERS = 24, MAX_OUTLINED_CELLS = 100000 };

typedef struct {
    Physics *physics;
    Box view;
    OutlineVisitor *visit;
    void *context;
} Survey;

static void show(const Survey *survey, const Convex *shape, Outline outline) {
    if (!boxes_overlap(shape->box, survey->view)) return;
    Convex polygon = *shape;
    convex_give_corners(&polygon);
    outline.points = polygon.corners;
    outline.point_count = polygon.corner_count;
    Point round[CIRCLE_CORNERS];
    if (shape->kind == CONVEX_CIRCLE) {
        Point centre = box_centre(shape->box);
        double radius = shape->box.right - centre.x;
        for (int i = 0; i < CIRCLE_CORNERS; i++) {
            double angle = 2 * M_PI * i / CIRCLE_CORNERS;
            round[i] = (Point){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
        }
        outline.points = round;
        outline.point_count = CIRCLE_CORNERS;
    }
    survey->visit(survey->context, &outline);
}

static void show_tiles(const Survey *survey) {
    const Terrain *terrain = &survey->physics->terrain;
    CellSpan cells = terrain_cells(terrain, survey->view);
    PieceScan scan;
    scan_start(&scan, terrain, cells, TILES_ALL);
    for (int count = 0; count < MAX_OUTLINED_CELLS && scan_next(&scan); count++)
        show(survey, &scan.shape, (Outline){OUTLINE_TILE, .tile = scan.kind, .active = true});
}

static void show_collider(const Survey *survey, const Collider *collider) {
    OutlineKind kind = collider->blocking ? OUTLINE_SOLID_MOVER : OUTLINE_MOVER;
    Outline outline = {collider->is_body ? OUTLINE_BODY : kind, collider->base.actor,
                       .active = collider->base.flags & COLLIDER_AWAKE};
    Convex spare;
    const Convex *parts = collider_parts(collider, &spare);
    for (int i = 0; i < collider->part_count; i++)
        show(survey, &parts[i], outline);
}

static void show_trigger(const Survey *survey, const Trigger *trigger) {
    const Position *position = trigger_position(survey->physics->world, trigger);
    array_each (area, trigger_areas(trigger)) {
        Convex shape;
        trigger_area_shape(trigger, area, position, &shape);
        show(survey, &shape,
             (Outline){OUTLINE_TRIGGER, trigger->base.actor, area->name,
                       .active = trigger_area_is_on(trigger, area)});
    }
}

static void show_actors(const Survey *survey) {
    Physics *physics = survey->physics;
    Colliders colliders = {0};
    colliders_near(physics, survey->view, ALL_LAYERS, MOVERS_AND_BODIES, &colliders);
    array_each (collider, &colliders)
        show_collider(survey, *collider);
    array_free(&colliders);

    SpatialEntries still = {0};
    for (int i = 0; i < physics->overlaps.group_count; i++)
        spatial_query(&physics->overlaps.groups[i].still, survey->view, &still);
    array_each (entry, &still)
        show_trigger(survey, CONTAINER_OF(*entry, Trigger, entry));
    array_free(&still);
    array_each (entry, &physics->overlaps.loose)
        if (entry->component->actor.bits == entry->actor.bits &&
            (entry->component->flags & TRIGGER_IN_PLAY))
            show_trigger(survey, (const Trigger *)entry->component);
}

/* Several frames may be drawn between two ticks, so the last tick's rays stay until the next. */
static void show_rays(const Survey *survey) {
    Physics *physics = survey->physics;
    size_t kept = 0;
    array_each (ray, &physics->rays) {
        if (ray->tick != physics->world->tick) continue;
        physics->rays.items[kept++] = *ray;
        const Point ends[] = {ray->from, ray->to};
        Outline outline = {OUTLINE_RAY, .active = ray->hit, .points = ends, .point_count = 2};
        if (boxes_overlap(box_grown(box_between(ray->from, ray->to), 1), survey->view))
            survey->visit(survey->context, &outline);
    }
    physics->rays.count = kept;
    physics->traced_tick = physics->world->tick + 1;
}

void physics_outlines(Physics *physics, Box view, OutlineVisitor *visit, void *context) {
    physics_catch_up(physics);
    Survey survey = {physics, view, visit, context};
    show_tiles(&survey);
    show_actors(&survey);
    show_rays(&survey);
}
