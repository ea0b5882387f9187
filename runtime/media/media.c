#include "media/gfx/canvas_target.h"
#include "media/gfx/display.h"
#include "media/gfx/icon.h"
#include "media/gfx/shader_errors.h"
#include "media/input/cursor.h"
#include "media/input/devices.h"
#include "media/overlay.h"
#include "platform/platform.h"

#include <errno.h>

/* The overlay's units grow by a pixel for each time that this fits in the window. */
enum { OVERLAY_WIDTH = 1280, OVERLAY_HEIGHT = 800 };

struct Media {
    World *world;
    Renderer *renderer;
    Textures *textures;
    Fonts *fonts;
    Scene *scene;
    Audio *audio;
    Preferences preferences;

    Display *display;        /* NULL when headless */
    Display *hidden_display; /* then gives the renderer OpenGL, if the game has shaders */
    bool sought_opengl;
    Map compiled; /* by Shader, the version that was last compiled */
    bool vsync;
    bool fullscreen_flipped; /* by F11, and not adopted yet */
    bool fullscreen_chosen;  /* the preference when that was pressed */
    Devices devices;
    Cursor cursor;
    double awake_until;  /* the screensaver is off until then */
    Point pointer;       /* in points; also while the overlay has the mouse */
    bool is_in_shortcut; /* the last key went down with Ctrl */
    Overlay overlay;
    int overlay_zoom;
    bool overlay_wants_text;
};

Media *media_create(World *world) {
    Media *media = memory_zeroed(1, sizeof *media);
    media->world = world;
    media->overlay_zoom = 1;
    media->renderer = renderer_create();
    media->textures = textures_create(world->content->files, world->diagnostics);
    media->fonts = fonts_create(world->content, media->textures);
    media->scene = scene_create(world, media->textures, media->fonts);
    media->audio = audio_create(world, &media->preferences);
    media->preferences.game = &world->content->game;
    media->devices.preferences = &media->preferences;
    preferences_load(&media->preferences, NIL_VALUE);
    controls_check(&world->content->game, world->diagnostics);
    return media;
}

void media_destroy(Media *media) {
    if (!media) return;
    scene_destroy(media->scene);
    audio_destroy(media->audio);
    devices_free(&media->devices);
    cursor_free(&media->cursor);
    if (media->display) display_close(media->display);
    if (media->hidden_display) display_close(media->hidden_display);
    if (media->display || media->hidden_display) SDL_Quit();
    map_free(&media->compiled);
    renderer_destroy(media->renderer);
    fonts_destroy(media->fonts);
    textures_destroy(media->textures);
    preferences_free(&media->preferences);
    free(media);
}

static DisplayOptions display_options(Media *media) {
    const Game *game = &media->world->content->game;
    if (media->fullscreen_chosen != media->preferences.fullscreen)
        media->fullscreen_flipped = false;
    media->fullscreen_chosen = media->preferences.fullscreen;
    return (DisplayOptions){.title = game->title,
                            .width = game->width,
                            .height = game->height,
                            .vsync = media->vsync,
                            .fullscreen = media->fullscreen_chosen != media->fullscreen_flipped,
                            .wants_opengl = shaders_exist(media->world)};
}

static void show_icon(Media *media) {
    Texture *icon = icon_of_game(media->world->content, media->textures, WINDOW_ICON_SIDE);
    if (!icon) return;
    display_set_icon(media->display, icon);
    texture_free(icon);
}

static void seek_opengl(Media *media) {
    Buffer why = {0};
    if (!media->display) {
        DisplayOptions hidden = {"", 1, 1, .wants_opengl = true, .hidden = true};
        media->hidden_display = display_open(media->renderer, media->textures, &hidden, &why);
    } else {
        display_seek_opengl(media->display);
        show_icon(media);
    }
    buffer_free(&why);
}

void media_prepare_shaders(Media *media) {
    World *world = media->world;
    if (!media->sought_opengl && shaders_exist(world)) {
        if (!media->renderer->backend->compile) seek_opengl(media);
        if (!media->renderer->backend->compile)
            report_note(world->diagnostics, NO_SOURCE,
                        "the game's shaders are left out: they need OpenGL 3.3, ES 3 or WebGL 2");
        media->sought_opengl = true;
    }
    if (!media->renderer->backend->compile) return;
    array_each (shader, &world_shaders(world)->all) {
        MapSlot *compiled = map_insert(&media->compiled, map_key(*shader));
        uint32_t version = (*shader)->file ? (*shader)->version : 0;
        if (compiled->number == version) continue;
        compiled->number = version;
        shader_compile(media->renderer, *shader, world->names, world->diagnostics);
    }
}

