/* The window, drawing, sound and input devices. They only read the world. Headless, the same calls
 * work with no window and no sound, and pictures are drawn only when they are asked for. */
#pragma once
#include "media/audio/audio.h"
#include "media/scene/scene.h"

typedef struct Media Media;

typedef struct {
    bool headless;
    bool vsync;
} MediaOptions;

Media *media_create(World *world);                          /* headless until opened */
bool media_open(Media *media, const MediaOptions *options); /* false after a report */
void media_destroy(Media *media);

bool media_poll(Media *media); /* handles the window's events; false once it is closed */
/* For as long as a script is stopped: keeps the last picture in the window, and does not touch the
 * world. False once the window is closed. */
bool media_hold(Media *media);
/* Makes what F11 did the preference, which scripts see. False if there was nothing to adopt. */
bool media_adopt_fullscreen(Media *media);
/* The devices' state for one tick. A tap shorter than a tick still shows in one frame. */
void media_take_input(Media *media, InputFrame *frame);
/* `blend` is as for `position_blended`. With vsync, it waits for the display. */
void media_draw(Media *media, double blend);
double media_refresh_rate(const Media *media);         /* in Hz; zero if unknown */
bool media_screenshot(Media *media, const char *path); /* of the last tick; false after a report */
Canvas *media_render(Media *media, double blend);      /* the caller destroys it */
/* Compiles those that have changed, and reports what is wrong. Headless, it opens OpenGL to do so.
 */
void media_prepare_shaders(Media *media);
/* After the content has taken them in. `assets_changed`: one of them is under assets/. */
void media_reload(Media *media, const FileList *changed, bool assets_changed);

/* ---- For the script API ---- */

Pen *media_pen(Media *media);           /* NULL outside draw hooks */
double media_blend(const Media *media); /* of the frame being drawn */
Fonts *media_fonts(Media *media);
Audio *media_audio(Media *media);
bool media_gamepad_was_last(const Media *media, int player); /* these take ANY_PLAYER too */
void media_rumble(Media *media, int player, double strength, double seconds);
Preferences *media_choices(Media *media);

/* The preferences as they are kept in the settings. The caller releases the Value. */
Value media_preferences(Media *media);
void media_set_preferences(Media *media, Value value);
