/* Cuts the collision of a map's layers, tiles and objects into the level's grid. */
#include "levels/tiled/tiled.h"

#include <math.h>

enum { POLYGON_MAX_POINTS = 2000 };

/* Where a tile's picture lies, and so its shapes. The steps apply in the order of the fields. */
typedef struct {
    Point size; /* of the tile's own image, whose top left its shapes count from */
    Point scale;
    double angle;
    Point centre;
} Frame;

/* What one kind of cell adds to the grid, as a run of `cuts` around its own column and row. */
typedef struct {
    size_t first, count;
} Footprint;

typedef struct {
    Tiled *tiled;
    GridBuilder *grid;
    Source source; /* of the object being cut */
    Cuts cuts;
    Points outline;
    Trapezoids parts;
    ARRAY(Footprint) footprints;
    Map footprint_by_cell; /* keyed by layer and cell */
    bool shown[BASIC_SHAPE_COUNT];
} Cutter;

int tiled_collision_of(Tiled *tiled, const XmlNode *owner, int otherwise) {
    const XmlNode *property = tiled_property(owner, "collision");
    const char *text = tiled_property_text(property);
    if (!text || !*text) return otherwise;
    if (names_alike(text, "false")) return SHAPE_EMPTY;
    int shape = names_alike(text, "true")
                    ? SHAPE_SOLID
                    : parse_choice(tiled->reading, property->source, "collision", text, SHAPE_NAMES,
                                   SHAPE_EMPTY);
    if (!shape || tiled->projection.orientation == ORIENTATION_ORTHOGONAL) return shape;
    report_error(tiled->reading->diagnostics, property->source,
                 "only orthogonal maps have tile collision, and this one is %s",
                 ORIENTATION_NAMES[tiled->projection.orientation]);
    return SHAPE_EMPTY;
}

static void cut_outline(Cutter *cutter, Figure figure, int shape) {
    const Points *outline = &cutter->outline;
    if (shape <= SHAPE_EMPTY || figure == FIGURE_POINT || cutter->grid->overflowed) return;
    if (figure != FIGURE_LINE && outline->count > POLYGON_MAX_POINTS) {
        report_error(cutter->tiled->reading->diagnostics, cutter->source,
                     "a polygon that collides can have at most %d points", POLYGON_MAX_POINTS);
        return;
    }
    /* Cutting a polygon takes the square of its points. */
    size_t work = outline->count * (figure == FIGURE_LINE ? 1 : outline->count);
    if (!tiled_spend(cutter->tiled, work)) return;
    cutter->parts.count = 0;
    if (figure == FIGURE_LINE)
        polyline_cut(outline->items, outline->count, &cutter->parts);
    else
        polygon_cut(outline->items, outline->count, &cutter->parts);
    Collision kind = shape <= SHAPE_DEADLY ? (Collision)shape : COLLISION_SOLID;
    array_each (part, &cutter->parts)
        grid_cut(cutter->grid, kind, part, &cutter->cuts);
}

static void cut_in_frame(Cutter *cutter, const Frame *frame, Figure figure, int shape) {
    array_each (point, &cutter->outline) {
        Point scaled = {(point->x - frame->size.x / 2) * frame->scale.x,
                        (point->y - frame->size.y / 2) * frame->scale.y};
        Point turned = point_turned(scaled, frame->angle);
        *point = (Point){frame->centre.x + turned.x, frame->centre.y + turned.y};
    }
    cut_outline(cutter, figure, shape);
}

static void cut_whole(Cutter *cutter, const Frame *frame, int shape) {
    Points *outline = &cutter->outline;
    outline->count = 0;
    outline_box((Box){0, 0, frame->size.x, frame->size.y}, outline);
    if (shape == SHAPE_SLOPE_UP) outline->items[0] = outline->items[3];
    if (shape == SHAPE_SLOPE_DOWN) outline->items[1] = outline->items[2];
    cut_in_frame(cutter, frame, FIGURE_POLYGON, shape);
}

