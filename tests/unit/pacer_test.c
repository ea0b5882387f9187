/* Frames on simulated displays, each measured up to 2 ms late, as a busy machine does. */
#include "base/random.h"
#include "session/pacer.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void assert_even_motion(double hertz) {
    enum { SETTLING_FRAMES = 200, FRAMES = 20000 };
    Pacer pacer = {0};
    Random random = random_seeded(3);
    double ticks = 0;
    double shown = 0;
    double lateness = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double next_lateness = random_fraction(&random) * 0.002;
        ticks += pacer_advance(&pacer, 1 / hertz + next_lateness - lateness, 1);
        lateness = next_lateness;
        double step = ticks + pacer.blend - shown;
        shown += step;
        if (frame > SETTLING_FRAMES) assert_true(fabs(step / (60 / hertz) - 1) < 0.04);
    }
    assert_true(fabs(shown - FRAMES / hertz * 60) < 0.5);
}

static void motion_is_even_and_keeps_time(void **state) {
    (void)state;
    assert_even_motion(59.94);
    assert_even_motion(60);
    assert_even_motion(75);
    assert_even_motion(144);
}

static void a_stall_is_not_raced_through(void **state) {
    (void)state;
    Pacer pacer = {0};
    for (int frame = 0; frame < 100; frame++)
        pacer_advance(&pacer, 1.0 / 60, 1);
    assert_in_range(pacer_advance(&pacer, 30, 1), 5, 7);
    assert_in_range(pacer_advance(&pacer, 1.0 / 60, 1), 0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_is_even_and_keeps_time),
        cmocka_unit_test(a_stall_is_not_raced_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
