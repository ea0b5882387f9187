#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "base/random.h"
#include "media/gfx/canvas_target.h"
#include "media/gfx/software/raster.h"

#include <cmocka.h>
#include <string.h>

enum { WIDTH = 300, HEIGHT = 24, ROUNDS = 300 };

static int random_between(Random *random, int low, int high) {
    return low + (int)random_up_to(random, high - low);
}

static void fill_randomly(Random *random, uint32_t *pixels, int count) {
    for (int i = 0; i < count; i++)
        pixels[i] = pixel_of_color((uint32_t)random_next(random));
}

static uint32_t blend_slowly(uint32_t under, uint32_t over, uint32_t tint) {
    uint32_t tinted[4];
    for (int i = 0; i < 4; i++)
        tinted[i] = ((over >> 8 * i & 0xff) * (tint >> 8 * i & 0xff) + 127) / 255;
    uint32_t result = 0;
    for (int i = 0; i < 4; i++)
        result |= (tinted[i] + ((under >> 8 * i & 0xff) * (255 - tinted[3]) + 127) / 255) << 8 * i;
    return result;
}

static uint32_t texel_slowly(const Sprite *sprite, Box box, unsigned flips, int x, int y) {
    int columns = flips & FLIP_DIAGONAL ? sprite->height : sprite->width;
    int rows = flips & FLIP_DIAGONAL ? sprite->width : sprite->height;
    int column = (int)((x + 0.5 - box.left) * columns / (box.right - box.left));
    int row = (int)((y + 0.5 - box.top) * rows / (box.bottom - box.top));
    if (flips & FLIP_X) column = columns - 1 - column;
    if (flips & FLIP_Y) row = rows - 1 - row;
    int u = sprite->x + (flips & FLIP_DIAGONAL ? row : column);
    int v = sprite->y + (flips & FLIP_DIAGONAL ? column : row);
    return sprite->texture->pixels[v * sprite->texture->width + u];
}

static void sprites_match_a_plain_loop(void **state) {
    (void)state;
    Random random = random_seeded(1);
    Texture *texture = texture_create(2 * WIDTH, 16);
    fill_randomly(&random, texture->pixels, 2 * WIDTH * 16);
    Canvas *canvas = canvas_create(NULL, WIDTH, HEIGHT);
    uint32_t before[WIDTH * HEIGHT];
    for (int round = 0; round < ROUNDS; round++) {
        fill_randomly(&random, before, WIDTH * HEIGHT);
        memcpy(canvas_pixels(canvas), before, sizeof before);
        Sprite sprite = {texture, 3, 2, random_between(&random, 1, round % 3 ? 9 : 400), 7};
        Box box = {random_between(&random, -8, 20), random_between(&random, -8, 20)};
        box.right = box.left + (round % 2 ? sprite.width : random_between(&random, 1, 400));
        box.bottom = box.top + random_between(&random, 1, 20);
        unsigned flips = random_between(&random, 0, 7);
        uint32_t tint = round % 5 ? COLOR_WHITE : (uint32_t)random_next(&random);
        canvas_sprite(canvas, &sprite, box, flips, tint);

        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH;
            int y = i / WIDTH;
            bool inside = boxes_overlap(box, (Box){x, y, x + 1, y + 1});
            uint32_t over = inside ? texel_slowly(&sprite, box, flips, x, y) : 0;
            assert_int_equal(canvas_pixels(canvas)[i],
                             blend_slowly(before[i], over, pixel_of_color(tint)));
        }
    }
    canvas_destroy(canvas);
    texture_free(texture);
}