static const XmlNode *first_shape(const Tiled *tiled, Cell cell) {
    const XmlNode *tile = tiled->origins.items[cell_art(cell)].node;
    const XmlNode *group = tile ? xml_child(tile, "objectgroup") : NULL;
    return group ? xml_child(group, "object") : NULL;
}

static void cut_shapes(Cutter *cutter, Cell cell, const Frame *frame, int shape) {
    Tiled *tiled = cutter->tiled;
    const Scope scope = {tiled->origins.items[cell_art(cell)].tileset->file};
    const Projection flat = {.cell_width = 1, .cell_height = 1};
    for (const XmlNode *node = first_shape(tiled, cell); node; node = node->next) {
        if (!xml_is(node, "object") || !tiled_spend(tiled, sizeof *node)) continue;
        cutter->source = node->source;
        Lineage lineage = tiled_lineage(tiled, &scope, node);
        Figure figure = tiled_outline(tiled, &lineage, &flat, &cutter->outline);
        int own = tiled_collision_of(tiled, node, shape == COLLISION_UNSET ? SHAPE_SOLID : shape);
        cut_in_frame(cutter, frame, figure, own);
    }
}

static Frame frame_of(const Tiled *tiled, Cell cell, Point drawn_size, Point centre) {
    const ImageFrame *image = &tiled->reading->level->arts.items[cell_art(cell)].frame;
    Point size = image->file ? (Point){image->width, image->height} : drawn_size;
    Cell flips = cell_without_diagonal(cell);
    Point scale = {(flips & CELL_FLIP_X ? -1 : 1) * drawn_size.x / size.x,
                   (flips & CELL_FLIP_Y ? -1 : 1) * drawn_size.y / size.y};
    return (Frame){size, scale, cell & CELL_FLIP_DIAGONAL ? 90 : 0, centre};
}

static int shape_of_tile(Tiled *tiled, Cell cell, int otherwise) {
    const TileOrigin *origin = &tiled->origins.items[cell_art(cell)];
    if (origin->tileset) otherwise = tiled_collision_of(tiled, origin->tileset->node, otherwise);
    return tiled_collision_of(tiled, origin->node, otherwise);
}

/* A tile without shapes fills its cell, however large its picture is. */
static void cut_tile(Cutter *cutter, const Layer *layer, Cell cell, int layer_shape) {
    Tiled *tiled = cutter->tiled;
    int shape = shape_of_tile(tiled, cell, layer_shape);
    const TileArt *art = &tiled->reading->level->arts.items[cell_art(cell)];
    Point size = {layer->projection.cell_width, layer->projection.cell_height};
    bool diagonal = cell & CELL_FLIP_DIAGONAL;
    if (!first_shape(tiled, cell)) {
        Point centre = {layer->offset_x + size.x / 2, layer->offset_y + size.y / 2};
        Frame frame = frame_of(tiled, cell, diagonal ? (Point){size.y, size.x} : size, centre);
        cut_whole(cutter, &frame, shape);
        return;
    }
    Point centre = {layer->offset_x + art->offset_x + (diagonal ? art->height : art->width) / 2,
                    layer->offset_y + art->offset_y + size.y -
                        (diagonal ? art->width : art->height) / 2};
    Frame frame = frame_of(tiled, cell, (Point){art->width, art->height}, centre);
    cut_shapes(cutter, cell, &frame, shape);
}

static bool is_still(const Layer *layer) {
    return layer->parallax_x == 1 && layer->parallax_y == 1;
}

static bool lies_on_grid(const Layer *layer) {
    return fmod(layer->offset_x, layer->projection.cell_width) == 0 &&
           fmod(layer->offset_y, layer->projection.cell_height) == 0;
}

/* The first visible tile of each basic shape is what `physics.set_tile` will show. */
static void offer_art(Cutter *cutter, Layer *layer, Cell cell, Footprint footprint) {
    if (!footprint.count || !lies_on_grid(layer)) return;
    layer->collides = true;
    uint16_t shape = cutter->cuts.items[footprint.first].shape;
    if (footprint.count > 1 || shape >= BASIC_SHAPE_COUNT || !layer->visible ||
        cutter->shown[shape])
        return;
    cutter->shown[shape] = true;
    layer->changed_art[shape] = cell;
}

