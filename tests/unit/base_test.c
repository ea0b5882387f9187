/* The containers, each against a plain model of it, on seeded random operations. */
#include "base/map.h"
#include "base/random.h"
#include "base/spatial.h"
#include "base/suggestion.h"
#include "base/value.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void map_agrees_with_an_array(void **state) {
    (void)state;
    enum { KEYS = 300 };
    uint64_t model[KEYS] = {0};
    Map map = {0};
    Random random = random_seeded(1);
    for (uint64_t step = 1; step < 50000; step++) {
        size_t index = random_up_to(&random, KEYS - 1);
        uint64_t key = (index + 1) << 22;
        const MapSlot *slot = map_find(&map, key);
        assert_int_equal(slot ? slot->number : 0, model[index]);
        if (random_up_to(&random, 1)) {
            model[index] = map_insert(&map, key)->number = step;
        } else {
            assert_int_equal(map_remove(&map, key), model[index] != 0);
            model[index] = 0;
        }
    }
    map_free(&map);
}

/* Whole pixels, which the index's rounding never carries across a query's half-pixel edges. */
static Box random_box(Random *random, double offset, Point spread, Point size_bits) {
    double left = floor((random_fraction(random) - 0.5) * spread.x) + offset;
    double top = floor((random_fraction(random) - 0.5) * spread.y) + offset;
    double width = floor(pow(2, random_fraction(random) * size_bits.x));
    double height = floor(pow(2, random_fraction(random) * size_bits.y));
    return (Box){left, top, left + width, top + height};
}

static void check_spatial_index(Point spread, Point size_bits) {
    enum { COUNT = 400 };
    SpatialEntry entries[COUNT] = {0};
    Box boxes[COUNT];
    Spatial index = {0};
    SpatialEntries found = {0};
    Random random = random_seeded(2);
    for (int step = 0; step < 4000; step++) {
        size_t changed = random_up_to(&random, COUNT - 1);
        boxes[changed] = random_box(&random, 0, spread, size_bits);
        spatial_place(&index, &entries[changed], boxes[changed]);
        if (step % 3 == 0) spatial_remove(&index, &entries[random_up_to(&random, COUNT - 1)]);

        Box query = random_box(&random, 0.5, spread, step % 2 ? size_bits : (Point){13, 13});
        int times_found[COUNT] = {0};
        found.count = 0;
        spatial_query(&index, query, &found);
        array_each (entry, &found)
            times_found[*entry - entries]++;
        for (size_t i = 0; i < COUNT; i++)
            assert_int_equal(times_found[i],
                             spatial_holds(&entries[i]) && boxes_overlap(boxes[i], query));
    }
    array_free(&found);
    spatial_free(&index);
}

static void spatial_index_finds_each_overlap_once(void **state) {
    (void)state;
    check_spatial_index((Point){4000, 4000}, (Point){13, 9});
    check_spatial_index((Point){100, 100}, (Point){4, 4}); /* many in each cell */
    check_spatial_index((Point){10, 100000}, (Point){5, 5});
}

static void values_read_back_and_any_truncation_fails(void **state) {
    (void)state;
    Value list = value_list();
    value_append(list, value_integer(INT64_MIN));
    value_append(list, value_number(0.1));
    value_append(list, value_string_bytes("a\0b", 3));
    Value table = value_table();
    value_put(table, value_string("items"), list);
    Buffer bytes = {0};
    buffer_put_value(&bytes, table);
    for (size_t size = 0; size <= bytes.size; size++) {
        Reader reader = reader_of(bytes.bytes, size);
        Value copy = reader_value(&reader);
        assert_int_equal(reader.failed, size < bytes.size);
        if (!reader.failed) assert_true(value_equal(copy, table));
        value_release(copy);
    }
    buffer_free(&bytes);
    value_release(table);
}

static void assert_suggests(const char *wrong, const char *expected) {
    static const char *const NAMES[] = {"speed", "spread", "x", "Health", "jump_height"};
    Suggestion suggestion = {.wrong = wrong};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        suggestion_offer(&suggestion, NAMES[i]);
    assert_string_equal(suggestion.best, expected);
}

static void suggestions_are_near_misses_only(void **state) {
    (void)state;
    assert_suggests("sped", "speed");
    assert_suggests("haelth", "Health");
    assert_suggests("jumpheigth", "jump_height");
    assert_suggests("z", "");
    assert_suggests("gravity", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_agrees_with_an_array),
        cmocka_unit_test(spatial_index_finds_each_overlap_once),
        cmocka_unit_test(values_read_back_and_any_truncation_fails),
        cmocka_unit_test(suggestions_are_near_misses_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
