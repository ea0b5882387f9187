/* The tools that paint tiles on the stage. */
#include "base/color.h"
#include "base/hash.h"
#include "editor/inspector.h"
#include "levels/tile_names.h"

#include <math.h>

enum { MAX_RECTANGLE_CELLS = 1 << 22 };

const Layer *painted_layer(const Inspector *inspector) {
    const Level *level = inspector->session->world->level;
    array_each (layer, &level->layers)
        if (layer->kind == LAYER_TILES && layer->order + 1 == inspector->paint.layer) return layer;
    return level_tile_layer(level, NULL);
}

/* They are read again after a reload, unless that is the brush's own. */
const Swatches *painting_swatches(Inspector *inspector) {
    const Session *session = inspector->session;
    const Layer *layer = painted_layer(inspector);
    Painting *paint = &inspector->paint;
    const Level *level = session->world->level;
    bool is_stale = paint->read_at != session->reload_count && !session->edits->joins_steps;
    if (!is_stale && paint->level == level->path && paint->layer == layer->order + 1)
        return &paint->swatches;
    array_free(&paint->swatches.all);
    paint->swatches = level_swatches(session->content, level, layer,
                                     level->path && level_takes_patch(session->content, level));
    terrains_free(&paint->terrains);
    paint->terrains = level_terrains(session->content, level);
    if (paint->level != level->path || !paint->layer) {
        paint->tile = paint->swatches.are_numbers ? (Tile){true, 1} : (Tile){false, '#'};
        paint->terrain = 1;
    }
    if (paint->terrain > paint->terrains.all.count) paint->terrain = 0;
    paint->level = level->path;
    paint->layer = layer->order + 1;
    paint->read_at = session->reload_count;
    return &paint->swatches;
}

static Tile empty_tile(Inspector *inspector) {
    return painting_swatches(inspector)->are_numbers ? (Tile){true, 0} : (Tile){false, '.'};
}

/* A layer with parallax is drawn away from where its cells are. */
static Point parallax_shift(const Inspector *inspector, const Layer *layer) {
    Box view = stage_view(inspector);
    Point origin = inspector->session->world->level->parallax_origin;
    return (Point){((view.left + view.right) / 2 - origin.x) * (1 - layer->parallax_x),
                   ((view.top + view.bottom) / 2 - origin.y) * (1 - layer->parallax_y)};
}

static PaintedCell cell_under(Inspector *inspector, const Layer *layer, Point mouse) {
    Point point = stage_to_world(inspector, mouse);
    Point shift = parallax_shift(inspector, layer);
    Tile empty = empty_tile(inspector);
    return layer_cell_under(layer, (Point){point.x - shift.x, point.y - shift.y},
                            inspector->paint.tool == TOOL_ERASER ? empty : inspector->paint.tile);
}

static CellRange range_between(PaintedCell a, PaintedCell b) {
    return range_union((CellRange){a.column, a.row, 1, 1}, (CellRange){b.column, b.row, 1, 1});
}

/* A patch cannot grow a level, so there a stroke stays within it. */
static void add_cell(Inspector *inspector, const Layer *layer, PaintedCell cell) {
    bool is_erasing = cell.tile.code == empty_tile(inspector).code;
    const Session *session = inspector->session;
    const Level *level = session->world->level;
    bool grows = level->path && !level_takes_patch(session->content, level);
    if (range_holds(layer->range, cell.column, cell.row) || (grows && !is_erasing))
        array_push(&inspector->paint.stroke, cell);
}

static void add_line(Inspector *inspector, const Layer *layer, PaintedCell from, PaintedCell to) {
    int across = to.column - from.column;
    int down = to.row - from.row;
    int steps = (int)greater(abs(across), abs(down));
    PaintedCell last = from;
    for (int i = 1; i <= steps; i++) {
        PaintedCell cell = {from.column + (int)lround((double)across * i / steps),
                            from.row + (int)lround((double)down * i / steps), to.tile};
        /* A terrain joins up only with the cells beside it. */
        if (inspector->paint.terrain && cell.column != last.column && cell.row != last.row)
            add_cell(inspector, layer, (PaintedCell){cell.column, last.row, to.tile});
        add_cell(inspector, layer, cell);
        last = cell;
    }
}

