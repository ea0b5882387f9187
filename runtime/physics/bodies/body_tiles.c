/* The tiles as static shapes. They are merged into blocks, a chunk at a time, when a body that is
 * awake comes near, so neither a large map nor a change far from any body costs anything. */
#include "base/hash.h"
#include "physics/bodies/body_state.h"

#include <math.h>

enum { CHUNK_CELLS = 16 }; /* along each side */

/* How far to each side of a contact the tiles are looked at. */
#define PROBE 0.1

typedef ARRAY(TileBlock) Plan;

struct TileChunk {
    Plan blocks;
    bool is_current;
};

static size_t chunks_along(int cells) {
    return ((size_t)cells + CHUNK_CELLS - 1) / CHUNK_CELLS;
}

static TileChunk *chunk_at(const Physics *physics, int column, int row) {
    size_t across = chunks_along(physics->terrain.grid->columns);
    return &physics->bodies->chunks[row / CHUNK_CELLS * across + column / CHUNK_CELLS];
}

static bool extends(const TileBlock *block, const TileBlock *next, Axis axis) {
    Box first = block->shape.box;
    Box second = next->shape.box;
    Axis across = other_axis(axis);
    return block->kind == next->kind && block->shape.kind == CONVEX_BOX &&
           next->shape.kind == CONVEX_BOX &&
           fabs(box_high(first, axis) - box_low(second, axis)) < SKIN &&
           box_low(first, across) == box_low(second, across) &&
           box_high(first, across) == box_high(second, across);
}

/* Each platform has a top of its own, so those merge only side by side. */
static void merge(Plan *plan, Axis axis) {
    size_t kept = 0;
    array_each (next, plan) {
        size_t at = axis == AXIS_X || next->kind == COLLISION_SOLID ? kept : 0;
        while (at > 0 && !extends(&plan->items[at - 1], next, axis))
            at--;
        if (at > 0)
            plan->items[at - 1].shape.box =
                box_union(plan->items[at - 1].shape.box, next->shape.box);
        else
            plan->items[kept++] = *next;
    }
    plan->count = kept;
}

static Plan plan_blocks(const Terrain *terrain, CellSpan cells) {
    Plan plan = {0};
    PieceScan scan;
    for (scan_start(&scan, terrain, cells, TILES_ALL & ~TILES_DEADLY); scan_next(&scan);)
        if (scan.kind == COLLISION_SOLID || scan_is_platform(&scan))
            array_push(&plan, (TileBlock){scan.shape, scan.kind});
    merge(&plan, AXIS_X);
    merge(&plan, AXIS_Y);
    array_each (block, &plan)
        convex_give_corners(&block->shape);
    return plan;
}

/* A block that a change nearby leaves as it was keeps its key, and so its contacts. */
static uint32_t key_of(const TileBlock *block) {
    uint64_t key = block->kind;
    for (int i = 0; i < block->shape.corner_count; i++) {
        key = hash_integer(key + (uint64_t)(int64_t)(block->shape.corners[i].x / SKIN));
        key = hash_integer(key + (uint64_t)(int64_t)(block->shape.corners[i].y / SKIN));
    }
    return (uint32_t)key;
}

static void empty_chunk(TileChunk *chunk) {
    array_each (block, &chunk->blocks)
        cpShapeFree(block->outline);
    array_free(&chunk->blocks);
}

static void renew_chunk(const Terrain *terrain, TileChunk *chunk, int column, int row) {
    CellSpan cells = {column, column + CHUNK_CELLS - 1, row, row + CHUNK_CELLS - 1};
    empty_chunk(chunk);
    chunk->blocks = plan_blocks(terrain, terrain_within_grid(terrain, cells));
    array_each (block, &chunk->blocks) {
        block->key = key_of(block);
        block->outline = outline_in_place(&block->shape);
    }
    chunk->is_current = true;
}

