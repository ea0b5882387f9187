/* Finding the neighbours in a crowd, against trying each pair. */
#include "base/random.h"
#include "physics/crowd/separation.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Thinly enough that nobody has more neighbours than it is allowed to feel. */
static Walkers scatter(Random *random, size_t count, double longest_reach, double origin) {
    Walkers walkers = {0};
    double side = 20 * sqrt((double)count);
    for (size_t i = 0; i < count; i++) {
        Point at = {origin + random_fraction(random) * side, random_fraction(random) * side};
        double reach = i % 7 ? 16 : 16 + floor(random_fraction(random) * (longest_reach - 16));
        array_push(&walkers, (Walker){at, {1, 0}, reach, 4});
    }
    return walkers;
}

static Point push_of_each_other(const Walkers *walkers, size_t own, Separation *separation) {
    Point total = {0, 0};
    for (size_t i = 0; i < walkers->count; i++) {
        if (i == own) continue;
        Walker two[] = {walkers->items[own], walkers->items[i]};
        two[0].push = (Point){0, 0};
        separation_push(separation, &(Walkers){two, 2, 2});
        total = (Point){total.x + two[0].push.x, total.y + two[0].push.y};
    }
    return total;
}

static void a_push_is_the_sum_of_those_of_each_pair(void **state) {
    (void)state;
    const size_t counts[] = {3, 8, 30, 200};
    const double longest_reaches[] = {16, 40, 400};
    Random random = random_seeded(5);
    Separation separation = {0};
    size_t pushed = 0;
    for (size_t round = 0; round < 2 * COUNT_OF(counts) * COUNT_OF(longest_reaches); round++) {
        Walkers walkers =
            scatter(&random, counts[round % COUNT_OF(counts)],
                    longest_reaches[round % COUNT_OF(longest_reaches)], round < 12 ? -100 : 9e8);
        separation_push(&separation, &walkers);
        for (size_t i = 0; i < walkers.count; i++) {
            Point expected = push_of_each_other(&walkers, i, &separation);
            Point push = walkers.items[i].push;
            assert_true(fabs(push.x - expected.x) + fabs(push.y - expected.y) < 1e-6);
            pushed += push.x != 0;
        }
        array_free(&walkers);
    }
    assert_true(pushed > 1000);
    separation_free(&separation);
}

/* The search measures in notches, which come round again after 2 to the 24th cells. */
static void walkers_far_apart_never_push(void **state) {
    (void)state;
    Separation separation = {0};
    for (int power = 5; power < 26; power++) {
        Walker two[] = {{{0, 0}, {1, 0}, 16, 4}, {{ldexp(16 * 1.001, power), 3}, {1, 0}, 16, 4}};
        separation_push(&separation, &(Walkers){two, 2, 2});
        assert_true(two[0].push.x == 0 && two[0].push.y == 0 && two[0].firmness == 0);
    }
    separation_free(&separation);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_push_is_the_sum_of_those_of_each_pair),
                                       cmocka_unit_test(walkers_far_apart_never_push)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