bool media_open(Media *media, const MediaOptions *options) {
    if (options->headless) return true;
    media->vsync = options->vsync;
    typing_set_hints();
    DisplayOptions wanted = display_options(media);
    Buffer why = {0};
    media->display = display_open(media->renderer, media->textures, &wanted, &why);
    if (media->display) {
        show_icon(media);
        media_prepare_shaders(media);
    } else {
        report_error(media->world->diagnostics, NO_SOURCE,
                     "cannot open a window: %s (--headless runs without one)", buffer_text(&why));
    }
    buffer_free(&why);
    return media->display != NULL;
}

/* ---- Input ---- */

/* The key below Escape also gives ~, 0, ^ or |, by layout, so while text is being typed it is the
 * console's key only where it gives a backquote. */
static bool is_console_key(const SDL_Keysym *key) {
    if (!SDL_IsTextInputActive())
        return key->scancode == SDL_SCANCODE_GRAVE || key->sym == SDLK_BACKQUOTE;
    return key->sym == SDLK_BACKQUOTE && !(key->mod & (KMOD_SHIFT | KMOD_ALT | KMOD_MODE));
}

/* In another alphabet, shortcuts go by the US letter in the same place. */
static const char *key_name(const SDL_Keysym *key) {
    if (is_console_key(key)) return "`";
    if (key->sym == SDLK_BACKQUOTE || key->scancode == SDL_SCANCODE_GRAVE) return "";
    bool is_foreign = key->sym > 0x7f && !(key->sym & SDLK_SCANCODE_MASK);
    return is_foreign ? SDL_GetScancodeName(key->scancode) : SDL_GetKeyName(key->sym);
}

static bool translate_event(Media *media, const SDL_Event *event, WindowEvent *translated) {
    switch (event->type) {
    case SDL_KEYDOWN: {
        const SDL_Keysym *key = &event->key.keysym;
        translated->type = WINDOW_KEY;
        translated->control = key->mod & KMOD_CTRL && !(key->mod & KMOD_ALT); /* both are AltGr */
        media->is_in_shortcut = translated->control;
        translated->shift = key->mod & KMOD_SHIFT;
        SDL_strlcpy(translated->text, key_name(key), sizeof translated->text);
        return true;
    }
    case SDL_TEXTINPUT:
        translated->type = WINDOW_TEXT;
        SDL_strlcpy(translated->text, event->text.text, sizeof translated->text);
        return !media->is_in_shortcut; /* X11 types a foreign letter even with Ctrl */
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT)
            translated->type = event->button.state ? WINDOW_PRESS : WINDOW_RELEASE;
        else
            translated->type = event->button.state ? WINDOW_OTHER_PRESS : WINDOW_OTHER_RELEASE;
        media->pointer = (Point){event->button.x, event->button.y};
        return true;
    case SDL_MOUSEMOTION:
        translated->type = WINDOW_MOTION;
        media->pointer = (Point){event->motion.x, event->motion.y};
        return true;
    case SDL_MOUSEWHEEL:
        translated->type = WINDOW_WHEEL;
        translated->wheel = event->wheel.y;
        return true;
    case SDL_WINDOWEVENT:
        translated->type = WINDOW_FOCUS_LOST;
        return event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    default: return false;
    }
}

/* The game always hears of a release, or a button could stay down for good. */
static bool overlay_takes(Media *media, const SDL_Event *event) {
    WindowEvent translated = {.shift = SDL_GetModState() & KMOD_SHIFT};
    if (!media->overlay.handle || !translate_event(media, event, &translated)) return false;
    Point pixel = display_pixel_at(media->display, media->pointer);
    translated.mouse =
        (Point){floor(pixel.x / media->overlay_zoom), floor(pixel.y / media->overlay_zoom)};
    bool taken = media->overlay.handle(media->overlay.context, &translated);
    return taken && translated.type != WINDOW_RELEASE && translated.type != WINDOW_OTHER_RELEASE;
}

static bool is_fullscreen_key(const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN || event->key.repeat) return false;
    const SDL_Keysym *key = &event->key.keysym;
    return key->sym == SDLK_F11 || (key->sym == SDLK_RETURN && key->mod & KMOD_ALT);
}