static void add_rectangle(Inspector *inspector, const Layer *layer, CellRange range, Tile tile) {
    if ((double)range.columns * range.rows > MAX_RECTANGLE_CELLS) return;
    for (int row = range.row; row < range.row + range.rows; row++)
        for (int column = range.column; column < range.column + range.columns; column++)
            add_cell(inspector, layer, (PaintedCell){column, row, tile});
}

/* To a terrain's fill, the variations of a tile are all one. */
static uint64_t kind_of_cell(const Inspector *inspector, Cell cell) {
    const Painting *paint = &inspector->paint;
    if (!paint->terrain) return cell;
    const TerrainSet *set =
        &paint->terrains.sets.items[paint->terrains.all.items[paint->terrain - 1].set];
    uint8_t colors[TERRAIN_SIDES];
    uint32_t number = level_tile_name(inspector->session->world->level, cell).number;
    return terrain_colors_of(set, number, colors) ? hash_bytes(colors, sizeof colors, 0) : cell;
}

/* It flows round the characters that place actors, which look like empty cells. */
static void add_flood(Inspector *inspector, const Layer *layer, PaintedCell start) {
    static const int STEPS[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    CellRange range = layer->range;
    if (!range_holds(range, start.column, start.row)) return;
    uint64_t old = kind_of_cell(inspector, *layer_cell(layer, start.column, start.row));
    bool *is_seen = memory_zeroed((size_t)range.columns * range.rows, sizeof *is_seen);
    array_each (placement, &inspector->session->world->level->placements) {
        if (!placement->symbol || placement->tiles != layer->order + 1) continue;
        /* One that stands on its cell's floor is written at the very edge. */
        Point written = {placement->x, placement->y + placement->lift - 0.5};
        PaintedCell own = layer_cell_under(layer, written, start.tile);
        if (range_holds(range, own.column, own.row))
            is_seen[layer_cell(layer, own.column, own.row) - layer->cells] = true;
    }
    PaintedCells *found = &inspector->paint.stroke;
    size_t next = found->count;
    array_push(found, start);
    for (; next < found->count; next++) {
        for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
            PaintedCell cell = found->items[next];
            cell.column += STEPS[i][0];
            cell.row += STEPS[i][1];
            if (!range_holds(range, cell.column, cell.row)) continue;
            const Cell *own = layer_cell(layer, cell.column, cell.row);
            if (is_seen[own - layer->cells] || kind_of_cell(inspector, *own) != old) continue;
            is_seen[own - layer->cells] = true;
            array_push(found, cell);
        }
    }
    free(is_seen);
}

static void pick(Inspector *inspector, const Layer *layer, PaintedCell at) {
    const Swatches *swatches = painting_swatches(inspector);
    Cell cell =
        range_holds(layer->range, at.column, at.row) ? *layer_cell(layer, at.column, at.row) : 0;
    const Swatch *swatch = swatch_of_cell(swatches, inspector->session->world->level, cell);
    if (!cell)
        inspector->paint.tile = empty_tile(inspector);
    else if (swatches->are_numbers)
        inspector->paint.tile =
            (Tile){true, level_tile_name(inspector->session->world->level, cell).number};
    else if (swatch)
        inspector->paint.tile = (Tile){false, swatch->code};
    inspector->paint.tool = TOOL_BRUSH;
    inspector->paint.terrain = 0;
}