static void a_quarter_turn_equals_its_flips(void **state) {
    (void)state;
    Random random = random_seeded(2);
    Texture *texture = texture_create(6, 4);
    fill_randomly(&random, texture->pixels, 6 * 4);
    Sprite sprite = {texture, 0, 0, 6, 4};
    Canvas *turned = canvas_create(NULL, 10, 10);
    Canvas *flipped = canvas_create(NULL, 10, 10);
    canvas_sprite_turned(turned, &sprite, box_around(5, 5, 6, 4), 0, COLOR_WHITE, (Point){5, 5},
                         90);
    canvas_sprite(flipped, &sprite, box_around(5, 5, 4, 6), FLIP_DIAGONAL | FLIP_X, COLOR_WHITE);
    assert_memory_equal(canvas_pixels(turned), canvas_pixels(flipped), 100 * sizeof(uint32_t));
    assert_int_equal(canvas_pixels(turned)[2 * 10 + 6], texture->pixels[0]);
    canvas_destroy(turned);
    canvas_destroy(flipped);
    texture_free(texture);
}

static void tiles_neither_overlap_nor_leave_seams_at_any_zoom(void **state) {
    (void)state;
    Random random = random_seeded(3);
    for (int round = 0; round < ROUNDS; round++) {
        Canvas *canvas = canvas_create(NULL, WIDTH, 1);
        Point origin = {100 * random_fraction(&random), 0};
        canvas_set_view(canvas, origin, 0.3 + 4 * random_fraction(&random));
        for (int left = 0; left < 1200; left += 16)
            canvas_fill_box(canvas, (Box){left, 0, left + 16, 16}, 0xffffff80U);
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(canvas_pixels(canvas)[x], 0x80808080U);
        canvas_destroy(canvas);
    }
}

static int count_painted(Canvas *canvas) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += canvas_pixels(canvas)[i] != 0;
    memset(canvas_pixels(canvas), 0, sizeof(uint32_t) * WIDTH * HEIGHT);
    return count;
}

static void shapes_cover_their_area_however_large(void **state) {
    (void)state;
    const double far = COORDINATE_LIMIT;
    Canvas *canvas = canvas_create(NULL, WIDTH, HEIGHT);
    canvas_fill_circle(canvas, (Point){12, 12}, 10, COLOR_WHITE);
    assert_in_range(count_painted(canvas), 310, 320);
    const Point notched[] = {{0, 0}, {9, 0}, {9, 9}, {6, 9}, {6, 3}, {3, 3}, {3, 9}, {0, 9}};
    canvas_fill_polygon(canvas, notched, COUNT_OF(notched), COLOR_WHITE);
    assert_int_equal(count_painted(canvas), 81 - 18);
    canvas_line(canvas, (Point){0, 2}, (Point){100, 19}, 1, COLOR_WHITE);
    assert_int_equal(count_painted(canvas), 100);
    canvas_line(canvas, (Point){-far, 5}, (Point){far, 5}, 1, COLOR_WHITE);
    assert_int_equal(count_painted(canvas), WIDTH);
    canvas_set_view(canvas, (Point){0, 0}, 64);
    canvas_fill_circle(canvas, (Point){0, 0}, far, COLOR_WHITE);
    assert_int_equal(count_painted(canvas), WIDTH * HEIGHT);
    canvas_destroy(canvas);
}

static void enlarging_mixes_only_the_pixels_on_a_border(void **state) {
    (void)state;
    uint32_t small[2] = {0xff000000U, 0xffffffffU};
    uint32_t large[5 * 2] = {0};
    raster_enlarge(&(Target){{5, 2, large}, 5}, (PixelBox){0, 0, 5, 2},
                   &(Target){{2, 1, small}, 2});
    const uint32_t row[5] = {small[0], small[0], 0xff7f7f7fU, small[1], small[1]};
    assert_memory_equal(large, row, sizeof row);
    assert_memory_equal(large + 5, row, sizeof row);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_match_a_plain_loop),
        cmocka_unit_test(a_quarter_turn_equals_its_flips),
        cmocka_unit_test(tiles_neither_overlap_nor_leave_seams_at_any_zoom),
        cmocka_unit_test(shapes_cover_their_area_however_large),
        cmocka_unit_test(enlarging_mixes_only_the_pixels_on_a_border),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
