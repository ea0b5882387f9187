#include "media/scene/tilemap.h"

#include "base/color.h"
#include "base/hash.h"
#include "levels/polygon.h"
#include "media/scene/tilemap_placeholder.h"

#include <math.h>

/* The frames of a tileset, from 1, as docs/levels.md lists them. */
enum {
    FRAME_SOLID = 1,
    FRAME_ENCLOSED = 16,
    FRAME_ONE_WAY,
    FRAME_LADDER,
    FRAME_DEADLY,
    FRAME_SLOPE_UP,
    FRAME_SLOPE_DOWN,
    FRAME_UNDER_SLOPE_UP,
    FRAME_UNDER_SLOPE_DOWN,
    FRAME_LADDER_TOP,
    FRAME_FIRST_VARIATION,
    FRAME_LAST_VARIATION = 32,
};

/* Of one layer in one view, which may be zoomed out without limit. */
enum { MAX_REPEATS = 1 << 20 };

/* One layer being drawn. */
typedef struct {
    const Tilemap *map;
    const Layer *layer;
    Point shift;          /* from the layer to the world */
    const Image *tileset; /* NULL without one */
    Box anchors;          /* only cells anchored in here are drawn */
    Period *period;       /* narrowed by each tile that animates */
} Pass;

/* It errs on the short side, so that rounding never makes a step late. */
static void narrow_period(const Pass *pass, double since, double left) {
    const double margin = 1e-6;
    double now = pass->map->seconds;
    pass->period->from = greater(pass->period->from, now - greater(since - margin, 0));
    pass->period->until = lesser(pass->period->until, now + greater(left - margin, 0));
}

static const TileArt *art_now(const Pass *pass, Cell cell) {
    const Tilemap *map = pass->map;
    const TileArt *arts = map->level->arts.items;
    const TileArt *art = &arts[cell_art(cell)];
    if (!art->step_count) return art;
    double length = art->steps[art->step_count - 1].until;
    double time = length > 0 ? fmod(map->seconds, length) : 0;
    size_t step = 0;
    while (step + 1 < art->step_count && art->steps[step].until <= time)
        step++;
    if (length > 0)
        narrow_period(pass, time - (step ? art->steps[step - 1].until : 0),
                      art->steps[step].until - time);
    return &arts[art->steps[step].art];
}

static Stamp stamp_of(const Pass *pass, const TileArt *art, Cell cell) {
    return (Stamp){.frame = art->frame,
                   .width = art->width,
                   .height = art->height,
                   .flip_x = cell & CELL_FLIP_X,
                   .flip_y = cell & CELL_FLIP_Y,
                   .tint = pass->layer->tint};
}

static void put_stamp(const Pass *pass, const Stamp *stamp) {
    pass->map->painter.stamp(pass->map->painter.context, stamp);
}

static void draw_art(const Pass *pass, const TileArt *art, Cell cell, Point anchor) {
    Stamp stamp = stamp_of(pass, art, cell);
    Point half = {art->width / 2, art->height / 2};
    if (pass->layer->projection.orientation == ORIENTATION_HEXAGONAL) {
        stamp.angle = (cell & CELL_FLIP_DIAGONAL ? 60 : 0) + (cell & CELL_TURN_120 ? 120 : 0);
    } else if (cell & CELL_FLIP_DIAGONAL) {
        stamp = stamp_of(pass, art, cell_without_diagonal(cell));
        stamp.angle = 90;
        half = (Point){half.y, half.x};
    }
    stamp.x = anchor.x + art->offset_x + half.x;
    stamp.y = anchor.y + art->offset_y - half.y;
    put_stamp(pass, &stamp);
}

static Cell cell_now(const Pass *pass, int column, int row) {
    if (pass->map->tiles) return tiles_cell(pass->map->tiles, pass->layer, column, row);
    return *layer_cell(pass->layer, column, row);
}

/* Outside the layer counts as solid, so that the ground has no rim there. */
static uint16_t shape_now(const Pass *pass, int column, int row) {
    CellRange range = pass->layer->range;
    if (column < range.column || column >= range.column + range.columns || row < range.row ||
        row >= range.row + range.rows)
        return SHAPE_SOLID;
    return pass->map->level->arts.items[cell_art(cell_now(pass, column, row))].shape;
}

static bool is_ground(uint16_t shape) {
    return shape == SHAPE_SOLID || shape == SHAPE_SLOPE_UP || shape == SHAPE_SLOPE_DOWN;
}

static size_t solid_frame(const PlainCell *cell, size_t frame_count) {
    if (cell->above == SHAPE_SLOPE_UP) return FRAME_UNDER_SLOPE_UP;
    if (cell->above == SHAPE_SLOPE_DOWN) return FRAME_UNDER_SLOPE_DOWN;
    size_t frame = FRAME_SOLID + is_ground(cell->above) + 2 * is_ground(cell->right) +
                   4 * is_ground(cell->below) + 8 * is_ground(cell->left);
    if (frame != FRAME_ENCLOSED) return frame;
    /* A quarter of the cells vary. */
    size_t choices = 4 * (FRAME_LAST_VARIATION - FRAME_FIRST_VARIATION + 1);
    uint64_t place = (uint64_t)(uint32_t)cell->column << 32 | (uint32_t)cell->row;
    size_t variation = FRAME_FIRST_VARIATION + hash_integer(place + 1) % choices;
    return variation <= FRAME_LAST_VARIATION && variation <= frame_count ? variation : frame;
}

