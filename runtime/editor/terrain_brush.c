#include "editor/terrain_brush.h"

#include "base/hash.h"
#include "levels/tile_names.h"

#include <string.h>

enum { MOST_RINGS = 8, UNRELATED = 16 };

/* What a tile costs that has the wrong colour on one side; a merely unwanted one costs less. */
enum { WRONG_CORNER = 1000, WRONG_EDGE = 5000, LACKS_TERRAIN = 100000 };

static const int STEPS[TERRAIN_SIDES][2] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                            {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

typedef struct {
    int column, row;
} Spot;

typedef enum { SIDE_PREFERS, SIDE_MUST_HAVE, SIDE_MUST_LACK } Need;

typedef struct {
    uint8_t colors[TERRAIN_SIDES];
    uint8_t needs[TERRAIN_SIDES]; /* each a Need; what it must lack is the stroke's terrain */
} Wish;

typedef struct {
    int cost;
    double total_chance;
    ARRAY(const TerrainTile *) tiles;
} Best;

typedef struct {
    Spot spot;
    int ring; /* zero for a painted cell */
} Visit;

typedef struct {
    const TerrainStroke *stroke;
    CellRange bounds;
    uint8_t distance[TERRAIN_MAX_COLORS + 1][TERRAIN_MAX_COLORS + 1]; /* in tiles between them */
    Map ring_by_spot, color_by_corner, best_by_wish;
    ARRAY(Visit) visits;
    ARRAY(Best) bests;
    PaintedCells changed;
} Fitting;

static uint64_t key_of(Spot spot) {
    return ((uint64_t)(uint32_t)spot.column << 32 | (uint32_t)spot.row) ^ UINT64_C(1) << 63;
}

static Spot beside(Spot spot, int side) {
    const int *step = STEPS[(side + TERRAIN_SIDES) % TERRAIN_SIDES];
    return (Spot){spot.column + step[0], spot.row + step[1]};
}

static uint32_t number_at(const Fitting *fitting, Spot spot) {
    const Layer *layer = fitting->stroke->layer;
    if (!range_holds(layer->range, spot.column, spot.row)) return 0;
    return level_tile_name(fitting->stroke->level, *layer_cell(layer, spot.column, spot.row))
        .number;
}

static bool is_reachable(const Fitting *fitting, Spot spot) {
    return fitting->stroke->may_spread || range_holds(fitting->bounds, spot.column, spot.row);
}

static void plan_visit(Fitting *fitting, Spot spot, int ring) {
    if (!is_reachable(fitting, spot) || map_find(&fitting->ring_by_spot, key_of(spot))) return;
    map_insert(&fitting->ring_by_spot, key_of(spot))->number = ring;
    array_push(&fitting->visits, (Visit){spot, ring});
}

static void put_tile(Fitting *fitting, Spot spot, uint32_t number) {
    if (number != number_at(fitting, spot))
        array_push(&fitting->changed, (PaintedCell){spot.column, spot.row, {true, number}});
}

/* ---- Choosing a tile ---- */

static void measure_distances(Fitting *fitting) {
    const TerrainSet *set = fitting->stroke->set;
    memset(fitting->distance, UNRELATED, sizeof fitting->distance);
    array_each (tile, &set->tiles)
        for (int a = 0; a < TERRAIN_SIDES; a++)
            for (int b = a % 2; b < TERRAIN_SIDES; b += 2)
                fitting->distance[tile->colors[a]][tile->colors[b]] = 1;
    for (size_t via = 0; via <= set->color_count; via++) {
        fitting->distance[via][via] = 0;
        for (size_t a = 0; a <= set->color_count; a++)
            for (size_t b = 0; b <= set->color_count; b++)
                fitting->distance[a][b] = (uint8_t)lesser(
                    fitting->distance[a][b], fitting->distance[a][via] + fitting->distance[via][b]);
    }
}

static int cost_of(const Fitting *fitting, const Wish *wish, const uint8_t *colors) {
    const TerrainStroke *stroke = fitting->stroke;
    bool lacks_terrain = stroke->set->has_edges && !memchr(colors, stroke->color, TERRAIN_SIDES);
    int cost = lacks_terrain ? LACKS_TERRAIN : 0;
    for (int side = 0; side < TERRAIN_SIDES; side++) {
        int wrong = side % 2 ? WRONG_CORNER : WRONG_EDGE;
        if (wish->needs[side] == SIDE_MUST_HAVE)
            cost += colors[side] == wish->colors[side] ? 0 : wrong;
        else if (wish->needs[side] == SIDE_MUST_LACK && colors[side] == stroke->color)
            cost += wrong;
        else
            cost += fitting->distance[wish->colors[side]][colors[side]];
    }
    return cost;
}

static const Best *best_for(Fitting *fitting, const Wish *wish) {
    MapSlot *known = map_insert(&fitting->best_by_wish, hash_bytes(wish, sizeof *wish, 0) | 1);
    if (known->number) return &fitting->bests.items[known->number - 1];
    Best best = {INT32_MAX};
    array_each (tile, &fitting->stroke->set->tiles) {
        int cost = cost_of(fitting, wish, tile->colors);
        if (cost > best.cost) continue;
        if (cost < best.cost) best.tiles.count = 0;
        best.total_chance = (best.tiles.count ? best.total_chance : 0) + tile->chance;
        best.cost = cost;
        array_push(&best.tiles, tile);
    }
    array_push(&fitting->bests, best);
    known->number = fitting->bests.count;
    return &array_last(&fitting->bests);
}

/* A tile that fits stays. The place decides among the others, so a stroke gives the same again. */
static uint32_t choose(Fitting *fitting, Spot spot, const Wish *wish) {
    const Best *best = best_for(fitting, wish);
    uint32_t old = number_at(fitting, spot);
    uint8_t colors[TERRAIN_SIDES];
    if (terrain_colors_of(fitting->stroke->set, old, colors) &&
        cost_of(fitting, wish, colors) <= best->cost)
        return old;
    double roll = (double)(hash_integer(key_of(spot)) >> 11) * 0x1p-53 * best->total_chance;
    array_each (tile, &best->tiles) {
        roll -= (*tile)->chance;
        if (roll < 0) return (*tile)->number;
    }
    return best->tiles.count ? best->tiles.items[0]->number : old;
}

/* ---- Sets of corners ---- */

static uint64_t corner_key(Spot spot, int side) {
    return key_of((Spot){spot.column + (STEPS[side][0] > 0), spot.row + (STEPS[side][1] > 0)});
}

/* The cells that share a corner which came out other than it was have to follow. */
static void settle_corners(Fitting *fitting, Visit visit, const Wish *wish, uint32_t number) {
    uint8_t colors[TERRAIN_SIDES];
    terrain_colors_of(fitting->stroke->set, number, colors);
    for (int side = 1; side < TERRAIN_SIDES; side += 2) {
        if (wish->needs[side] == SIDE_MUST_HAVE) continue;
        map_insert(&fitting->color_by_corner, corner_key(visit.spot, side))->number = colors[side];
        if (colors[side] == wish->colors[side] || visit.ring == MOST_RINGS) continue;
        for (int turn = -1; turn <= 1; turn++)
            plan_visit(fitting, beside(visit.spot, side + turn), visit.ring + 1);
    }
}

static void fit_corners(Fitting *fitting, Visit visit) {
    Wish wish = {0};
    uint32_t old = number_at(fitting, visit.spot);
    bool is_in_set = terrain_colors_of(fitting->stroke->set, old, wish.colors);
    if (visit.ring && old && !is_in_set) return;
    bool is_bare = true;
    for (int side = 1; side < TERRAIN_SIDES; side += 2) {
        const MapSlot *corner = map_find(&fitting->color_by_corner, corner_key(visit.spot, side));
        if (corner) wish.colors[side] = (uint8_t)corner->number;
        if (corner) wish.needs[side] = SIDE_MUST_HAVE;
        is_bare = is_bare && !wish.colors[side];
    }
    /* An empty cell gets a border only from a set that has tiles for the edge of nothing. */
    if (!is_bare && visit.ring && !old && best_for(fitting, &wish)->cost) return;
    uint32_t number = is_bare ? 0 : choose(fitting, visit.spot, &wish);
    put_tile(fitting, visit.spot, number);
    settle_corners(fitting, visit, &wish, number);
}

/* ---- Sets with edges ---- */

static bool is_painted(const Fitting *fitting, Spot spot) {
    const MapSlot *ring = map_find(&fitting->ring_by_spot, key_of(spot));
    return ring && !ring->number;
}

/* Ground goes on beyond the map's edge; a road does not. */
static bool has_terrain(const Fitting *fitting, Spot spot) {
    const TerrainStroke *stroke = fitting->stroke;
    if (is_painted(fitting, spot)) return !stroke->erases;
    if (!is_reachable(fitting, spot))
        return stroke->set->has_corners && !stroke->level->is_infinite;
    uint8_t colors[TERRAIN_SIDES];
    terrain_colors_of(stroke->set, number_at(fitting, spot), colors);
    return memchr(colors, stroke->color, TERRAIN_SIDES);
}

static void fit_edges(Fitting *fitting, Visit visit) {
    const TerrainStroke *stroke = fitting->stroke;
    if (!has_terrain(fitting, visit.spot)) {
        if (!visit.ring) put_tile(fitting, visit.spot, 0);
        return;
    }
    Wish wish = {0};
    terrain_colors_of(stroke->set, number_at(fitting, visit.spot), wish.colors);
    for (int side = 0; side < TERRAIN_SIDES; side += stroke->set->has_corners ? 1 : 2) {
        bool is_touched = !visit.ring;
        bool is_surrounded = true;
        for (int turn = -(side % 2); turn <= side % 2; turn++) {
            is_touched = is_touched || is_painted(fitting, beside(visit.spot, side + turn));
            is_surrounded = is_surrounded && has_terrain(fitting, beside(visit.spot, side + turn));
        }
        bool had_it = wish.colors[side] == stroke->color;
        bool joins = is_surrounded && (is_touched || had_it);
        if (joins || had_it) wish.colors[side] = joins ? stroke->color : 0;
        wish.needs[side] = joins ? SIDE_MUST_HAVE : SIDE_MUST_LACK;
    }
    put_tile(fitting, visit.spot, choose(fitting, visit.spot, &wish));
}

/* ---- A stroke ---- */

static void plan_stroke(Fitting *fitting, const PaintedCells *painted) {
    const TerrainStroke *stroke = fitting->stroke;
    array_each (cell, painted) {
        Spot spot = {cell->column, cell->row};
        plan_visit(fitting, spot, 0);
        for (int side = 1; !stroke->set->has_edges && side < TERRAIN_SIDES; side += 2)
            map_insert(&fitting->color_by_corner, corner_key(spot, side))->number =
                stroke->erases ? 0 : stroke->color;
    }
    /* Those that share an edge with it go first, since more is known of them. */
    for (int first = 0; first <= 1; first++)
        array_each (cell, painted)
            for (int side = first; side < TERRAIN_SIDES; side += 2)
                plan_visit(fitting, beside((Spot){cell->column, cell->row}, side), 1);
}

PaintedCells terrain_fit(const TerrainStroke *stroke, const PaintedCells *painted) {
    Fitting *fitting = memory_zeroed(1, sizeof *fitting);
    fitting->stroke = stroke;
    fitting->bounds = stroke->layer->range;
    if (!stroke->erases) fitting->bounds = range_union(fitting->bounds, painted_range(painted));
    measure_distances(fitting);
    plan_stroke(fitting, painted);
    for (size_t i = 0; i < fitting->visits.count; i++)
        (stroke->set->has_edges ? fit_edges : fit_corners)(fitting, fitting->visits.items[i]);
    PaintedCells changed = fitting->changed;
    array_each (best, &fitting->bests)
        array_free(&best->tiles);
    array_free(&fitting->bests);
    array_free(&fitting->visits);
    map_free(&fitting->ring_by_spot);
    map_free(&fitting->color_by_corner);
    map_free(&fitting->best_by_wish);
    free(fitting);
    return changed;
}