/* The system counts keys and the mouse as signs of life, but not a gamepad. */
static void keep_screen_awake(Media *media) {
    const double awake_seconds = 120;
    if (devices_gamepad_is_held(&media->devices))
        media->awake_until = clock_seconds() + awake_seconds;
    if (clock_seconds() < media->awake_until)
        SDL_DisableScreenSaver();
    else
        SDL_EnableScreenSaver();
}

static void follow_machine(Media *media, const SDL_Event *event) {
    switch (event->type) {
    case SDL_RENDER_DEVICE_RESET: display_recover(media->display); break;
    case SDL_AUDIODEVICEREMOVED:
        if (!event->adevice.iscapture) audio_lose_device(media->audio);
        break;
    default: break;
    }
}

static Point map_point(Point point, Box from, Box to) {
    return (Point){to.left +
                       (point.x - from.left) * (to.right - to.left) / (from.right - from.left),
                   to.top + (point.y - from.top) * (to.bottom - to.top) / (from.bottom - from.top)};
}

static Point screen_to_points(const Media *media, double x, double y) {
    const Game *game = &media->world->content->game;
    Point pixel =
        map_point((Point){clamp(x, 0, game->width), clamp(y, 0, game->height)},
                  (Box){0, 0, game->width, game->height}, display_viewport(media->display));
    Point density = display_pixel_at(media->display, (Point){1, 1});
    return (Point){pixel.x / greater(density.x, 1), pixel.y / greater(density.y, 1)};
}

static void follow_typing(Media *media) {
    const InputWishes *wishes = &media->world->actions.wishes;
    Point from = screen_to_points(media, wishes->caret.left, wishes->caret.top);
    Point to = screen_to_points(media, wishes->caret.right, wishes->caret.bottom);
    typing_follow(&media->devices.typing, wishes, (Box){from.x, from.y, to.x, to.y},
                  media->overlay_wants_text);
}

static void follow_cursor(Media *media) {
    const Actions *actions = &media->world->actions;
    if (media->overlay.is_open && media->overlay.is_open(media->overlay.context))
        cursor_follow(&media->cursor, CURSOR_ARROW, false);
    else
        cursor_follow(&media->cursor, actions->cursor, actions->confines_cursor);
}

bool media_poll(Media *media) {
    if (!media->display) return true;
    follow_typing(media);
    bool open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        follow_machine(media, &event);
        if (event.type == SDL_QUIT)
            open = false;
        else if (is_fullscreen_key(&event))
            media->fullscreen_flipped = !media->fullscreen_flipped;
        else if (!overlay_takes(media, &event))
            devices_handle(&media->devices, &event);
        if (event.type == SDL_TEXTEDITING_EXT) SDL_free(event.editExt.text);
    }
    if (display_lost_fullscreen(media->display))
        media->fullscreen_flipped = media->fullscreen_chosen;
    devices_end_poll(&media->devices);
    keep_screen_awake(media);
    return open;
}

bool media_hold(Media *media) {
    if (!media->display) return true;
    Overlay overlay = media->overlay;
    media->overlay = (Overlay){0};
    bool open = media_poll(media);
    media->overlay = overlay;
    display_repeat(media->display);
    cursor_follow(&media->cursor, CURSOR_ARROW, false);
    return open;
}

bool media_adopt_fullscreen(Media *media) {
    if (!media->fullscreen_flipped) return false;
    media->preferences.fullscreen = !media->fullscreen_chosen;
    media->fullscreen_flipped = false;
    return true;
}

void media_take_input(Media *media, InputFrame *frame) {
    *frame = (InputFrame){0};
    if (!media->display) return;
    devices_take(&media->devices, media->world->actions.wishes.dismissed, frame);
    if (!media->devices.mouse_was_used) return;
    const Game *game = &media->world->content->game;
    Point mouse =
        map_point(display_pixel_at(media->display, media->devices.mouse),
                  display_viewport(media->display), (Box){0, 0, game->width, game->height});
    frame->mouse_x = (int16_t)clamp(mouse.x, 0, game->width - 1);
    frame->mouse_y = (int16_t)clamp(mouse.y, 0, game->height - 1);
}

/* ---- Output ---- */

static void draw_overlay(Media *media, Canvas *window) {
    Box pixels = canvas_visible(window);
    double fits = lesser(pixels.right / OVERLAY_WIDTH, pixels.bottom / OVERLAY_HEIGHT);
    double density = round(display_pixel_at(media->display, (Point){1, 1}).x);
    media->overlay_zoom = (int)greater(greater(fits, density), 1);
    canvas_set_view(window, (Point){0, 0}, media->overlay_zoom);
    media->overlay.draw(media->overlay.context, window);
}

