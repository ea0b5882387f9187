/* How finely an island is solved, which follows from what is in it and from nothing else.
 *
 * The solver starts from the last step's impulses and mends them a little in each iteration, so it
 * acts like a spring. Its stiffness grows with the iterations, and with the square of the substeps.
 */
#include "physics/bodies/body_state.h"

#include <math.h>

enum { MOST_SUBSTEPS = 16, MOST_FOR_HEAPS = 4, STOREYS_A_SUBSTEP = 12 };

/* In whole ticks, a swinging chain shakes itself apart and a pendulum runs down. */
enum { MOST_FOR_JOINTS = 8, FEWEST_FOR_JOINTS = 4 };

/* Heavy loads and long rows take many iterations, which a small island can afford. */
enum { FEWEST_IN_A_SUBSTEP = 4, FEWEST_IN_A_TICK = 8, MOST_IN_A_SUBSTEP = 150 };
#define ITERATIONS_TO_SHARE 4000.0

/* The stiffness that keeps a column from buckling grows with the cube of its height. */
#define COLUMN_A_SUBSTEP 4.5
#define AMPLE_COLUMN_A_SUBSTEP 2.5
#define COLUMN_AN_ITERATION 3.0

#define MOST_SWELLING 0.05

typedef struct {
    double storeys;    /* how many bodies high it is */
    double mass_ratio; /* of the mean to the lightest */
} Heap;

static Heap measure_heap(const Island *island) {
    double top = INFINITY;
    double bottom = -INFINITY;
    double heights = 0;
    double masses = 0;
    double lightest = INFINITY;
    array_each (body, &island->bodies) {
        Box box = (*body)->collider.box;
        top = lesser(top, box.top);
        bottom = greater(bottom, box.bottom);
        heights += box.bottom - box.top;
        masses += (*body)->mass;
        lightest = lesser(lightest, (*body)->mass);
    }
    double count = (double)island->bodies.count;
    return (Heap){greater((bottom - top) / (heights / count), 1), masses / count / lightest};
}

static int compare_lowest_first(const void *a, const void *b) {
    double first = (*(const Meeting *const *)a)->points[0].on_body.y;
    double second = (*(const Meeting *const *)b)->points[0].on_body.y;
    return (first < second) - (first > second);
}

/* The most bodies that lie flat and level, each on the one before. */
static int tallest_column(Island *island) {
    island->flat_meetings.count = 0;
    array_each (each, &island->meetings) {
        const Meeting *meeting = *each;
        if (!meeting->other || meeting->count < 2 || fabs(meeting->normal.x) > 0.2) continue;
        meeting->body->column = meeting->other->column = 1;
        array_push(&island->flat_meetings, meeting);
    }
    array_sort(&island->flat_meetings, compare_lowest_first);
    int tallest = 1;
    array_each (each, &island->flat_meetings) {
        const Meeting *meeting = *each;
        Body *upper = meeting->normal.y < 0 ? meeting->body : meeting->other;
        const Body *lower = meeting->normal.y < 0 ? meeting->other : meeting->body;
        if (upper->column <= lower->column) upper->column = lower->column + 1;
        if (upper->column > tallest) tallest = upper->column;
    }
    return tallest;
}

/* Nearly every body lies flat on another, so no loose heap braces its columns. */
static bool is_masonry(const Island *island) {
    return 4 * island->flat_meetings.count > 3 * island->bodies.count;
}

static int substeps_for(const Island *island, Heap heap, double column, double affordable) {
    double for_heap = lesser(1 + heap.storeys / STOREYS_A_SUBSTEP, MOST_FOR_HEAPS);
    double ample = 1 + column / AMPLE_COLUMN_A_SUBSTEP;
    double for_column =
        is_masonry(island) ? ample : greater(lesser(ample, affordable), column / COLUMN_A_SUBSTEP);
    double for_joints =
        island->joints.count ? clamp(affordable, FEWEST_FOR_JOINTS, MOST_FOR_JOINTS) : 1;
    return (int)lesser(greater(greater(for_heap, for_column), for_joints), MOST_SUBSTEPS);
}

/* Chipmunk undoes overlap by impulses that start from nothing in each tick, so a deep heap sags.
 * Real speed builds up from tick to tick. But if it builds faster than the solver can carry word
 * through the heap, the heap heaves; and columns of boxes would rock. */
static double swelling_for(const Island *island, Heap heap) {
    double reach = heap.storeys * heap.storeys * heap.mass_ratio;
    double rate = island->substeps * island->most_iterations / reach;
    return rate > 1 || is_masonry(island) ? 0 : lesser(rate, MOST_SWELLING);
}

void island_choose_effort(Island *island) {
    Heap heap = measure_heap(island);
    double column = tallest_column(island);
    double share = greater(ITERATIONS_TO_SHARE / (double)island->bodies.count, FEWEST_IN_A_TICK);
    island->substeps = substeps_for(island, heap, column, share / FEWEST_IN_A_TICK);
    double iterations = greater(share / island->substeps, column / COLUMN_AN_ITERATION);
    island->most_iterations = (int)clamp(iterations, FEWEST_IN_A_SUBSTEP, MOST_IN_A_SUBSTEP);
    island->swelling = swelling_for(island, heap);
}
