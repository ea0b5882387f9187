/* The inspector's tabs for building: the prototypes to place, and the tiles to paint with. */
#include "base/text.h"
#include "editor/inspector.h"
#include "editor/thumbnails.h"
#include "levels/grid.h"
#include "media/scene/scenery.h"

#include <math.h>
#include <string.h>

enum {
    ACTOR_COLUMNS = 4,
    ACTOR_HEIGHT = 72,
    TILE_COLUMNS = 8,
    TILE_HEIGHT = 40,
    TERRAIN_HEIGHT = 62
};

/* ---- Prototypes ---- */

static bool is_wanted(const Blueprint *blueprint, const char *wanted) {
    bool found = !*wanted || text_find_any_case(blueprint->type, wanted);
    for (size_t i = 0; i < blueprint->tag_count; i++)
        found = found || text_find_any_case(blueprint->tags[i], wanted);
    return found;
}

static void show_prototype(Inspector *inspector, Ui *ui, Box box, const Blueprint *blueprint) {
    if (!ui_shows(ui, box)) return;
    if (show_choice(ui, box, inspector->placed_type == blueprint->type))
        inspector->placed_type = blueprint->type;
    if (!ui->canvas) return;
    if (ui_hovers(ui, box))
        buffer_printf(&inspector->hint, "%s, from %s:%d", blueprint->type, blueprint->source.file,
                      blueprint->source.line);
    ui_name(ui, box, "Place %s", blueprint->type);
    ui_label(ui, inset(cut_bottom(&box, LINE_HEIGHT + 2), 2, 0), (Ink){FACE_PLAIN, COLOR_TEXT, 0.5},
             "%s", blueprint->type);
    draw_prototype(inspector->session->content, ui, blueprint, inset(box, GAP, 1));
}

/* The game's own come first, and of each kind those with a picture. */
int prototype_rank(Content *content, const Blueprint *blueprint) {
    return 2 * label_is_standard(blueprint->source.file) +
           !value_text(look_of(content, blueprint, "image"));
}

void palette_show_prototypes(Inspector *inspector, Ui *ui, Box room) {
    Content *content = inspector->session->content;
    Box box = inset(cut_top(&room, ROW_HEIGHT + 18), PADDING, 8);
    ui_name(ui, box, "Search");
    if (ui->event && ui->event->control && ui_take_key(ui, "F")) {
        ui->focus = &inspector->filter;
        field_set(&inspector->filter, "");
    }
    FieldResult result =
        field_show(ui, &inspector->filter, box, FACE_PLAIN, "Find a prototype by name or tag");
    if (result != FIELD_IDLE) ui->focus = NULL;
    if (result == FIELD_CANCELLED) field_set(&inspector->filter, "");
    Box rows = ui_scroll_begin(ui, &inspector->palette_scroll, room);
    size_t shown = 0;
    bool lists_all =
        inspector->filter.text.size || strcmp(inspector->session->world->level->format, "wwd") == 0;
    for (int rank = 0; rank < PROTOTYPE_RANKS; rank++) {
        if (rank == PROTOTYPE_RANKS / 2 && shown && !lists_all) {
            cut_top(&rows, GAP);
            ui_label(ui, inset(cut_top(&rows, ROW_HEIGHT), PADDING, 0),
                     (Ink){FACE_PLAIN, COLOR_DIM}, "A search finds the standard library's too.");
            break;
        }
        for (size_t i = 0; i < content_prototype_count(content); i++) {
            const Blueprint *blueprint = content_prototype_at(content, i);
            if (prototype_rank(content, blueprint) != rank ||
                !is_wanted(blueprint, buffer_text(&inspector->filter.text)))
                continue;
            if (result == FIELD_ENTERED && !shown) inspector->placed_type = blueprint->type;
            show_prototype(inspector, ui, next_in_grid(&rows, shown++, ACTOR_COLUMNS, ACTOR_HEIGHT),
                           blueprint);
        }
    }
    ui_scroll_end(ui, &inspector->palette_scroll, rows);
}

