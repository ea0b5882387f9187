/* How the developer tools share the window with the game: they see its input first, and draw over
 * it at the window's own resolution. Places are in units that take more pixels in a large
 * window. Everything here needs an open window. */
#pragma once
#include "media/media.h"

typedef enum {
    WINDOW_KEY, /* went down, or repeats */
    WINDOW_TEXT,
    WINDOW_PRESS, /* the left mouse button */
    WINDOW_RELEASE,
    WINDOW_OTHER_PRESS, /* any other */
    WINDOW_OTHER_RELEASE,
    WINDOW_MOTION,
    WINDOW_WHEEL,
    WINDOW_FOCUS_LOST,
} WindowEventType;

typedef struct {
    WindowEventType type;
    char text[32]; /* what was typed, or a key's name: "F1", "Return", "A", and "`" below Escape */
    bool control, shift;
    Point mouse;
    int wheel; /* notches away from the user */
} WindowEvent;

typedef struct {
    void *context;
    bool (*handle)(void *context, const WindowEvent *event); /* true keeps it from the game */
    void (*draw)(void *context, Canvas *canvas);
    bool (*is_open)(void *context); /* someone is working in it, rather than playing */
} Overlay;

void media_set_overlay(Media *media, Overlay overlay); /* all zero removes it */
int media_overlay_zoom(const Media *media);            /* pixels to a unit */
void media_reserve(Media *media, int right,
                   int bottom);                    /* shrinks the game to free these margins */
void media_look_at(Media *media, const Box *view); /* as `scene_look_at` */
void media_lift_dark(Media *media, bool lifts);    /* so that a dark level can be edited */
Box media_viewport(const Media *media);            /* the game's part of the window */
Point media_window_to_world(const Media *media, Point point);
Point media_world_to_window(const Media *media, Point point);
ActorId media_pick(Media *media, Point in_world); /* by picture; no actor if there is none */
void media_want_text(Media *media, bool wanted);  /* whether keys also send WINDOW_TEXT */
void media_paste(Buffer *text);                   /* appends the clipboard */
