/* The OpenGL and the software back end are given the same random pictures, and must agree. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "base/random.h"
#include "media/gfx/canvas_target.h"
#include "media/gfx/display.h"

#include <cmocka.h>

enum { SIDE = 96, ROUNDS = 60, ART_SIDE = 24 };

typedef struct {
    Renderer *renderers[2];
    Display *display;
    Texture *art;
} Fixture;

typedef void Painting(Canvas *canvas, Texture *art, Random *random);

/* Mesa never frees its shader compiler. */
const char *__asan_default_options(void);  // NOLINT(bugprone-reserved-identifier)
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
    return "detect_leaks=0";
}

static double between(Random *random, double low, double high) {
    return low + (high - low) * random_fraction(random);
}

static Point any_point(Random *random) {
    double x = between(random, -10, SIDE + 10);
    return (Point){x, between(random, -10, SIDE + 10)};
}

static Box any_box(Random *random) {
    Point centre = any_point(random);
    double width = between(random, 1, 60);
    return box_around(centre.x, centre.y, width, between(random, 1, 60));
}

static uint32_t any_color(Random *random) {
    return (uint32_t)random_next(random) | 0x40;
}

static void repaint(Texture *art, PixelBox box, Random *random) {
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            art->pixels[y * ART_SIDE + x] = pixel_of_color(any_color(random));
    texture_touch(art, box);
}

static int open_backends(void **state) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("TROUPE_RENDERER", "opengl", 1);
    Fixture *fixture = *state = memory_zeroed(1, sizeof *fixture);
    for (int i = 0; i < 2; i++)
        fixture->renderers[i] = renderer_create();
    Buffer why = {0};
    DisplayOptions options = {"test", SIDE, SIDE, .hidden = true};
    fixture->display = display_open(fixture->renderers[0], NULL, &options, &why);
    if (!fixture->display) fail_msg("%s", why.bytes);
    buffer_free(&why);
    fixture->art = texture_create(ART_SIDE, ART_SIDE);
    return 0;
}

static int close_backends(void **state) {
    Fixture *fixture = *state;
    display_close(fixture->display);
    for (int i = 0; i < 2; i++)
        renderer_destroy(fixture->renderers[i]);
    texture_free(fixture->art);
    free(fixture);
    return 0;
}

static int difference(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8)
        most = (int)greater(most, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return most;
}

/* Each channel may be off by `rounding`, and `strays` pixels in ten thousand by more. */
static void assert_agree(const Fixture *fixture, Painting *paint, int rounding, int strays) {
    long painted = 0;
    long different = 0;
    for (int round = 0; round < ROUNDS; round++) {
        int grain = 1 + round % 3;
        Canvas *canvases[2];
        for (int i = 0; i < 2; i++) {
            Random random = random_seeded(round + 1);
            Canvas *canvas = canvases[i] =
                canvas_create_on(fixture->renderers[i], NULL, SIDE * grain, SIDE * grain);
            repaint(fixture->art, (PixelBox){0, 0, ART_SIDE, ART_SIDE}, &random);
            canvas_aim(canvas, canvas->state.pipeline.target, grain);
            Point origin = {between(&random, -9, 9), 3.3};
            canvas_set_view(canvas, origin, round % 2 ? 1 : between(&random, 0.5, 2));
            paint(canvas, fixture->art, &random);
        }
        const uint32_t *card = canvas_pixels(canvases[0]);
        const uint32_t *memory = canvas_pixels(canvases[1]);
        for (int i = 0; i < SIDE * SIDE * grain * grain; i++) {
            painted += memory[i] != 0;
            different += difference(card[i], memory[i]) > rounding;
        }
        for (int i = 0; i < 2; i++)
            canvas_destroy(canvases[i]);
    }
    assert_true(painted > ROUNDS * 100L);
    assert_in_range(different, 0, painted * strays / 10000);
}

static void paint_sprites(Canvas *canvas, Texture *art, Random *random) {
    for (int i = 0; i < 8; i++) {
        Box box = any_box(random);
        canvas_sprite(canvas, &(Sprite){art, i, 2, 9 + i, 12}, box, i, any_color(random));
    }
}

static void paint_turned(Canvas *canvas, Texture *art, Random *random) {
    for (int i = 0; i < 8; i++) {
        Box box = any_box(random);
        canvas_sprite_turned(canvas, &(Sprite){art, i, 2, 9 + i, 12}, box, i, COLOR_WHITE,
                             (Point){box.left, box.top}, between(random, 0, 360));
    }
}