void palette_draw_ghost(Inspector *inspector, Ui *ui, const Blueprint *blueprint, Point place) {
    enum { MARKER_SIZE = 8 };
    Content *content = inspector->session->content;
    const ImageFrame *frame = frame_of(content, blueprint);
    Box box = box_around(place.x, place.y, MARKER_SIZE, MARKER_SIZE);
    if (frame) {
        Point scale = {value_as_number(look_of(content, blueprint, "scale_x")),
                       value_as_number(look_of(content, blueprint, "scale_y"))};
        place.x += value_as_number(look_of(content, blueprint, "offset_x"));
        place.y += value_as_number(look_of(content, blueprint, "offset_y"));
        box = box_around(place.x - frame->pivot_x * scale.x, place.y - frame->pivot_y * scale.y,
                         frame->width * fabs(scale.x), frame->height * fabs(scale.y));
    }
    box = stage_to_window(inspector, box);
    if (frame) draw_frame(ui, frame, box, 0xffffffa0U);
    canvas_stroke_box(ui->canvas, box, 1, COLOR_EDITED);
}

/* ---- Tiles ---- */

/* Below an empty cell, so that ground shows its surface. */
static void draw_swatch(Inspector *inspector, Ui *ui, const Layer *like, const Swatch *swatch,
                        Box box) {
    Content *content = inspector->session->content;
    const Blueprint *spawn = swatch->spawn ? content_prototype(content, swatch->spawn) : NULL;
    if (spawn) draw_prototype(content, ui, spawn, box);
    if (swatch->art.frame.file) draw_fitted(ui, &swatch->art.frame, box);
    if (spawn || swatch->art.frame.file) return;
    double size = lesser(box.right - box.left, box.bottom - box.top);
    TileArt arts[] = {{.shape = SHAPE_EMPTY}, swatch->art};
    Cell cells[] = {0, 1};
    Level level = {.grid = inspector->session->world->level->grid, .arts = {arts, COUNT_OF(arts)}};
    Layer layer = {.visible = true,
                   .offset_x = box.left,
                   .offset_y = box.top - size,
                   .tint = COLOR_WHITE,
                   .projection = {.cell_width = size, .cell_height = size},
                   .range = {0, 0, 1, 2},
                   .cells = cells,
                   .tileset = like->tileset,
                   .source = like->source};
    scenery_paint(ui->canvas, media_fonts(inspector->session->media),
                  (Tilemap){content, &level, .view = box, .as_editor = true}, &layer);
}

static void choose_paint(Painting *paint, Tile tile, size_t terrain) {
    paint->tile = tile;
    paint->terrain = terrain;
    if (paint->tool == TOOL_ERASER || paint->tool == TOOL_PICKER) paint->tool = TOOL_BRUSH;
}

static void show_terrain(Inspector *inspector, Ui *ui, Box box, size_t index) {
    Painting *paint = &inspector->paint;
    const Terrain *terrain = &paint->terrains.all.items[index];
    if (!ui_shows(ui, box)) return;
    if (show_choice(ui, box, paint->terrain == index + 1))
        choose_paint(paint, (Tile){true, terrain->picture}, index + 1);
    if (!ui->canvas) return;
    ui_name(ui, box, "Terrain %s", terrain->name);
    if (ui_hovers(ui, box))
        buffer_printf(&inspector->hint, "%s: a terrain, whose edges are chosen for you",
                      terrain->name);
    ui_label(ui, inset(cut_bottom(&box, LINE_HEIGHT + 2), 2, 0), (Ink){FACE_PLAIN, COLOR_TEXT, 0.5},
             "%s", terrain->name);
    array_each (swatch, &paint->swatches.all)
        if (swatch->code == cell_art(terrain->picture))
            draw_swatch(inspector, ui, painted_layer(inspector), swatch, inset(box, GAP, GAP));
}

