/* The panel on F1: a list of actors, all about one, or a palette to build with. Its parts:
 *   inspector.c                      the frame and the list
 *   actor_view.c, property_row.c     one actor, and changing its values
 *   changes.c                        making edits, undoing and saving
 *   palettes.c                       prototypes and tiles to choose from
 *   stage.c, stage_view.c            what is drawn over the game; panning and zooming
 *   selection.c, painting.c          the mouse's work there, on actors and on tiles
 *   transport.c                      pause, speed, rewind and loop */
#pragma once
#include "editor/actor_history.h"
#include "editor/edits.h"
#include "editor/field.h"
#include "levels/swatches.h"

enum { INSPECTOR_WIDTH = 340, TRANSPORT_HEIGHT = 38, TRANSPORT_MIN_WIDTH = 600 };

typedef enum { SHOW_SHAPES, SHOW_TRIGGERS, SHOW_RAYS, SHOW_STATES, SHOW_COUNT } Show;

/* A property of one actor's component. The names outlast reloads, as pointers would not. */
typedef struct {
    ActorId actor;
    Name component, property;
} Subject;

/* An edit that a view has asked for: a value or, without a property, a place. It is made once the
 * views are done, since a reload may change all that they point to. */
typedef struct {
    Subject subject;
    Value value;
    Point place;
} Wanted;

typedef enum { TAB_INSPECT, TAB_ACTORS, TAB_TILES, TAB_COUNT } Tab;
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
    Name level;       /* whose swatches they are */
    uint32_t read_at; /* the session's count of reloads then */
} Painting;

typedef struct {
    Blueprint *blueprint; /* retained */
    Point place;
} Copied;

typedef enum { QUIT_UNDECIDED, QUIT_AGREED, QUIT_CANCELLED } QuitAnswer;

typedef struct {
    Session *session;
    bool open;
    bool shows[SHOW_COUNT];
    ActorId selected;   /* the one that the panel shows */
    ActorIds selection; /* that one, and any others */
    ARRAY(Copied) clipboard;
    bool for_prototype;
    Wanted wanted;
    bool has_scrubbed; /* and the session has yet to go there */

    Tab tab;
    bool snaps, has_own_view;
    bool picks_start; /* the next click is where the player plays from */
    Name placed_type;
    Painting paint;
    Field filter, level_name;
    Scroll palette_scroll;

    Field search;
    ActorIds matches;
    double matched_time; /* zero: they are out of date */
    Scroll scroll;
    Map unfolded; /* by component name: whether, for those that the user has folded or unfolded */

    Subject editing; /* the property that is being dragged or typed */
    Field entry;
    struct {
        Point start; /* of the mouse */
        Point start_in_world;
        Point from; /* an actor's place, or in x a number */
        bool moved, was_frozen;
    } drag;

    Buffer hint;   /* about what is under the mouse, in this frame */
    Buffer notice; /* what the last action came to */
    uint32_t notice_color;
    double notice_time;

    ActorHistory history;
    Buffer text; /* scratch */
} Inspector;

void inspector_init(Inspector *inspector, Session *session);
void inspector_free(Inspector *inspector);
void inspector_toggle(Inspector *inspector, Ui *ui);
void inspector_update(Inspector *inspector);
void inspector_show(Inspector *inspector, Ui *ui, Box box);
void stage_show(Inspector *inspector, Ui *ui);
void stage_draw_loop(const Inspector *inspector, Ui *ui); /* also while it is closed */
void transport_show(Inspector *inspector, Ui *ui, Box box);
bool transport_take_keys(Session *session, Ui *ui);   /* whether it took one */
bool changes_take_keys(Inspector *inspector, Ui *ui); /* likewise */
QuitAnswer changes_ask_about_quitting(Inspector *inspector, Ui *ui, Box window);
void inspector_make_wanted(Inspector *inspector);

/* ---- Between the parts ---- */

void inspector_select(Inspector *inspector, ActorId actor);
Buffer *inspector_text(Inspector *inspector); /* emptied; valid until the next call */
Buffer *inspector_notice(Inspector *inspector,
                         uint32_t color); /* likewise, and shown for a while */
const char *component_state(const World *world, Component *component); /* NULL without one */
void inspector_want(Inspector *inspector, Wanted wanted); /* takes the value; replaces the last */
void inspector_report(Inspector *inspector, bool worked); /* tells what a command came to */
void changes_show(Inspector *inspector, Ui *ui, Box row);
void actor_view_show(Inspector *inspector, Ui *ui, Box *room);
void property_row_show(Inspector *inspector, Ui *ui, Box row, Component *component,
                       const Property *property);
/* Follows the mouse while `widget` is held. True for a motion once it has left the spot. */
bool inspector_dragged(Inspector *inspector, Ui *ui, const void *widget);

void palette_show_prototypes(Inspector *inspector, Ui *ui, Box room);
void palette_show_tiles(Inspector *inspector, Ui *ui, Box room);
void palette_draw_ghost(Inspector *inspector, Ui *ui, const Blueprint *blueprint, Point place);

Point stage_to_world(const Inspector *inspector, Point in_window);
Box stage_to_window(const Inspector *inspector, Box in_world);
Box stage_view(const Inspector *inspector); /* in the world */
void stage_centre_on(Inspector *inspector, Point centre);
void stage_follow_camera(Inspector *inspector);
void stage_steer(Inspector *inspector, Ui *ui, Box viewport); /* the wheel, and the other buttons */
ActorId stage_actor_under(const Inspector *inspector, Point mouse);
Point stage_snapped(const Inspector *inspector, const Blueprint *blueprint, Point place);
/* A drag on the stage. The game holds still, or gravity and its camera would fight the mouse. */
void stage_hold(Inspector *inspector, Ui *ui, const void *widget);
bool stage_released(Inspector *inspector, Ui *ui, const void *widget);
Box stage_dragged_box(const Inspector *inspector, const Ui *ui); /* in the world */

void selection_take_mouse(Inspector *inspector, Ui *ui, Box viewport);
void selection_take_keys(Inspector *inspector, Ui *ui);
Point selection_drag(const Inspector *inspector, const Ui *ui);
void selection_empty_clipboard(Inspector *inspector);

const Layer *painted_layer(const Inspector *inspector);  /* NULL if the level has no tiles */
const Swatches *painting_swatches(Inspector *inspector); /* of that layer, which must exist */
void painting_take_mouse(Inspector *inspector, Ui *ui, Box viewport);
void painting_make_stroke(Inspector *inspector);
void painting_draw(Inspector *inspector, Ui *ui, Box viewport);
