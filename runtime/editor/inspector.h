/* The panel on F1: a list of actors, all about one, or a palette to build with. Its parts:
 *   inspector.c                      the frame and the list
 *   actor_view.h                     one actor, and changing its values
 *   changes.c                        making edits, undoing and saving
 *   stage.h                          building in the game's view, and the palettes for it
 *   transport.c                      pause, speed, rewind and loop */
#pragma once
#include "editor/actor_history.h"
#include "editor/edits.h"
#include "editor/field.h"
#include "editor/picker.h"
#include "editor/stage.h"

enum { INSPECTOR_WIDTH = 340, TRANSPORT_HEIGHT = 38, TRANSPORT_MIN_WIDTH = 600 };

typedef enum { SHOW_SHAPES, SHOW_TRIGGERS, SHOW_RAYS, SHOW_STATES, SHOW_DARK, SHOW_COUNT } Show;

/* An edit that a view has asked for. It is made once the views are done, since a reload may change
 * all that they point to. It is a property's value; without a property, whether the component is to
 * be there; without a component, a line of Lua about `selected`, or else a place. */
typedef struct {
    Subject subject;
    Value value;
    Point place;
} Wanted;

typedef enum { TAB_INSPECT, TAB_ACTORS, TAB_TILES, TAB_COUNT } Tab;

typedef enum { QUIT_UNDECIDED, QUIT_AGREED, QUIT_CANCELLED } QuitAnswer;

struct Inspector {
    Session *session;
    bool open;
    bool shows[SHOW_COUNT];
    ActorId selected;   /* the one that the panel shows */
    ActorIds selection; /* that one, and any others */
    bool for_prototype;
    Wanted wanted;
    bool has_scrubbed; /* and the session has yet to go there */

    Tab tab;
    bool snaps, has_own_view;
    bool picks_start; /* the next click is where the player plays from */
    Name placed_type;
    Painting paint;
    Stage stage;
    Field filter, level_name;
    Scroll palette_scroll;

    Field search;
    ActorIds matches;
    double matched_time; /* zero: they are out of date */
    Scroll scroll;
    Map unfolded; /* by `control_key`: whether, for what the user has folded or unfolded */

    bool shows_history; /* in place of its components */
    Picker picker;
    uint64_t chosen_frame; /* in a clip's strip */
    uint64_t editing;      /* the value box that is being dragged or typed in */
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
};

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
/* At once, and so only while no view points into the world. The actor must be alive. */
void inspector_change_value(Inspector *inspector, Subject subject, Value value, bool for_prototype);
void inspector_report(Inspector *inspector, bool worked);  /* tells what a command came to */
void inspector_begin_passing_change(Inspector *inspector); /* one that no file can hold */
void changes_show(Inspector *inspector, Ui *ui, Box row);
void actor_view_show(Inspector *inspector, Ui *ui, Box *room);
/* Follows the mouse while `widget` is held. True for a motion once it has left the spot. */
bool inspector_dragged(Inspector *inspector, Ui *ui, const void *widget);