static void show_swatch(Inspector *inspector, Ui *ui, Box box, const Swatch *swatch) {
    if (!ui_shows(ui, box)) return;
    Painting *paint = &inspector->paint;
    bool is_number = paint->swatches.are_numbers;
    if (show_choice(ui, box, !paint->terrain && cell_art(paint->tile.code) == swatch->code))
        choose_paint(paint, (Tile){is_number, swatch->code}, 0);
    if (!ui->canvas) return;
    Buffer *name = inspector_text(inspector);
    if (is_number)
        buffer_printf(name, "Tile %u", swatch->code);
    else
        buffer_printf(name, "Tile %c", (char)swatch->code);
    ui_name(ui, box, "%s", name->bytes);
    if (ui_hovers(ui, box))
        buffer_printf(&inspector->hint, "%s: %s", name->bytes,
                      swatch->spawn ? swatch->spawn
                      : is_number   ? "as in Tiled"
                                    : SHAPE_NAMES[swatch->art.shape]);
    draw_swatch(inspector, ui, painted_layer(inspector), swatch, inset(box, 3, 3));
}

static void show_layers(Inspector *inspector, Ui *ui, Box *room) {
    const Layer *chosen = painted_layer(inspector);
    size_t shown = 0;
    array_each (layer, &inspector->session->world->level->layers) {
        if (layer->kind != LAYER_TILES || layer->stacked) continue;
        Buffer *name = inspector_text(inspector);
        if (layer->name)
            buffer_append_text(name, layer->name);
        else
            buffer_printf(name, "%s %u", layer->collides ? "Ground" : "Scenery", layer->order + 1);
        if (!ui_button(ui, next_in_grid(room, shown++, 3, ROW_HEIGHT + 2), name->bytes,
                       layer == chosen))
            continue;
        inspector->paint.layer = layer->order + 1;
        inspector->paint.read_at--;
    }
}

static void show_new_level(Inspector *inspector, Ui *ui, Box box) {
    ui_name(ui, box, "New level");
    FieldResult result =
        field_show(ui, &inspector->level_name, box, FACE_PLAIN, "Type a name to start a new level");
    if (result == FIELD_IDLE) return;
    bool worked =
        result == FIELD_CANCELLED ||
        edits_new_level(inspector->session->edits, buffer_text(&inspector->level_name.text));
    if (result == FIELD_ENTERED) inspector_report(inspector, worked);
    if (!worked) return;
    ui->focus = NULL;
    field_set(&inspector->level_name, "");
    stage_follow_camera(inspector);
}

void palette_show_tiles(Inspector *inspector, Ui *ui, Box room) {
    static const char *const TOOLS[TOOL_COUNT] = {"Brush", "Box", "Fill", "Eraser", "Picker"};
    show_new_level(inspector, ui, inset(cut_bottom(&room, ROW_HEIGHT + 18), PADDING, 8));
    cut_top(&room, 2 * GAP);
    if (!painted_layer(inspector)) {
        ui_label(ui, inset(cut_top(&room, ROW_HEIGHT), PADDING, 0), (Ink){FACE_PLAIN, COLOR_DIM},
                 "This level has no tiles.");
        return;
    }
    for (TileTool tool = 0; tool < TOOL_COUNT; tool++)
        if (ui_button(ui, next_in_grid(&room, tool, TOOL_COUNT, ROW_HEIGHT + 2), TOOLS[tool],
                      inspector->paint.tool == tool))
            inspector->paint.tool = tool;
    cut_top(&room, GAP);
    Box rows = ui_scroll_begin(ui, &inspector->palette_scroll, room);
    show_layers(inspector, ui, &rows);
    cut_top(&rows, GAP);
    const Swatches *swatches = painting_swatches(inspector);
    for (size_t i = 0; i < inspector->paint.terrains.all.count; i++)
        show_terrain(inspector, ui, next_in_grid(&rows, i, ACTOR_COLUMNS, TERRAIN_HEIGHT), i);
    if (inspector->paint.terrains.all.count) cut_top(&rows, GAP);
    for (size_t i = 0; i < swatches->all.count; i++)
        show_swatch(inspector, ui, next_in_grid(&rows, i, TILE_COLUMNS, TILE_HEIGHT),
                    &swatches->all.items[i]);
    ui_scroll_end(ui, &inspector->palette_scroll, rows);
}