static void paint_shapes(Canvas *canvas, Texture *art, Random *random) {
    (void)art;
    Point points[7];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = any_point(random);
    canvas_fill_polygon(canvas, points, COUNT_OF(points), 0x2080f080);
    canvas_line(canvas, points[0], points[3], 1, 0xff0000c0);
    canvas_line(canvas, points[1], points[4], between(random, 1, 9), 0x00ff00c0);
    canvas_fill_circle(canvas, points[2], between(random, 1, 30), 0xffff0080);
    canvas_stroke_circle(canvas, points[5], between(random, 3, 50), 2, COLOR_WHITE);
    canvas_stroke_box(canvas, any_box(random), 2, 0xff00ff80);
}

static void paint_transformed(Canvas *canvas, Texture *art, Random *random) {
    Box clip = box_around(SIDE / 2.0, SIDE / 2.0, 70, 80);
    canvas_clip(canvas, &clip);
    Transform turning = transform_turning(45.0 * (double)random_up_to(random, 7));
    turning.origin = (Point){SIDE / 2.0, SIDE / 2.0};
    canvas_transform(canvas, turning);
    canvas_transform(canvas, (Transform){{-1.3, 0}, {0, 0.7}, {50, -30}});
    paint_sprites(canvas, art, random);
    paint_shapes(canvas, art, random);
}

static void paint_blended(Canvas *canvas, Texture *art, Random *random) {
    if (random_up_to(random, 1)) canvas_clear(canvas, 0x806040ff);
    canvas_sprite(canvas, &(Sprite){art, 0, 0, 16, 16}, (Box){0, 0, 64, 64}, 0, COLOR_WHITE);
    canvas_set_blend(canvas, (Blend)random_up_to(random, BLEND_EXCLUSION));
    canvas_sprite(canvas, &(Sprite){art, 8, 8, 16, 16}, (Box){9, 9, 89, 89}, 0, COLOR_WHITE);
    canvas_fill_circle(canvas, (Point){40, 40}, 20, 0x40a0c0d0);
}

static void paint_smoothly(Canvas *canvas, Texture *art, Random *random) {
    art->filter = FILTER_SMOOTH;
    paint_sprites(canvas, art, random);
    paint_turned(canvas, art, random);
    art->filter = FILTER_AS_GAME;
}

static void paint_changing_texture(Canvas *canvas, Texture *art, Random *random) {
    paint_sprites(canvas, art, random);
    repaint(art, (PixelBox){5, 3, 11, 9}, random);
    paint_sprites(canvas, art, random);
}

static void paint_through_a_canvas(Canvas *canvas, Texture *art, Random *random) {
    Canvas *other = canvas_create_beside(canvas, 80, 50);
    for (int i = 0; i < 2; i++) {
        canvas_clear(other, 0x10203040);
        paint_sprites(other, art, random);
        Sprite whole = {canvas_texture(other), 0, 0, 80, 50};
        canvas_sprite(canvas, &whole, any_box(random), 0, COLOR_WHITE);
    }
    canvas_destroy(other);
}

static void paint_a_batch(Canvas *canvas, Texture *art, Random *random) {
    Batch batch = {0};
    for (int i = 0; i < 8; i++)
        canvas_batch_sprite(canvas, &batch, &(Sprite){art, i, 2, 9 + i, 12}, any_box(random), i,
                            COLOR_WHITE, (Point){40, 40}, i % 4 ? 0 : 60);
    batch_add_convex(&batch, (Point[]){{3, 3}, {3, 3}, {40, 9}, {7, 30}}, 0xff000080);
    batch_add_convex(&batch, (Point[]){{50, 50}, {70, 50}, {70, 60}, {50, 60}}, 0x00ff0080);
    canvas_draw_batch(canvas, &batch, (Point){0, 0});
    renderer_forget_textures(canvas->renderer);
    canvas_draw_batch(canvas, &batch, (Point){10.4, -7});
    renderer_free_batch(canvas->renderer, &batch);
}

static void sprites_agree(void **state) {
    assert_agree(*state, paint_sprites, 3, 30);
    assert_agree(*state, paint_turned, 3, 60);
    assert_agree(*state, paint_changing_texture, 3, 30);
}

static void shapes_agree(void **state) {
    assert_agree(*state, paint_shapes, 2, 2);
}

static void transforms_and_clips_agree(void **state) {
    assert_agree(*state, paint_transformed, 3, 60);
}

static void blend_modes_agree(void **state) {
    assert_agree(*state, paint_blended, 4, 30);
}

static void smoothing_agrees(void **state) {
    assert_agree(*state, paint_smoothly, 5, 10);
}

static void canvases_and_batches_agree(void **state) {
    assert_agree(*state, paint_through_a_canvas, 4, 30);
    assert_agree(*state, paint_a_batch, 3, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_agree),
        cmocka_unit_test(shapes_agree),
        cmocka_unit_test(transforms_and_clips_agree),
        cmocka_unit_test(blend_modes_agree),
        cmocka_unit_test(smoothing_agrees),
        cmocka_unit_test(canvases_and_batches_agree),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
