#include "physics/solids.h"

#include "physics/internal.h"

static bool continues(Box run, const Convex *next) {
    return next->kind == CONVEX_BOX && next->box.left == run.right && next->box.top == run.top &&
           next->box.bottom == run.bottom;
}

/* Boxes that lie side by side are given as one. */
void solid_tiles_visit(const World *world, Box box, SolidVisitor *visit, void *context) {
    const Terrain *terrain = &((const Physics *)world->physics.context)->terrain;
    Convex run = {.kind = CONVEX_BOX};
    PieceScan scan;
    for (scan_start(&scan, terrain, terrain_cells(terrain, box), TILES_SOLID); scan_next(&scan);) {
        if (scan.shape.kind != CONVEX_BOX) {
            visit(context, &scan.shape);
        } else if (continues(run.box, &scan.shape)) {
            run.box.right = scan.shape.box.right;
        } else {
            if (run.box.left < run.box.right) visit(context, &run);
            run.box = scan.shape.box;
        }
    }
    if (run.box.left < run.box.right) visit(context, &run);
}

static Convex moved(Convex shape, double dx, double dy) {
    shape.box = box_moved(shape.box, dx, dy);
    for (int i = 0; shape.kind == CONVEX_POLYGON && i < shape.corner_count; i++)
        shape.corners[i] = (Point){shape.corners[i].x + dx, shape.corners[i].y + dy};
    return shape;
}

void solid_actors_visit(const World *world, Box box, double blend, ActorId except,
                        SolidVisitor *visit, void *context) {
    Colliders found = {0};
    obstacles_near(world->physics.context, box, ALL_LAYERS, &found);
    array_each (item, &found) {
        const Collider *collider = *item;
        if (collider->blocking != BLOCKS_ALL || collider->base.actor.bits == except.bits) continue;
        Pose pose = position_blended(world, collider->position, blend);
        Convex spare;
        const Convex *parts = collider_parts(collider, &spare);
        for (int i = 0; i < collider->part_count; i++) {
            Convex shape = moved(parts[i], pose.x - collider->at.x, pose.y - collider->at.y);
            visit(context, &shape);
        }
    }
    array_free(&found);
}