void media_draw(Media *media, double blend) {
    if (!media->display) return;
    Profile *profile = &media->world->profile;
    DisplayOptions wanted = display_options(media);
    display_configure(media->display, &wanted);
    media->renderer->smooth = media->world->content->game.smooth;

    profile_enter(profile, "drawing", false);
    scene_draw(media->scene, display_begin_game(media->display), blend);
    Canvas *window = display_begin_overlay(media->display);
    profile_leave(profile);
    if (media->overlay.draw) draw_overlay(media, window);

    profile_enter(profile, "audio", false);
    audio_update(media->audio);
    profile_leave(profile);
    display_present(media->display);
    follow_cursor(media);
    /* Looking for gamepads is slow, so it waits until there is a picture in the window. */
    devices_watch_gamepads(&media->devices);
}

double media_refresh_rate(const Media *media) {
    return media->display ? display_refresh_rate(media->display) : 0;
}

Canvas *media_render(Media *media, double blend) {
    const Game *game = &media->world->content->game;
    media_prepare_shaders(media);
    media->renderer->smooth = game->smooth;
    Canvas *canvas = canvas_create_on(media->renderer, media->textures, game->width, game->height);
    scene_draw(media->scene, canvas, blend);
    return canvas;
}

bool media_screenshot(Media *media, const char *path) {
    Canvas *canvas = media_render(media, 1);
    bool saved = canvas_save_png(canvas, path);
    if (!saved)
        report_error(media->world->diagnostics, NO_SOURCE, "cannot write the screenshot '%s': %s",
                     path, strerror(errno));
    canvas_destroy(canvas);
    return saved;
}

void media_reload(Media *media, const FileList *changed, bool assets_changed) {
    if (textures_reload(media->textures, changed)) renderer_forget_textures(media->renderer);
    fonts_reload(media->fonts, changed);
    if (assets_changed) {
        audio_reload(media->audio, changed);
        media_prepare_shaders(media);
    }
    scene_reload(media->scene, assets_changed);
    controls_check(&media->world->content->game, media->world->diagnostics);
    preferences_follow_game(&media->preferences);
}

/* ---- For the script API ---- */

Pen *media_pen(Media *media) {
    return scene_pen(media->scene);
}

double media_blend(const Media *media) {
    return scene_blend(media->scene);
}

Fonts *media_fonts(Media *media) {
    return media->fonts;
}

Audio *media_audio(Media *media) {
    return media->audio;
}

bool media_gamepad_was_last(const Media *media, int player) {
    return devices_gamepad_was_last(&media->devices, player);
}

void media_rumble(Media *media, int player, double strength, double seconds) {
    devices_rumble(&media->devices, player, strength, seconds);
}

Preferences *media_choices(Media *media) {
    return &media->preferences;
}

Value media_preferences(Media *media) {
    return preferences_save(&media->preferences);
}

void media_set_preferences(Media *media, Value value) {
    preferences_load(&media->preferences, value);
}

/* ---- For the overlay ---- */

void media_set_overlay(Media *media, Overlay overlay) {
    media->overlay = overlay;
}

void media_reserve(Media *media, int right, int bottom) {
    display_reserve(media->display, right * media->overlay_zoom, bottom * media->overlay_zoom);
}

int media_overlay_zoom(const Media *media) {
    return media->overlay_zoom;
}

void media_lift_dark(Media *media, bool lifts) {
    scene_lift_dark(media->scene, lifts);
}

void media_look_at(Media *media, const Box *view) {
    scene_look_at(media->scene, view);
}

Box media_viewport(const Media *media) {
    Box box = display_viewport(media->display);
    double zoom = media->overlay_zoom;
    return (Box){box.left / zoom, box.top / zoom, box.right / zoom, box.bottom / zoom};
}

Point media_window_to_world(const Media *media, Point point) {
    return map_point(point, media_viewport(media), scene_view(media->scene));
}

Point media_world_to_window(const Media *media, Point point) {
    return map_point(point, scene_view(media->scene), media_viewport(media));
}

ActorId media_pick(Media *media, Point in_world) {
    return scene_pick(media->scene, in_world);
}

void media_want_text(Media *media, bool wanted) {
    media->overlay_wants_text = wanted;
    if (media->display) follow_typing(media);
}

void media_paste(Buffer *text) {
    char *clipboard = SDL_GetClipboardText();
    buffer_append_text(text, clipboard);
    SDL_free(clipboard);
}
