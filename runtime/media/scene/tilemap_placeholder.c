#include "media/scene/tilemap_placeholder.h"

#include "base/color.h"

#include <math.h>

static const uint32_t ROCK = 0x4a5570ff;
static const uint32_t ROCK_CHECKER = 0x46506aff;
static const uint32_t ROCK_EDGE = 0x323a50ff;
static const uint32_t TURF = 0x7fc46aff;
static const uint32_t TURF_SHADOW = 0x4f8f56ff;
static const uint32_t PLANK = 0xd9a05bff;
static const uint32_t PLANK_SHADOW = 0x96643aff;
static const uint32_t RAIL = 0xb9824aff;
static const uint32_t RUNG = 0xe8c27aff;
static const uint32_t SPIKE = 0xf06a5dff;
static const uint32_t SPIKE_SHADOW = 0xb03a48ff;

/* One piece of one cell, in the world. */
typedef struct {
    const Tilemap *map;
    const PlainCell *cell;
    Box box;
    double top_left, top_right, bottom_left, bottom_right;
    double line; /* the thickness of details */
} Brush;

void tilemap_fill_box(const Tilemap *map, Box box, uint32_t color) {
    Point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    map->painter.fill(map->painter.context, corners, color);
}

static void fill(const Brush *brush, const Point corners[4], uint32_t color) {
    const Painter *painter = &brush->map->painter;
    painter->fill(painter->context, corners, color_tinted(color, brush->cell->tint));
}

static void fill_box(const Brush *brush, Box box, uint32_t color) {
    tilemap_fill_box(brush->map, box, color_tinted(color, brush->cell->tint));
}

/* The piece from its top edge down to a depth, or to its bottom if that is nearer. */
static void fill_from_top(const Brush *brush, double depth, double overshoot, uint32_t color) {
    Point corners[] = {
        {brush->box.left, brush->top_left},
        {brush->box.right, brush->top_right},
        {brush->box.right, lesser(brush->top_right + depth, brush->bottom_right + overshoot)},
        {brush->box.left, lesser(brush->top_left + depth, brush->bottom_left + overshoot)},
    };
    fill(brush, corners, color);
}

/* Whether a shape has something solid at a point, given as fractions of its cell. */
static bool is_solid_at(const Tilemap *map, uint16_t index, double across, double down) {
    const CollisionGrid *grid = &map->level->grid;
    if (index <= SHAPE_SOLID) return index == SHAPE_SOLID;
    double x = across * grid->cell_width;
    double y = down * grid->cell_height;
    const TileShape *shape = &grid->shapes[index];
    for (size_t i = 0; i < shape->piece_count; i++) {
        const TilePiece *piece = &shape->pieces[i];
        if (piece->kind != COLLISION_SOLID || x < piece->left || x > piece->right) continue;
        double along = (x - piece->left) / (piece->right - piece->left);
        if (y >= piece->top_left + (piece->top_right - piece->top_left) * along &&
            y <= piece->bottom_left + (piece->bottom_right - piece->bottom_left) * along)
            return true;
    }
    return false;
}

/* The turf of a slope runs on into the corner of the cell below. */
static void continue_slope(const Brush *brush) {
    uint16_t above = brush->cell->above;
    if (above != SHAPE_SLOPE_UP && above != SHAPE_SLOPE_DOWN) return;
    Point corner = {above == SHAPE_SLOPE_UP ? brush->box.left : brush->box.right, brush->box.top};
    for (int lines = 3; lines >= 2; lines--) {
        double depth = lines * brush->line;
        Point along = {corner.x + (above == SHAPE_SLOPE_UP ? depth : -depth), corner.y};
        Point down = {corner.x, corner.y + depth};
        fill(brush, (Point[]){corner, along, down, down}, lines == 3 ? TURF_SHADOW : TURF);
    }
}

static bool is_seen_from_above(const Tilemap *map) {
    return (map->level->has_gravity ? map->level->gravity : map->content->game.gravity) == 0;
}