static Footprint footprint_of(Cutter *cutter, size_t layer_index, Cell cell) {
    uint64_t key = (uint64_t)layer_index << 32 | cell;
    const MapSlot *known = map_find(&cutter->footprint_by_cell, key);
    if (known) return cutter->footprints.items[known->number];
    Layer *layer = &cutter->tiled->reading->level->layers.items[layer_index];
    Footprint footprint = {cutter->cuts.count};
    cut_tile(cutter, layer, cell, cutter->tiled->notes.items[layer_index].collision);
    footprint.count = cutter->cuts.count - footprint.first;
    offer_art(cutter, layer, cell, footprint);
    map_insert(&cutter->footprint_by_cell, key)->number = cutter->footprints.count;
    array_push(&cutter->footprints, footprint);
    return footprint;
}

/* Adds the layer's cells to the grid or, before there is one, stretches `extent` over them. */
static void pass_over_layer(Cutter *cutter, size_t index, CellRange *extent) {
    const Layer *layer = &cutter->tiled->reading->level->layers.items[index];
    CellRange range = layer->range;
    Cell previous = 0;
    Footprint footprint = {0};
    int *filled = arena_zeroed(&cutter->tiled->reading->scratch, range.columns + 1, sizeof *filled);
    for (int row = range.row; row < range.row + range.rows && !cutter->grid->overflowed; row++) {
        const Cell *cells = layer_cell(layer, range.column, row);
        int count = 0;
        for (int i = 0; i < range.columns; i++) { /* without a branch, which would often miss */
            filled[count] = i;
            count += cells[i] != 0;
        }
        for (const int *at = filled; at < filled + count; at++) {
            int column = range.column + *at;
            if (cells[*at] != previous) footprint = footprint_of(cutter, index, cells[*at]);
            previous = cells[*at];
            if (footprint.count > 1 && !grid_spend(cutter->grid, footprint.count / 4)) return;
            for (size_t i = 0; i < footprint.count; i++) {
                const Cut *cut = &cutter->cuts.items[footprint.first + i];
                if (!extent)
                    grid_add_shape(cutter->grid, column + cut->column, row + cut->row, cut->shape);
                else if (cut->column || cut->row)
                    *extent = range_union(*extent,
                                          (CellRange){column + cut->column, row + cut->row, 1, 1});
            }
        }
    }
}

static void cut_object(Cutter *cutter, const TiledObject *object) {
    Tiled *tiled = cutter->tiled;
    const LayerObject *shown = &object->shown;
    /* An actor may move or go, so it leaves no wall behind unless it says so itself. */
    int shape = object->type ? SHAPE_EMPTY : tiled->notes.items[object->layer].collision;
    if (shape != SHAPE_EMPTY) shape = shape_of_tile(tiled, shown->cell, shape);
    for (size_t i = object->lineage.count; i-- > 0;)
        shape = tiled_collision_of(tiled, object->lineage.nodes[i], shape);
    bool has_shapes = first_shape(tiled, shown->cell);
    if (shape == SHAPE_EMPTY || (shape == COLLISION_UNSET && !has_shapes)) return;
    cutter->source = object->lineage.nodes[0]->source;
    Point size = {shown->width, shown->height};
    if (shown->points) {
        cutter->outline.count = 0;
        for (size_t i = 0; i < shown->point_count; i++)
            array_push(&cutter->outline, shown->points[i]);
        Frame frame = {.scale = {1, 1}, .centre = tiled_centre(tiled, object)};
        cut_in_frame(cutter, &frame, object->figure, shape);
    } else if (size.x > 0 && size.y > 0) {
        Frame frame = frame_of(tiled, shown->cell, size, tiled_centre(tiled, object));
        frame.angle = shown->angle;
        if (has_shapes)
            cut_shapes(cutter, shown->cell, &frame, shape);
        else
            cut_whole(cutter, &frame, shape);
    }
}

