/* The window, and the way pictures reach it. With a graphics card, the game is drawn through OpenGL
 * at the next whole multiple of its size and reduced to fit, so motion is finer than its pixels.
 * Without one it is drawn in memory, which is several times faster than emulated OpenGL. */
#pragma once
#include "media/gfx/canvas.h"
#include "media/gfx/renderer.h"

typedef struct Display Display;

typedef struct {
    const char *title;
    int width, height; /* of the game */
    bool vsync, fullscreen;
    bool wants_opengl; /* even if it is emulated */
    bool hidden;       /* it is there only to give the renderer OpenGL, and fails without that */
    int texture_limit; /* as for `renderer_use_opengl` */
} DisplayOptions;

/* It chooses the renderer's back end, for as long as it is open. */
Display *display_open(Renderer *renderer, Textures *textures, const DisplayOptions *options,
                      Buffer *why);
void display_close(Display *display);
void display_configure(Display *display, const DisplayOptions *options); /* all but vsync */
void display_set_icon(Display *display, const Texture *icon);
bool display_lost_fullscreen(const Display *display); /* as when Escape is pressed in a browser */
void display_reserve(Display *display, int right, int bottom); /* keeps the game out of margins */
void display_seek_opengl(Display *display); /* as though it had been opened with `wants_opengl` */
void display_recover(Display *display);     /* after the graphics card has lost all its textures */

void display_post_reset(void); /* for the page: asks for that, by the event that SDL would send */

/* A frame is these three calls in order. Each canvas is valid until the next of them. */
Canvas *display_begin_game(Display *display);
Canvas *display_begin_overlay(Display *display); /* the whole window, in its own pixels */
void display_present(Display *display);
void display_repeat(Display *display); /* the game's picture as it stands; in a frame too */

Box display_viewport(const Display *display); /* where the game is, in the window's pixels */
/* The mouse moves in points, and on a dense screen each of those is several pixels. */
Point display_pixel_at(const Display *display, Point point);
double display_refresh_rate(const Display *display);