static size_t automatic_frame(const PlainCell *cell, size_t frame_count) {
    switch (cell->shape) {
    case SHAPE_SOLID: return solid_frame(cell, frame_count);
    case SHAPE_ONE_WAY: return FRAME_ONE_WAY;
    case SHAPE_LADDER:
        return cell->above == SHAPE_LADDER || is_ground(cell->above) ? FRAME_LADDER
                                                                     : FRAME_LADDER_TOP;
    case SHAPE_DEADLY: return FRAME_DEADLY;
    case SHAPE_SLOPE_UP: return FRAME_SLOPE_UP;
    case SHAPE_SLOPE_DOWN: return FRAME_SLOPE_DOWN;
    default: return 0;
    }
}

static void draw_plain(const Pass *pass, const TileArt *art, int column, int row, Point anchor) {
    const Projection *projection = &pass->layer->projection;
    Box box = {anchor.x, anchor.y - projection->cell_height, anchor.x + projection->cell_width,
               anchor.y};
    PlainCell cell = {box, column, row, art->shape, .tint = pass->layer->tint};
    if (art->shape) {
        cell.above = shape_now(pass, column, row - 1);
        cell.right = shape_now(pass, column + 1, row);
        cell.below = shape_now(pass, column, row + 1);
        cell.left = shape_now(pass, column - 1, row);
    }
    size_t frame_count = pass->tileset ? pass->tileset->frame_count : 0;
    size_t frame = art->tileset_frame ? art->tileset_frame : automatic_frame(&cell, frame_count);
    if (frame && frame <= frame_count) {
        TileArt framed = {.frame = pass->tileset->frames[frame - 1],
                          .width = projection->cell_width,
                          .height = projection->cell_height};
        draw_art(pass, &framed, 0, anchor);
        return;
    }
    if (art->color) tilemap_fill_box(pass->map, box, color_tinted(art->color, cell.tint));
    tilemap_draw_placeholder(pass->map, &cell);
}

static void draw_cell(void *context, int column, int row) {
    const Pass *pass = context;
    Cell cell = cell_now(pass, column, row);
    if (!cell) return;
    Point anchor = projection_anchor(&pass->layer->projection, column, row);
    Box within = pass->anchors;
    if (anchor.x < within.left || anchor.x >= within.right || anchor.y < within.top ||
        anchor.y >= within.bottom)
        return;
    anchor = (Point){anchor.x + pass->shift.x, anchor.y + pass->shift.y};
    const TileArt *art = art_now(pass, cell);
    if (art->frame.file)
        draw_art(pass, art, cell, anchor);
    else
        draw_plain(pass, art, column, row, anchor);
}

static Box view_in_layer(const Pass *pass, double margin) {
    Box view = pass->map->view;
    return (Box){view.left - pass->shift.x - margin, view.top - pass->shift.y - margin,
                 view.right - pass->shift.x + margin, view.bottom - pass->shift.y + margin};
}

static void draw_tiles(Pass *pass) {
    const Layer *layer = pass->layer;
    const Painter *painter = &pass->map->painter;
    if (painter->cells && painter->cells(painter->context, pass->map, layer, pass->shift)) return;
    projection_visit(&layer->projection, layer->range, view_in_layer(pass, layer->overhang),
                     draw_cell, pass);
}

static void draw_image(Pass *pass) {
    const TileArt *art = art_now(pass, pass->layer->image);
    Box extent = {0, 0, art->width, art->height};
    if (art->frame.file && boxes_overlap(extent, view_in_layer(pass, 0)))
        draw_art(pass, art, 0, (Point){pass->shift.x, pass->shift.y + art->height});
}

/* Draws the layer once, or as often as it takes to cover the view. */
static void draw_repeats(Pass *pass, double width, double height, void (*draw)(Pass *)) {
    if (width <= 0 || height <= 0) return;
    Box view = view_in_layer(pass, 0);
    Point first = pass->shift;
    int across = 1;
    int down = 1;
    if (pass->layer->repeat_x) {
        first.x += floor(view.left / width) * width;
        across = (int)clamp(ceil((pass->map->view.right - first.x) / width), 1, MAX_REPEATS);
    }
    if (pass->layer->repeat_y) {
        first.y += floor(view.top / height) * height;
        down = (int)clamp(ceil((pass->map->view.bottom - first.y) / height), 1, MAX_REPEATS);
        down = (int)lesser(down, (double)MAX_REPEATS / across);
    }
    for (int y = 0; y < down; y++) {
        for (int x = 0; x < across; x++) {
            pass->shift = (Point){first.x + x * width, first.y + y * height};
            draw(pass);
        }
    }
}

