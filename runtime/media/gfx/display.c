#include "media/gfx/display.h"

#include "media/gfx/canvas_target.h"
#include "media/gfx/opengl/context.h"
#include "media/gfx/png_stream.h"
#include "media/gfx/software/raster.h"
#include "platform/platform.h"

#include <SDL.h>

enum { MAX_FRAME_SIDE = 4096, FALLBACK_REFRESH_RATE = 60 };

struct Display {
    SDL_Window *window;
    DisplayOptions options;
    int reserved_right, reserved_bottom;
    int width, height; /* of the window, in pixels */
    PixelBox viewport;
    double next_frame_time;

    SDL_GLContext context; /* NULL when drawing in memory */
    Canvas *game;          /* NULL until the first frame */
    Target whole_window;
    Canvas overlay;
    SDL_Surface *surface; /* the window's, during a frame in memory; NULL if it has none just now */
};

static Renderer *renderer_of(const Display *display) {
    return display->overlay.renderer;
}

/* The largest whole multiple of the game's size that leaves room for the window's title. */
static SDL_Window *create_window(const DisplayOptions *options, Uint32 flags) {
    SDL_Rect desktop = {0};
    SDL_GetDisplayUsableBounds(0, &desktop);
    int scale = SDL_min(desktop.w / options->width, desktop.h * 9 / 10 / options->height);
    scale = SDL_max(scale, 1);
    if (options->fullscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    return SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            options->width * scale, options->height * scale,
                            flags | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

static void destroy_window(Display *display) {
    if (display->context) {
        renderer_use_software(renderer_of(display));
        SDL_GL_DeleteContext(display->context);
    }
    if (display->window) SDL_DestroyWindow(display->window);
    display->context = NULL;
    display->window = NULL;
}

static bool try_opengl(Display *display, bool even_if_emulated, Buffer *why) {
    for (int dialect = 0; context_choose_dialect(dialect); dialect++) {
        buffer_truncate(why, 0);
        display->window = create_window(&display->options, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        if (display->window) display->context = SDL_GL_CreateContext(display->window);
        if (!display->context) buffer_printf(why, "there is no OpenGL 3.3: %s", SDL_GetError());
        bool refused = display->context && !even_if_emulated && context_is_emulated();
        if (display->context && !refused &&
            renderer_use_opengl(renderer_of(display), display->options.texture_limit, why))
            return true;
        destroy_window(display);
        if (refused) break;
    }
    return false;
}

static void fit_viewport(Display *display) {
    SDL_GetWindowSizeInPixels(display->window, &display->width, &display->height);
    if (display->surface) {
        display->width = display->surface->w;
        display->height = display->surface->h;
    }
    int room_x = SDL_max(display->width - display->reserved_right, 1);
    int room_y = SDL_max(display->height - display->reserved_bottom, 1);
    double scale =
        lesser((double)room_x / display->options.width, (double)room_y / display->options.height);
    int width = SDL_max((int)lround(display->options.width * scale), 1);
    int height = SDL_max((int)lround(display->options.height * scale), 1);
    int left = (room_x - width) / 2;
    int top = (room_y - height) / 2;
    display->viewport = (PixelBox){left, top, left + width, top + height};
}

/* With no desktop, SDL falls back on a driver that shows nothing. */
static bool start_video(bool hidden, Buffer *why) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        buffer_append_text(why, SDL_GetError());
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    /* X11 takes pixels straight from memory. On Wayland, SDL can only send them through OpenGL. */
    if (strcmp(driver, "wayland") != 0) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    bool invisible = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (!invisible || hidden || SDL_GetHint(SDL_HINT_VIDEODRIVER)) return true;
    buffer_append_text(why, "there is no display");
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

static void show_opengl_window(const Display *display) {
    SDL_GL_SetSwapInterval(display->options.vsync);
    SDL_ShowWindow(display->window);
}

static bool open_window(Display *display, Buffer *why) {
    const char *choice = process_variable("TROUPE_RENDERER");
    const DisplayOptions *options = &display->options;
    bool demanded = choice && strcmp(choice, "opengl") == 0;
    bool even_if_emulated = demanded || options->wants_opengl;
    /* Loading an OpenGL emulator only to refuse it would take longer than the rest of starting. */
    if (demanded || (!choice && (even_if_emulated || system_may_have_graphics_card()))) {
        if (try_opengl(display, even_if_emulated, why)) {
            if (!options->hidden) show_opengl_window(display);
            return true;
        }
    }
    if (demanded || options->hidden) return false;
    buffer_truncate(why, 0);
    SDL_GL_ResetAttributes();
    display->window = create_window(options, 0);
    if (display->window && SDL_GetWindowSurface(display->window)) return true;
    buffer_append_text(why, SDL_GetError());
    return false;
}

static Display *open_display(Renderer *renderer, Textures *textures, const DisplayOptions *options,
                             Buffer *why) {
    const char *choice = process_variable("TROUPE_RENDERER");
    if (choice && strcmp(choice, "opengl") != 0 && strcmp(choice, "software") != 0) {
        buffer_printf(why, "TROUPE_RENDERER must be opengl or software, not '%s'", choice);
        return NULL;
    }
    if (options->hidden && choice && strcmp(choice, "software") == 0) {
        buffer_append_text(why, "TROUPE_RENDERER is software");
        return NULL;
    }
    if (!start_video(options->hidden, why)) return NULL;

    Display *display = memory_zeroed(1, sizeof *display);
    display->options = *options;
    display->overlay = (Canvas){renderer, textures};
    if (!open_window(display, why)) {
        display_close(display);
        return NULL;
    }
    fit_viewport(display);
    return display;
}

Display *display_open(Renderer *renderer, Textures *textures, const DisplayOptions *options,
                      Buffer *why) {
    if (!options->hidden) return open_display(renderer, textures, options, why);
    /* That driver needs no desktop, but only some systems have OpenGL for it. */
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    Display *display = open_display(renderer, textures, options, why);
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (display) return display;
    buffer_truncate(why, 0);
    return open_display(renderer, textures, options, why);
}

void display_close(Display *display) {
    canvas_destroy(display->game);
    destroy_window(display);
    free(display);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void display_configure(Display *display, const DisplayOptions *options) {
    if (options->title != display->options.title)
        SDL_SetWindowTitle(display->window, options->title);
    if (options->fullscreen != display->options.fullscreen)
        SDL_SetWindowFullscreen(display->window,
                                options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    display->options = *options;
}

void display_set_icon(Display *display, const Texture *icon) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, icon->width, icon->height, 32, SDL_PIXELFORMAT_ABGR8888);
    if (!surface) return;
    for (int i = 0; i < icon->width * icon->height; i++)
        ((uint32_t *)surface->pixels)[i] = png_pixel(icon->pixels[i]);
    SDL_SetWindowIcon(display->window, surface);
    SDL_FreeSurface(surface);
}

bool display_lost_fullscreen(const Display *display) {
    return display->options.fullscreen &&
           !(SDL_GetWindowFlags(display->window) & SDL_WINDOW_FULLSCREEN);
}

void display_reserve(Display *display, int right, int bottom) {
    display->reserved_right = right;
    display->reserved_bottom = bottom;
}

void display_seek_opengl(Display *display) {
    if (display->context || process_variable("TROUPE_RENDERER")) return;
    SDL_Window *old = display->window;
    Buffer why = {0};
    if (try_opengl(display, true, &why)) {
        int x, y, width, height;
        SDL_GetWindowPosition(old, &x, &y);
        SDL_GetWindowSize(old, &width, &height);
        SDL_SetWindowSize(display->window, width, height);
        SDL_SetWindowPosition(display->window, x, y);
        SDL_DestroyWindow(old);
        display->surface = NULL;
        show_opengl_window(display);
    } else {
        display->window = old;
    }
    buffer_free(&why);
}

void display_recover(Display *display) {
    Buffer why = {0};
    if (display->context)
        renderer_use_opengl(renderer_of(display), display->options.texture_limit, &why);
    buffer_free(&why);
}

void display_post_reset(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
}

static int grain_of(const Display *display) {
    if (!display->context) return 1;
    int width = display->options.width;
    int largest = SDL_min(renderer_of(display)->largest_target, MAX_FRAME_SIDE);
    int grain = (display->viewport.right - display->viewport.left + width - 1) / width;
    return SDL_max(SDL_min(grain, largest / SDL_max(width, display->options.height)), 1);
}

static void begin_frame(Display *display) {
    if (!display->context) display->surface = SDL_GetWindowSurface(display->window);
    fit_viewport(display);
}

Canvas *display_begin_game(Display *display) {
    begin_frame(display);
    int grain = grain_of(display);
    display->game = canvas_renew(display->game, &display->overlay, display->options.width * grain,
                                 display->options.height * grain, grain);
    return display->game;
}

/* The window's own pixels if they are laid out as ours are, as nearly always; else a stand-in. */
static void aim_at_surface(Display *display) {
    Uint32 format = display->surface ? display->surface->format->format : SDL_PIXELFORMAT_UNKNOWN;
    if (format != SDL_PIXELFORMAT_RGB888 && format != SDL_PIXELFORMAT_ARGB8888)
        display->surface = SDL_CreateRGBSurfaceWithFormat(0, display->width, display->height, 32,
                                                          SDL_PIXELFORMAT_RGB888);
    Target *window = &display->whole_window;
    if (display->surface) {
        window->texture.pixels = display->surface->pixels;
        window->stride = display->surface->pitch / sizeof(uint32_t);
    } else {
        window->texture = (Texture){0};
    }
}

static void show_game(Display *display) {
    const uint32_t black = 0x000000ffU;
    Canvas *window = &display->overlay;
    Box box = display_viewport(display);
    Texture *game = canvas_texture(display->game);
    if (display->context) {
        canvas_clear(window, black);
    } else {
        canvas_fill_box(window, (Box){0, 0, display->width, box.top}, black);
        canvas_fill_box(window, (Box){0, box.top, box.left, box.bottom}, black);
        canvas_fill_box(window, (Box){box.right, box.top, display->width, box.bottom}, black);
        canvas_fill_box(window, (Box){0, box.bottom, display->width, display->height}, black);
    }
    if (display->context || renderer_of(display)->smooth) {
        game->filter = box.right - box.left == game->width ? FILTER_SHARP : FILTER_SMOOTH;
        canvas_sprite(window, &(Sprite){game, 0, 0, game->width, game->height}, box, 0,
                      COLOR_WHITE);
    } else if (display->surface) {
        raster_enlarge(&display->whole_window, display->viewport,
                       display->game->state.pipeline.target);
    }
}

Canvas *display_begin_overlay(Display *display) {
    display->whole_window =
        (Target){{display->width, display->height, .opaque = true}, .is_window = true};
    if (!display->context) aim_at_surface(display);
    canvas_aim(&display->overlay, &display->whole_window, 1);
    show_game(display);
    return &display->overlay;
}

/* Stands in for the display's own beat, which only OpenGL can wait for. */
static void wait_for_next_frame(Display *display) {
    double rate = display_refresh_rate(display);
    double now = clock_seconds();
    display->next_frame_time += 1 / (rate > 0 ? rate : FALLBACK_REFRESH_RATE);
    display->next_frame_time = greater(display->next_frame_time, now);
    clock_sleep(display->next_frame_time - now);
}

void display_present(Display *display) {
    if (display->context) {
        renderer_flush(renderer_of(display));
        SDL_GL_SwapWindow(display->window);
        return;
    }
    SDL_Surface *window = SDL_GetWindowSurface(display->window);
    if (display->surface != window) {
        SDL_BlitSurface(display->surface, NULL, window, NULL);
        SDL_FreeSurface(display->surface);
    }
    display->surface = NULL;
    SDL_UpdateWindowSurface(display->window);
    if (display->options.vsync) wait_for_next_frame(display);
}

void display_repeat(Display *display) {
    if (!display->game) return;
    begin_frame(display);
    display_begin_overlay(display);
    display_present(display);
    begin_frame(display);
}

Box display_viewport(const Display *display) {
    PixelBox box = display->viewport;
    return (Box){box.left, box.top, box.right, box.bottom};
}

Point display_pixel_at(const Display *display, Point point) {
    int width, height;
    SDL_GetWindowSize(display->window, &width, &height);
    return (Point){point.x * display->width / width, point.y * display->height / height};
}

double display_refresh_rate(const Display *display) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode);
    return mode.refresh_rate;
}
