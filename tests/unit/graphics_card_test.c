/* What any OpenGL back end owes a real card, checked from outside through OpenGL itself. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "media/gfx/display.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <cmocka.h>

enum { SIDE = 64, SMALLEST_CARD_LIMIT = 2048, MOST_TEXTURE_NAMES = 256 };

#define GL(function) ((__typeof__(&(function)))SDL_GL_GetProcAddress(#function))

typedef struct {
    Renderer *renderer;
    Display *display;
    Texture *picture;
} Fixture;

/* Mesa never frees its shader compiler. */
const char *__asan_default_options(void);  // NOLINT(bugprone-reserved-identifier)
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
    return "detect_leaks=0";
}

static uint32_t color_at(int x, int y) {
    return 0xff000000U | (x % 251) << 16 | (y % 241) << 8 | (x / 251 + y / 241);
}

static int open_display(void **state) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("TROUPE_RENDERER", "opengl", 1);
    Fixture *fixture = *state = memory_zeroed(1, sizeof *fixture);
    Buffer why = {0};
    DisplayOptions options = {"test", SIDE, SIDE, .texture_limit = SMALLEST_CARD_LIMIT};
    fixture->renderer = renderer_create();
    fixture->display = display_open(fixture->renderer, NULL, &options, &why);
    if (!fixture->display) fail_msg("%s", why.bytes);
    Texture *picture = fixture->picture = texture_create(5000, 2100);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            picture->pixels[y * picture->width + x] = color_at(x, y);
    return 0;
}

static int close_display(void **state) {
    Fixture *fixture = *state;
    display_close(fixture->display);
    renderer_destroy(fixture->renderer);
    texture_free(fixture->picture);
    free(fixture);
    return 0;
}

/* Draws the whole picture so that this part of it is in view, and reads the window back. */
static void assert_shows(const Fixture *fixture, int left, int top) {
    Texture *picture = fixture->picture;
    Sprite whole = {picture, 0, 0, picture->width, picture->height};
    Box box = {-left, -top, picture->width - left, picture->height - top};
    canvas_sprite(display_begin_game(fixture->display), &whole, box, 0, 0xffffffffU);
    Box window = canvas_visible(display_begin_overlay(fixture->display));
    display_present(fixture->display);

    Box view = display_viewport(fixture->display);
    double scale = (view.right - view.left) / SIDE;
    for (int i = 0; i < SIDE; i++) {
        uint32_t pixel = 0;
        int x = (int)(view.left + (i + 0.5) * scale);
        int y = (int)(window.bottom - view.top - (i + 0.5) * scale);
        GL(glReadPixels)(x, y, 1, 1, GL_BGRA, GL_UNSIGNED_BYTE, &pixel);
        assert_int_equal(pixel | 0xff000000U, color_at(left + i, top + i));
    }
}

static void a_large_picture_is_whole_on_the_smallest_card(void **state) {
    assert_shows(*state, 0, 0);
    assert_shows(*state, 2020, 2030);
    assert_shows(*state, 4070, 1000);
    assert_shows(*state, 4936, 2036);
    int found = 0;
    for (GLuint name = 1; name < MOST_TEXTURE_NAMES; name++) {
        if (!GL(glIsTexture)(name)) continue;
        GLint width = 0, height = 0;
        GL(glBindTexture)(GL_TEXTURE_2D, name);
        GL(glGetTexLevelParameteriv)(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
        GL(glGetTexLevelParameteriv)(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
        assert_in_range(SDL_max(width, height), 0, SMALLEST_CARD_LIMIT);
        found++;
    }
    assert_true(found > 1);
}

static void pictures_come_back_after_the_card_is_reset(void **state) {
    const Fixture *fixture = *state;
    assert_shows(fixture, 0, 0);
    for (GLuint name = 1; name < MOST_TEXTURE_NAMES; name++)
        GL(glDeleteTextures)(1, &name);
    display_recover(fixture->display);
    assert_shows(fixture, 100, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_large_picture_is_whole_on_the_smallest_card, open_display,
                                        close_display),
        cmocka_unit_test_setup_teardown(pictures_come_back_after_the_card_is_reset, open_display,
                                        close_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
