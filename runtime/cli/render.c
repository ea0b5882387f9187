/* troupe render: a whole level as one picture. */
#include "base/text.h"
#include "cli/commands.h"
#include "cli/level_file.h"
#include "media/gfx/png_stream.h"
#include "media/scene/scenery.h"
#include "media/text/text.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { MAX_SIDE = 1 << 18, BAND_PIXELS = 1 << 20, MIN_BAND_ROWS = 64, MARKER_REACH = 32 };

static const double MAX_PIXELS = 0x1p32;
static const uint32_t MARKER_COLOR = 0xffd75eff;
static const uint32_t MARKER_OUTLINE = 0x1a1c2cff;

typedef struct {
    const LevelFile *opened;
    bool tiles_only;
    Box extent;
    int width;
    Canvas *canvas;
    Fonts *fonts;
} Rendering;

/* As Tiled has it: the map, wherever its layers' offsets put it, and its image layers. LDtk
 * cuts a level off at its edges. */
static Box extent_of(const Level *level) {
    Box map = level->bounds;
    if (strcmp(level->format, "ldtk") == 0) return map;
    Box extent = map;
    for (size_t i = 0; i < level->layers.count; i++) {
        const Layer *layer = &level->layers.items[i];
        extent =
            box_union(extent, (Box){map.left + layer->offset_x, map.top + layer->offset_y,
                                    map.right + layer->offset_x, map.bottom + layer->offset_y});
    }
    return (Box){floor(extent.left), floor(extent.top), ceil(extent.right), ceil(extent.bottom)};
}

/* Levels that have no object layers still show where their actors are. */
static void draw_markers(const Rendering *rendering, Box view) {
    const Level *level = rendering->opened->level;
    TextStyle style = {.font = fonts_builtin(rendering->fonts),
                       .scale = 1,
                       .anchor_x = 0.5,
                       .anchor_y = 1,
                       .color = MARKER_COLOR,
                       .outline = MARKER_OUTLINE};
    for (size_t i = 0; i < level->placements.count; i++) {
        const Placement *placement = &level->placements.items[i];
        Point at = {placement->x, placement->y};
        if (!placement->has_y || at.y < view.top - MARKER_REACH ||
            at.y > view.bottom + MARKER_REACH)
            continue;
        canvas_fill_box(rendering->canvas, box_around(at.x, at.y, 6, 6), MARKER_OUTLINE);
        canvas_fill_box(rendering->canvas, box_around(at.x, at.y, 4, 4), MARKER_COLOR);
        text_draw(rendering->canvas, &style, placement->type, strlen(placement->type),
                  (Point){at.x, at.y - 4});
    }
}

static uint32_t *paint_band(void *context, int top, int rows) {
    const Rendering *rendering = context;
    const Level *level = rendering->opened->level;
    uint32_t *pixels = canvas_pixels(rendering->canvas);
    memset(pixels, 0, (size_t)rendering->width * rows * sizeof *pixels);
    Box view = rendering->extent;
    view.top += top;
    view.bottom = view.top + rows;
    canvas_set_view(rendering->canvas, (Point){view.left, view.top}, 1);
    Tilemap map = {rendering->opened->content, level, .view = view, .as_editor = true};
    bool has_objects = false;
    for (size_t i = 0; i < level->layers.count; i++) {
        const Layer *layer = &level->layers.items[i];
        has_objects |= layer->kind == LAYER_OBJECTS;
        if (layer->kind != LAYER_OBJECTS || !rendering->tiles_only)
            scenery_paint(rendering->canvas, rendering->fonts, map, layer);
    }
    if (!has_objects && !rendering->tiles_only) draw_markers(rendering, view);
    return pixels;
}

static void render(LevelFile *opened, const Options *options) {
    Rendering rendering = {opened, options->tiles_only, extent_of(opened->level)};
    double width = rendering.extent.right - rendering.extent.left;
    double height = rendering.extent.bottom - rendering.extent.top;
    Source source = {opened->level->files.items[0]->label};
    if (width < 1 || height < 1) {
        report_error(&opened->diagnostics, source, "the level has no tiles to draw");
        return;
    }
    if (greater(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
        report_error(
            &opened->diagnostics, source,
            "a picture of %.0f by %.0f pixels is past the limits of %d a side and %.0f in all",
            width, height, MAX_SIDE, MAX_PIXELS);
        return;
    }
    /* Tiled knows nothing of a layer's property z. */
    if (opened->level->tilesets) array_sort(&opened->level->layers, layers_compare_order);
    rendering.width = (int)width;
    int band_rows = (int)lesser(greater(BAND_PIXELS / width, MIN_BAND_ROWS), height);
    Textures *textures = textures_create(opened->content->files, &opened->diagnostics);
    rendering.canvas = canvas_create(textures, rendering.width, band_rows);
    rendering.fonts = fonts_create(opened->content, textures);
    const char *path = options->operands[1];
    if (!png_stream_write(path, rendering.width, (int)height, band_rows, paint_band, &rendering))
        report_error(&opened->diagnostics, (Source){names_intern(opened->names, path)},
                     "cannot write the picture: %s", strerror(errno));
    fonts_destroy(rendering.fonts);
    canvas_destroy(rendering.canvas);
    textures_destroy(textures);
}

int command_render(const Options *options) {
    /* This keeps a slip, such as two levels or swapped names, from writing over a level. */
    if (!text_ends_with(options->operands[1], ".png"))
        return usage_error("the picture's name must end in .png, and '%s' does not",
                           options->operands[1]);
    LevelFile opened;
    if (level_file_open(&opened, options)) render(&opened, options);
    return level_file_close(&opened);
}