static void draw_line(const Pass *pass, Point from, Point to) {
    double length = hypot(to.x - from.x, to.y - from.y);
    if (length == 0) return;
    Point side = {(from.y - to.y) / length, (to.x - from.x) / length};
    Point corners[] = {{from.x + side.x, from.y + side.y},
                       {to.x + side.x, to.y + side.y},
                       {to.x - side.x, to.y - side.y},
                       {from.x - side.x, from.y - side.y}};
    pass->map->painter.fill(pass->map->painter.context, corners, pass->layer->outline_color);
}

static Point outline_point(const LayerObject *object, Point centre, size_t index) {
    Point corner = {(index == 1 || index == 2 ? 0.5 : -0.5) * greater(object->width, 8),
                    (index >= 2 ? 0.5 : -0.5) * greater(object->height, 8)};
    Point offset = object->points ? object->points[index] : point_turned(corner, object->angle);
    return (Point){centre.x + offset.x, centre.y + offset.y};
}

static void draw_object(const Pass *pass, const LayerObject *object) {
    Point centre = {object->x + pass->shift.x, object->y + pass->shift.y};
    uint32_t tint = color_faded(pass->layer->tint, object->opacity);
    const TileArt *art = art_now(pass, object->cell);
    const ObjectText *text = object->text;
    if (art->frame.file) {
        Stamp stamp = stamp_of(pass, art, object->cell);
        stamp.x = centre.x;
        stamp.y = centre.y;
        stamp.width = object->width;
        stamp.height = object->height;
        stamp.angle = object->angle;
        stamp.tint = tint;
        put_stamp(pass, &stamp);
    } else if (text) {
        Caption caption = {text->text,
                           centre.x - object->width / 2,
                           centre.y - object->height / 2,
                           object->width,
                           object->height,
                           text->size,
                           color_tinted(text->color, tint),
                           text->horizontal,
                           text->vertical,
                           text->wrap};
        pass->map->painter.text(pass->map->painter.context, &caption);
    } else {
        size_t count = object->points ? object->point_count : 4;
        for (size_t i = object->open; i < count; i++)
            draw_line(pass, outline_point(object, centre, (i + count - 1) % count),
                      outline_point(object, centre, i));
    }
}

static int compare_addresses(const void *a, const void *b) {
    const SpatialEntry *left = *(SpatialEntry *const *)a;
    const SpatialEntry *right = *(SpatialEntry *const *)b;
    return (left > right) - (left < right);
}

static void draw_objects(const Pass *pass) {
    if (pass->map->as_editor) {
        for (size_t i = 0; i < pass->layer->objects.count; i++)
            draw_object(pass, &pass->layer->objects.items[i]);
        return;
    }
    SpatialEntries found = {0};
    spatial_query(&pass->layer->index, view_in_layer(pass, 0), &found);
    array_sort(&found, compare_addresses);
    array_each (entry, &found)
        draw_object(pass, CONTAINER_OF(*entry, LayerObject, entry));
    array_free(&found);
}

static Point shift_of(const Tilemap *map, const Layer *layer) {
    Point shift = {layer->offset_x, layer->offset_y};
    if (map->as_editor) return shift;
    Point origin = map->level->parallax_origin;
    Point centre = {(map->view.left + map->view.right) / 2, (map->view.top + map->view.bottom) / 2};
    shift.x += (centre.x - origin.x) * (1 - layer->parallax_x);
    shift.y += (centre.y - origin.y) * (1 - layer->parallax_y);
    return shift;
}

static void begin_tiles(Pass *pass) {
    const Layer *layer = pass->layer;
    const Tilemap *map = pass->map;
    if (layer->tileset) pass->tileset = content_image(map->content, layer->tileset, layer->source);
}

void tilemap_draw(const Tilemap *map, const Layer *layer) {
    if (!layer->visible) return;
    Pass pass = {map, layer, shift_of(map, layer),
                 .anchors = {-INFINITY, -INFINITY, INFINITY, INFINITY}, .period = &(Period){0}};
    const TileArt *image = &map->level->arts.items[layer->image];
    switch (layer->kind) {
    case LAYER_TILES:
        begin_tiles(&pass);
        draw_repeats(&pass, layer->range.columns * layer->projection.cell_width,
                     layer->range.rows * layer->projection.cell_height, draw_tiles);
        break;
    case LAYER_IMAGE: draw_repeats(&pass, image->width, image->height, draw_image); break;
    case LAYER_OBJECTS: draw_objects(&pass); break;
    }
}

Period tilemap_draw_anchored(const Tilemap *map, const Layer *layer, Box anchors) {
    Period period = {-INFINITY, INFINITY};
    Pass pass = {map, layer, .anchors = anchors, .period = &period};
    begin_tiles(&pass);
    const Projection *projection = &layer->projection;
    Box cells = {anchors.left, anchors.top - projection->cell_height,
                 anchors.right + projection->cell_width, anchors.bottom};
    projection_visit(projection, layer->range, cells, draw_cell, &pass);
    return period;
}