void painting_take_mouse(Inspector *inspector, Ui *ui, Box viewport) {
    const Layer *layer = painted_layer(inspector);
    if (!layer) return;
    Painting *paint = &inspector->paint;
    PaintedCell cell = cell_under(inspector, layer, ui->mouse);
    bool is_freehand = paint->tool == TOOL_BRUSH || paint->tool == TOOL_ERASER;
    if (ui_take_press(ui, viewport)) {
        paint->anchor = cell;
        if (paint->tool == TOOL_PICKER) {
            pick(inspector, layer, cell);
            return;
        }
        stage_hold(inspector, ui, paint);
        if (is_freehand) add_cell(inspector, layer, cell);
        if (paint->tool == TOOL_FILL) add_flood(inspector, layer, cell);
    }
    if (ui->held == paint && ui_take(ui, WINDOW_MOTION) && is_freehand) {
        add_line(inspector, layer, paint->anchor, cell);
        paint->anchor = cell;
    }
    if (stage_released(inspector, ui, paint) && paint->tool == TOOL_RECTANGLE)
        add_rectangle(inspector, layer, range_between(paint->anchor, cell), cell.tile);
}

/* A finite Tiled map that grows to the left or up moves all that is in it, so the view goes along.
 */
static void follow_growth(Inspector *inspector, CellRange painted) {
    const Level *level = inspector->session->world->level;
    Point cells = {greater(-painted.column, 0), greater(-painted.row, 0)};
    if (!level->tilesets || level->is_infinite || (cells.x == 0 && cells.y == 0)) return;
    const Projection *projection = &painted_layer(inspector)->projection;
    Box view = stage_view(inspector);
    stage_centre_on(inspector,
                    (Point){(view.left + view.right) / 2 + cells.x * projection->cell_width,
                            (view.top + view.bottom) / 2 + cells.y * projection->cell_height});
    inspector->paint.anchor.column += (int)cells.x;
    inspector->paint.anchor.row += (int)cells.y;
}

void painting_make_stroke(Inspector *inspector) {
    Painting *paint = &inspector->paint;
    Edits *edits = inspector->session->edits;
    if (!paint->stroke.count) return;
    bool worked = paint->terrain ? edits_paint_terrain(edits, paint->layer - 1, paint->terrain - 1,
                                                       paint->tool == TOOL_ERASER, &paint->stroke)
                                 : edits_paint(edits, paint->layer - 1, &paint->stroke);
    inspector_report(inspector, worked);
    if (worked) follow_growth(inspector, painted_range(&paint->stroke));
    paint->stroke.count = 0;
}

static Box box_of_cells(const Inspector *inspector, const Layer *layer, CellRange range) {
    Box box = projection_bounds(&layer->projection, range);
    Point shift = parallax_shift(inspector, layer);
    shift = (Point){shift.x + layer->offset_x, shift.y + layer->offset_y};
    return stage_to_window(inspector, (Box){box.left + shift.x, box.top + shift.y,
                                            box.right + shift.x, box.bottom + shift.y});
}

void painting_draw(Inspector *inspector, Ui *ui, Box viewport) {
    const Layer *layer = painted_layer(inspector);
    if (!layer) return;
    const Painting *paint = &inspector->paint;
    Box edge = box_of_cells(inspector, layer, layer->range);
    canvas_stroke_box(ui->canvas, inset(edge, -4, -4), 4, color_faded(COLOR_SUNKEN, 0.6));
    canvas_stroke_box(ui->canvas, inset(edge, -3, -3), 2, COLOR_ACCENT);
    if (!ui_hovers(ui, viewport) && ui->held != paint) return;
    PaintedCell cell = cell_under(inspector, layer, ui->mouse);
    bool is_stretched = ui->held == paint && paint->tool == TOOL_RECTANGLE;
    Box box =
        box_of_cells(inspector, layer, range_between(is_stretched ? paint->anchor : cell, cell));
    ui_fill(ui, box, color_faded(COLOR_EDITED, 0.25));
    canvas_stroke_box(ui->canvas, box, 2, COLOR_EDITED);
}
