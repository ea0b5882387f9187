/* The window, drawing, sound and input devices. They only read the world. Headless, the same calls
 * work with no window and no sound, and SDL is not started until a picture is asked for. */
#pragma once
#include "world/world.h"

typedef struct Media Media;

typedef struct {
    bool headless;
    bool vsync;
} MediaOptions;

Media *media_create(World *world);                          /* headless until opened */
bool media_open(Media *media, const MediaOptions *options); /* false after a report */
void media_destroy(Media *media);

bool media_poll(Media *media); /* handles the window's events; false once it is closed */
/* The devices' state for one tick. A tap shorter than a tick still shows in one frame. */
void media_take_input(Media *media, InputFrame *frame);
/* `blend` is as for `position_blended`. With vsync, it waits for the display. */
void media_draw(Media *media, double blend);
double media_refresh_rate(const Media *media);         /* in Hz; zero if unknown */
bool media_screenshot(Media *media, const char *path); /* of the last tick; false after a report */
void media_reload(Media *media, const FileList *changed); /* after the content has taken them in */
