#include "media/gfx/display.h"

#include "media/gfx/canvas_target.h"
#include "media/gfx/png_stream.h"
#include "platform/platform.h"

#include <SDL.h>

enum { MAX_FRAME_SIDE = 4096, FALLBACK_REFRESH_RATE = 60 };

struct Display {
    SDL_Window *window;
    DisplayOptions options;
    int reserved_right, reserved_bottom;
    int width, height; /* of the window, in pixels */
    PixelBox viewport;
    Canvas canvas;
    double next_frame_time;

    SDL_Renderer *renderer; /* NULL when drawing in memory */
    Batch *batch;
    SDL_Texture *frame_texture;

    Raster frame;         /* the game's picture; it has pixels only when drawing in memory */
    SDL_Surface *surface; /* the window's, during a frame; NULL if it has none just now */
};

static bool opengl_is_emulated(void) {
    const unsigned renderer_name = 0x1f01; /* GL_RENDERER */
    const char *(*get_string)(unsigned) = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(renderer_name) : NULL;
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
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
    if (display->batch) batch_destroy(display->batch);
    if (display->renderer) SDL_DestroyRenderer(display->renderer);
    if (display->window) SDL_DestroyWindow(display->window);
    display->renderer = NULL;
    display->window = NULL;
}

static void try_opengl(Display *display, bool even_if_emulated) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    display->window = create_window(&display->options, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    Uint32 flags = SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE;
    if (display->options.vsync) flags |= SDL_RENDERER_PRESENTVSYNC;
    if (display->window) display->renderer = SDL_CreateRenderer(display->window, -1, flags);
    if (display->renderer && (even_if_emulated || !opengl_is_emulated())) {
        display->batch = batch_create(display->renderer);
        SDL_ShowWindow(display->window);
    } else {
        destroy_window(display);
    }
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
static bool start_video(Buffer *why) {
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
    if (!invisible || SDL_GetHint(SDL_HINT_VIDEODRIVER)) return true;
    buffer_append_text(why, "there is no display");
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

Display *display_open(Textures *textures, const DisplayOptions *options, Buffer *why) {
    const char *choice = process_variable("TROUPE_RENDERER");
    bool automatic = !choice;
    bool wants_opengl = !automatic && strcmp(choice, "opengl") == 0;
    if (!automatic && !wants_opengl && strcmp(choice, "software") != 0) {
        buffer_printf(why, "TROUPE_RENDERER must be opengl or software, not '%s'", choice);
        return NULL;
    }
    if (!start_video(why)) return NULL;

    Display *display = memory_zeroed(1, sizeof *display);
    display->options = *options;
    display->canvas.textures = textures;
    /* Loading an OpenGL emulator only to refuse it would take longer than the rest of starting. */
    if (wants_opengl || (automatic && system_may_have_graphics_card()))
        try_opengl(display, wants_opengl);
    if (!display->window && !wants_opengl) display->window = create_window(options, 0);
    if (!display->window || (!display->renderer && !SDL_GetWindowSurface(display->window))) {
        buffer_append_text(why, SDL_GetError());
        display_close(display);
        return NULL;
    }
    fit_viewport(display);
    return display;
}

void display_close(Display *display) {
    destroy_window(display);
    free(display->frame.pixels);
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

void display_forget_textures(Display *display) {
    if (display->batch) batch_empty_atlas(display->batch);
}

void display_recover(Display *display) {
    if (!display->renderer) return;
    SDL_DestroyTexture(display->frame_texture);
    display->frame_texture = NULL;
    display->frame = (Raster){0};
    batch_empty_atlas(display->batch);
}

static void resize_frame(Display *display, int width, int height) {
    if (width == display->frame.width && height == display->frame.height) return;
    free(display->frame.pixels);
    display->frame = (Raster){NULL, width, height, width};
    if (display->renderer) {
        if (display->frame_texture) SDL_DestroyTexture(display->frame_texture);
        display->frame_texture = SDL_CreateTexture(display->renderer, SDL_PIXELFORMAT_ARGB8888,
                                                   SDL_TEXTUREACCESS_TARGET, width, height);
        SDL_SetTextureScaleMode(display->frame_texture, SDL_ScaleModeLinear);
    } else {
        display->frame.pixels = memory_zeroed((size_t)width * height, sizeof(uint32_t));
    }
}

static int largest_frame_side(const Display *display) {
    SDL_RendererInfo card = {0};
    SDL_GetRendererInfo(display->renderer, &card);
    int limit = SDL_min(card.max_texture_width, card.max_texture_height);
    return limit > 0 ? SDL_min(limit, MAX_FRAME_SIDE) : MAX_FRAME_SIDE;
}

Canvas *display_begin_game(Display *display) {
    int width = display->options.width;
    int height = display->options.height;
    int grain = 1;
    if (!display->renderer) display->surface = SDL_GetWindowSurface(display->window);
    fit_viewport(display);
    if (display->renderer) {
        grain = (display->viewport.right - display->viewport.left + width - 1) / width;
        grain = SDL_max(SDL_min(grain, largest_frame_side(display) / SDL_max(width, height)), 1);
    }
    resize_frame(display, width * grain, height * grain);
    if (display->renderer) SDL_SetRenderTarget(display->renderer, display->frame_texture);
    canvas_aim(&display->canvas, display->frame, display->batch, grain);
    return &display->canvas;
}

static void copy_frame_by_opengl(Display *display) {
    PixelBox box = display->viewport;
    batch_flush(display->batch);
    SDL_SetRenderTarget(display->renderer, NULL);
    SDL_RenderSetClipRect(display->renderer, NULL);
    SDL_SetRenderDrawColor(display->renderer, 0, 0, 0, 255);
    SDL_RenderClear(display->renderer);
    SDL_RenderCopy(display->renderer, display->frame_texture, NULL,
                   &(SDL_Rect){box.left, box.top, box.right - box.left, box.bottom - box.top});
}

/* The window's own pixels if they are laid out as ours are, as nearly always; else a stand-in. */
static Raster window_raster(Display *display) {
    Uint32 format = display->surface ? display->surface->format->format : SDL_PIXELFORMAT_UNKNOWN;
    if (format != SDL_PIXELFORMAT_RGB888 && format != SDL_PIXELFORMAT_ARGB8888)
        display->surface = SDL_CreateRGBSurfaceWithFormat(0, display->width, display->height, 32,
                                                          SDL_PIXELFORMAT_RGB888);
    if (!display->surface) return (Raster){0};
    return (Raster){display->surface->pixels, display->width, display->height,
                    display->surface->pitch / sizeof(uint32_t)};
}

static void copy_frame_in_memory(const Display *display, const Raster *window) {
    const uint32_t black = 0xff000000U;
    PixelBox box = display->viewport;
    raster_fill(window, (PixelBox){0, 0, window->width, box.top}, black);
    raster_fill(window, (PixelBox){0, box.top, box.left, box.bottom}, black);
    raster_fill(window, (PixelBox){box.right, box.top, window->width, box.bottom}, black);
    raster_fill(window, (PixelBox){0, box.bottom, window->width, window->height}, black);
    raster_enlarge(window, box, &display->frame);
}

Canvas *display_begin_overlay(Display *display) {
    Raster window = {NULL, display->width, display->height};
    if (display->renderer) {
        copy_frame_by_opengl(display);
    } else {
        window = window_raster(display);
        if (window.pixels) copy_frame_in_memory(display, &window);
    }
    canvas_aim(&display->canvas, window, display->batch, 1);
    return &display->canvas;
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
    if (display->renderer) {
        batch_flush(display->batch);
        SDL_RenderPresent(display->renderer);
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
    if (!display->frame.width) return;
    Canvas in_use = display->canvas;
    if (!display->renderer) display->surface = SDL_GetWindowSurface(display->window);
    fit_viewport(display);
    display_begin_overlay(display);
    display_present(display);
    if (display->renderer)
        SDL_SetRenderTarget(display->renderer, display->frame_texture);
    else
        display->surface = SDL_GetWindowSurface(display->window);
    display->canvas = in_use;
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