static void draw_solid(const Brush *brush) {
    const PlainCell *cell = brush->cell;
    Box box = brush->box;
    double line = brush->line;
    fill_from_top(brush, INFINITY, 0, (cell->column + cell->row) % 2 ? ROCK_CHECKER : ROCK);
    if (cell->shape == SHAPE_SOLID) {
        if (!is_solid_at(brush->map, cell->left, 1, 0.5))
            fill_box(brush, (Box){box.left, box.top, box.left + line, box.bottom}, ROCK_EDGE);
        if (!is_solid_at(brush->map, cell->right, 0, 0.5))
            fill_box(brush, (Box){box.right - line, box.top, box.right, box.bottom}, ROCK_EDGE);
        if (!is_solid_at(brush->map, cell->below, 0.5, 0))
            fill_box(brush, (Box){box.left, box.bottom - line, box.right, box.bottom}, ROCK_EDGE);
    }
    double middle =
        ((box.left + box.right) / 2 - cell->box.left) / (cell->box.right - cell->box.left);
    bool reaches_top = greater(brush->top_left, brush->top_right) <= cell->box.top;
    bool has_turf = !is_seen_from_above(brush->map);
    if (has_turf && cell->shape == SHAPE_SOLID) continue_slope(brush);
    if (reaches_top && is_solid_at(brush->map, cell->above, middle, 1)) return;
    double overshoot = brush->top_left == brush->top_right ? 0 : INFINITY;
    if (has_turf) {
        fill_from_top(brush, 3 * line, overshoot, TURF_SHADOW);
        fill_from_top(brush, 2 * line, overshoot, TURF);
    } else {
        fill_from_top(brush, line, overshoot, ROCK_EDGE);
    }
}

static void draw_one_way(const Brush *brush) {
    fill_from_top(brush, 4 * brush->line, 2 * brush->line, PLANK_SHADOW);
    fill_from_top(brush, 2 * brush->line, 2 * brush->line, PLANK);
}

static void draw_ladder(const Brush *brush) {
    Box box = brush->box;
    double line = brush->line;
    double middle = (box.left + box.right) / 2;
    double reach = greater((box.right - box.left) * 3 / 8, 3 * line);
    double spacing = (brush->cell->box.bottom - brush->cell->box.top) / 4;
    for (int rung = 0; rung < 4; rung++) {
        double y = brush->cell->box.top + rung * spacing + line;
        if (y >= box.top && y < box.bottom)
            fill_box(brush, (Box){middle - reach, y, middle + reach, y + line}, RUNG);
    }
    fill_box(brush, (Box){middle - reach, box.top, middle - reach + 1.5 * line, box.bottom}, RAIL);
    fill_box(brush, (Box){middle + reach - 1.5 * line, box.top, middle + reach, box.bottom}, RAIL);
}

static void draw_deadly(const Brush *brush) {
    Box box = brush->box;
    if (brush->cell->above == SHAPE_DEADLY && box.top <= brush->cell->box.top) {
        fill_box(brush, box, SPIKE_SHADOW);
        return;
    }
    int count = (int)clamp(round((box.right - box.left) / (8 * brush->line)), 1, 8);
    double width = (box.right - box.left) / count;
    for (int i = 0; i < count; i++) {
        Point left = {box.left + i * width, box.bottom};
        Point tip = {left.x + width / 2, box.top};
        Point foot = {tip.x, box.bottom};
        Point right = {left.x + width, box.bottom};
        fill(brush, (Point[]){left, tip, foot, foot}, SPIKE);
        fill(brush, (Point[]){foot, tip, right, right}, SPIKE_SHADOW);
    }
}

void tilemap_draw_placeholder(const Tilemap *map, const PlainCell *cell) {
    const CollisionGrid *grid = &map->level->grid;
    const TileShape *shape = &grid->shapes[cell->shape];
    Box box = cell->box;
    double scale_x = (box.right - box.left) / grid->cell_width;
    double scale_y = (box.bottom - box.top) / grid->cell_height;
    for (size_t i = 0; i < shape->piece_count; i++) {
        const TilePiece *piece = &shape->pieces[i];
        Brush brush = {
            .map = map,
            .cell = cell,
            .top_left = box.top + piece->top_left * scale_y,
            .top_right = box.top + piece->top_right * scale_y,
            .bottom_left = box.top + piece->bottom_left * scale_y,
            .bottom_right = box.top + piece->bottom_right * scale_y,
            .line = greater(1, round((box.bottom - box.top) / 16)),
        };
        brush.box = (Box){box.left + piece->left * scale_x, lesser(brush.top_left, brush.top_right),
                          box.left + piece->right * scale_x,
                          greater(brush.bottom_left, brush.bottom_right)};
        switch (piece->kind) {
        case COLLISION_SOLID: draw_solid(&brush); break;
        case COLLISION_ONE_WAY: draw_one_way(&brush); break;
        case COLLISION_LADDER: draw_ladder(&brush); break;
        case COLLISION_DEADLY: draw_deadly(&brush); break;
        case COLLISION_NONE: break;
        }
    }
}