static bool may_collide(Tiled *tiled, size_t index) {
    const Layer *layer = &tiled->reading->level->layers.items[index];
    int shape = tiled->notes.items[index].collision;
    if (shape > SHAPE_EMPTY && !is_still(layer))
        report_error(tiled->reading->diagnostics, layer->source,
                     "a layer with parallax cannot have collision");
    return is_still(layer) && shape != SHAPE_EMPTY;
}

static CellRange range_on_grid(const Layer *layer) {
    CellRange range = layer->range;
    range.column += (int)(layer->offset_x / layer->projection.cell_width);
    range.row += (int)(layer->offset_y / layer->projection.cell_height);
    return range;
}

static void fill_grid(Cutter *cutter) {
    Tiled *tiled = cutter->tiled;
    Level *level = tiled->reading->level;
    array_each (object, &tiled->objects)
        if (is_still(&level->layers.items[object->layer]) && !tiled_is_spent(tiled))
            cut_object(cutter, object);
    size_t object_cuts = cutter->cuts.count;
    CellRange extent = tiled->range;
    for (size_t i = 0; i < object_cuts; i++) {
        const Cut *cut = &cutter->cuts.items[i];
        extent = range_union(extent, (CellRange){cut->column, cut->row, 1, 1});
    }
    for (size_t i = 0; i < level->layers.count; i++) {
        const Layer *layer = &level->layers.items[i];
        if (may_collide(tiled, i)) pass_over_layer(cutter, i, &extent);
        if (layer->collides) extent = range_union(extent, range_on_grid(layer));
    }
    if (!reading_cover(tiled->reading, extent, tiled->source)) return;
    for (size_t i = 0; i < level->layers.count; i++)
        if (cutter->cuts.count > object_cuts && may_collide(tiled, i))
            pass_over_layer(cutter, i, NULL);
    for (size_t i = 0; i < object_cuts; i++) {
        const Cut *cut = &cutter->cuts.items[i];
        grid_add_shape(cutter->grid, cut->column, cut->row, cut->shape);
    }
}

static bool can_show_changes(const Cutter *cutter, const Layer *layer) {
    CellRange grid = cutter->grid->range;
    CellRange both = range_union(grid, range_on_grid(layer));
    return layer->visible && layer->range.columns && is_still(layer) && lies_on_grid(layer) &&
           both.columns == grid.columns && both.rows == grid.rows;
}

/* Shapes that no tile has are shown plain, by the highest layer that collides. Where the collision
 * itself is hidden, the highest layer of art stands in for that. */
static void show_other_changes(Cutter *cutter) {
    Level *level = cutter->tiled->reading->level;
    Layer *highest = NULL;
    array_each (layer, &level->layers)
        if (can_show_changes(cutter, layer) && (layer->collides || !highest || !highest->collides))
            highest = layer;
    if (highest) highest->collides = true;
    for (Cell shape = 0; highest && shape < BASIC_SHAPE_COUNT; shape++)
        if (!cutter->shown[shape]) highest->changed_art[shape] = shape;
}

static void warn_of_unused_shapes(Tiled *tiled) {
    for (Cell art = 0; art < tiled->origins.count; art++) {
        shape_of_tile(tiled, art, COLLISION_UNSET);
        const XmlNode *shape = first_shape(tiled, art);
        if (!shape) continue;
        report_warning(tiled->reading->diagnostics, shape->source,
                       "only orthogonal maps have tile collision, so these shapes are not used");
        break;
    }
    array_each (object, &tiled->objects)
        for (size_t i = 0; i < object->lineage.count; i++)
            tiled_collision_of(tiled, object->lineage.nodes[i], COLLISION_UNSET);
}

void tiled_build_grid(Tiled *tiled) {
    Cutter cutter = {tiled, &tiled->reading->grid};
    grid_begin(cutter.grid, tiled->projection.cell_width, tiled->projection.cell_height);
    if (tiled->projection.orientation != ORIENTATION_ORTHOGONAL) {
        warn_of_unused_shapes(tiled);
        return;
    }
    fill_grid(&cutter);
    show_other_changes(&cutter);
    array_free(&cutter.cuts);
    array_free(&cutter.outline);
    array_free(&cutter.parts);
    array_free(&cutter.footprints);
    map_free(&cutter.footprint_by_cell);
}
