/* The inspector's work in the game's view. Its parts:
 *   stage.c, stage_view.c     what is drawn over the game; panning and zooming
 *   handles.h                 properties that are dragged there
 *   palettes.c                prototypes and tiles to choose from
 *   placing.c, selection.c    the mouse's work there on actors
 *   painting.c                and on tiles */
#pragma once
#include "editor/edits.h"
#include "editor/handles.h"
#include "levels/swatches.h"
#include "levels/tiled/terrains.h"

typedef enum {
    TOOL_BRUSH,
    TOOL_RECTANGLE,
    TOOL_FILL,
    TOOL_ERASER,
    TOOL_PICKER,
    TOOL_COUNT
} TileTool;

typedef struct {
    TileTool tool;
    Tile tile;
    uint32_t layer;      /* 1 + its order, or zero before one is chosen */
    PaintedCell anchor;  /* a rectangle's first corner, or where the brush last was */
    PaintedCells stroke; /* waiting for `painting_make_stroke` */
    Swatches swatches;
    Terrains terrains;
    size_t terrain;   /* 1 + the index of the one that is painted in place of `tile`, or zero */
    Name level;       /* whose swatches they are */
    uint32_t read_at; /* the session's count of reloads then */
} Painting;

typedef struct {
    Clipboard clipboard;
    KnobDrag knob_drag;
    Point last_placed;
} Stage;

void stage_free(Inspector *inspector);
void stage_make_wanted(Inspector *inspector); /* the edits that the mouse has asked for */

void palette_show_prototypes(Inspector *inspector, Ui *ui, Box room);
void palette_show_tiles(Inspector *inspector, Ui *ui, Box room);
void palette_draw_ghost(Inspector *inspector, Ui *ui, const Blueprint *blueprint, Point place);

Point stage_to_world(const Inspector *inspector, Point in_window);
Box stage_to_window(const Inspector *inspector, Box in_world);
Box stage_view(const Inspector *inspector); /* in the world */
void stage_centre_on(Inspector *inspector, Point centre);
void stage_follow_camera(Inspector *inspector);
void stage_steer(Inspector *inspector, Ui *ui, Box viewport); /* the wheel, and the other buttons */
/* In the window: its picture, or else its size, or else a small square. */
Box stage_actor_box(const Inspector *inspector, ActorId id);
ActorId stage_actor_under(const Inspector *inspector, Point mouse);
Point stage_snap_step(const Inspector *inspector); /* half a cell or, with Snap off, a pixel */
Point stage_snapped(const Inspector *inspector, const Blueprint *blueprint, Point place);
/* A drag on the stage. The game holds still, or gravity and its camera would fight the mouse. */
void stage_hold(Inspector *inspector, Ui *ui, const void *widget);
bool stage_released(Inspector *inspector, Ui *ui, const void *widget);
Box stage_dragged_box(const Inspector *inspector, const Ui *ui); /* in the world */

/* NULL unless a click would place one. Over one of its kind, a click takes hold of that. */
const Blueprint *placing_prototype(const Inspector *inspector, const Ui *ui);
void placing_take_event(Inspector *inspector, Ui *ui, Box viewport);

void selection_take_mouse(Inspector *inspector, Ui *ui, Box viewport);
void selection_take_keys(Inspector *inspector, Ui *ui);
Point selection_drag(const Inspector *inspector, const Ui *ui);
void selection_move(Inspector *inspector, Point by);

const Layer *painted_layer(const Inspector *inspector);  /* NULL if the level has no tiles */
const Swatches *painting_swatches(Inspector *inspector); /* of that layer, which must exist */
void painting_take_mouse(Inspector *inspector, Ui *ui, Box viewport);
void painting_make_stroke(Inspector *inspector);
void painting_draw(Inspector *inspector, Ui *ui, Box viewport);
