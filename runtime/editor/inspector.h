/* The panel on F1: a list of actors, or all about one. Its parts are in inspector.c (the frame and
 * the list), actor_view.c (components, timers and events), property_row.c (editing), stage.c (what
 * it draws over the game, and picking there) and transport.c (pause, speed, rewind and loop). */
#pragma once
#include "editor/field.h"
#include "editor/tweaks.h"

enum {
    INSPECTOR_WIDTH = 340,
    TRANSPORT_HEIGHT = 38,
    TRANSPORT_MIN_WIDTH = 600,
    RECENT_EVENTS = 4096
};

typedef enum { SHOW_SHAPES, SHOW_TRIGGERS, SHOW_RAYS, SHOW_STATES, SHOW_COUNT } Show;

typedef struct {
    uint64_t tick;
    Name name;
    ActorId target, other;
} SeenEvent;

typedef struct {
    Session *session;
    bool open;
    bool shows[SHOW_COUNT];
    ActorId selected;
    bool for_prototype;
    Tweaks tweaks;
    bool has_scrubbed; /* and the session has yet to go there */

    Field search;
    ActorIds matches;
    double matched_time; /* zero: they are out of date */
    Scroll scroll;
    Map unfolded; /* by component name: whether, for those that the user has folded or unfolded */

    Subject editing; /* the property that is being dragged or typed */
    Field entry;
    struct {
        Point start; /* of the mouse */
        Point from;  /* an actor's place, or in x a number */
        bool moved, was_frozen;
    } drag;

    Buffer hint;   /* about what is under the mouse, in this frame */
    Buffer notice; /* what the last action came to */
    uint32_t notice_color;
    double notice_time;

    SeenEvent events[RECENT_EVENTS]; /* a ring */
    size_t event_count;              /* ever seen */
    Buffer text;                     /* scratch */
} Inspector;

void inspector_init(Inspector *inspector, Session *session);
void inspector_free(Inspector *inspector);
void inspector_toggle(Inspector *inspector, Ui *ui);
void inspector_update(Inspector *inspector);
void inspector_after_load(Inspector *inspector);
void inspector_show(Inspector *inspector, Ui *ui, Box box);
void stage_show(Inspector *inspector, Ui *ui);
void stage_draw_loop(const Inspector *inspector, Ui *ui); /* also while it is closed */
void transport_show(Inspector *inspector, Ui *ui, Box box);
bool transport_take_keys(Session *session, Ui *ui); /* whether it took one */

/* ---- Between the parts ---- */

void inspector_select(Inspector *inspector, ActorId actor);
Buffer *inspector_text(Inspector *inspector); /* emptied; valid until the next call */
Buffer *inspector_notice(Inspector *inspector,
                         uint32_t color); /* likewise, and shown for a while */
const char *inspector_state_of(const World *world, const Actor *actor); /* NULL without one */
void actor_view_show(Inspector *inspector, Ui *ui, Box *room);
void property_row_show(Inspector *inspector, Ui *ui, Box row, Component *component,
                       const Property *property);
/* Follows the mouse while `widget` is held. True for a motion once it has left the spot. */
bool inspector_dragged(Inspector *inspector, Ui *ui, const void *widget);