void tile_blocks_find(Physics *physics, Box box) {
    Bodies *bodies = physics->bodies;
    const CollisionGrid *grid = physics->terrain.grid;
    bodies->blocks.count = 0;
    if (!physics->terrain.kinds) return;
    CellSpan cells = terrain_cells(&physics->terrain, box);
    if (cells.first_column > cells.last_column || cells.first_row > cells.last_row) return;
    if (!bodies->chunks) {
        bodies->chunk_count = chunks_along(grid->columns) * chunks_along(grid->rows);
        bodies->chunks = memory_zeroed(bodies->chunk_count, sizeof *bodies->chunks);
    }
    int left = cells.first_column - cells.first_column % CHUNK_CELLS;
    int top = cells.first_row - cells.first_row % CHUNK_CELLS;
    for (int row = top; row <= cells.last_row; row += CHUNK_CELLS) {
        for (int column = left; column <= cells.last_column; column += CHUNK_CELLS) {
            TileChunk *chunk = chunk_at(physics, column, row);
            if (!chunk->is_current) renew_chunk(&physics->terrain, chunk, column, row);
            array_each (block, &chunk->blocks)
                if (boxes_overlap(block->shape.box, box)) array_push(&bodies->blocks, block);
        }
    }
}

void bodies_tiles_replaced(Physics *physics) {
    Bodies *bodies = physics->bodies;
    for (size_t i = 0; i < bodies->chunk_count; i++)
        empty_chunk(&bodies->chunks[i]);
    free(bodies->chunks);
    bodies->chunks = NULL;
    bodies->chunk_count = 0;
}

void bodies_tile_changed(Physics *physics, int column, int row) {
    if (!physics->bodies->chunks) return;
    chunk_at(physics, column, row)->is_current = false;
    /* The cell below may have become a ladder's top, or ceased to be one. */
    if (row + 1 < physics->terrain.grid->rows)
        chunk_at(physics, column, row + 1)->is_current = false;
}

/* A block's surface is the ground's own where there are no tiles just above it, to either side. */
static bool is_on_surface(const Terrain *terrain, cpVect point, cpVect normal, unsigned kinds) {
    cpVect above = cpvadd(point, cpvmult(normal, SKIN));
    cpVect aside = cpvmult(cpvperp(normal), PROBE);
    return !terrain_holds(terrain, point_of(cpvadd(above, aside)), kinds) &&
           !terrain_holds(terrain, point_of(cpvsub(above, aside)), kinds);
}

static bool face_is_open(const Terrain *terrain, const Convex *shape, int face, cpVect near,
                         unsigned kinds) {
    cpVect start = vector_of(shape->corners[face]);
    cpVect end = vector_of(shape->corners[(face + 1) % shape->corner_count]);
    cpVect point = cpClosetPointOnSegment(near, cpvlerpconst(start, end, PROBE),
                                          cpvlerpconst(end, start, PROBE));
    cpVect outside = cpvadd(point, cpvmult(face_normal(shape, face), PROBE));
    return !terrain_holds(terrain, point_of(outside), kinds);
}

static void turn_to_face(const Convex *shape, int face, Meeting *meeting) {
    meeting->normal = face_normal(shape, face);
    for (int i = 0; i < meeting->count; i++) {
        cpVect point = meeting->points[i].on_body;
        double height = height_over_face(shape, face, point);
        meeting->points[i].on_other = cpvsub(point, cpvmult(meeting->normal, height));
    }
}

bool tile_block_mend_contact(const Terrain *terrain, const TileBlock *block, Meeting *meeting) {
    unsigned kinds = TILES_SOLID | 1U << block->kind;
    for (int i = 0; i < meeting->count; i++)
        if (is_on_surface(terrain, meeting->points[i].on_other, meeting->normal, kinds))
            return true;
    const Body *body = meeting->body;
    const Convex *shape = &block->shape;
    cpVect core = body_to_world(body, body->core);
    for (int face = 0; face < shape->corner_count; face++) {
        if (height_over_face(shape, face, core) <= 0 ||
            !face_is_open(terrain, shape, face, meeting->points[0].on_other, kinds))
            continue;
        /* A ball that meets a corner at a seam is on the next block, which holds it. */
        if (body->parts[0].kind == CONVEX_CIRCLE)
            return cpvnear(face_normal(shape, face), meeting->normal, SKIN);
        turn_to_face(shape, face, meeting);
        return true;
    }
    return false;
}
