#include "physics/bodies/solver/contact_order.h"

/* A long list is cut into runs that take turns, which makes its waves fewer and wider. */
enum { MOST_RUNS = 8, SHORTEST_RUN = 32 };

/* Each point joins the first wave after all those that its bodies are in so far. */
static void add_meeting(ContactOrder *order, const Meeting *meeting, uint32_t still) {
    uint32_t body = meeting->body->place;
    uint32_t other = meeting->other ? meeting->other->place : still;
    uint32_t *own = &order->next_waves.items[body];
    uint32_t *theirs = &order->next_waves.items[other == still ? body : other];
    uint32_t wave = *own > *theirs ? *own : *theirs;
    for (int i = 0; i < meeting->count; i++, wave++) {
        order->unsorted.items[order->unsorted.count++] =
            (OrderedPoint){meeting, i, other, body, wave};
        if (wave == order->waves.count) order->waves.items[order->waves.count++] = (Wave){0};
        order->waves.items[wave].count++;
    }
    *own = *theirs = wave;
}

static void find_waves(ContactOrder *order, const Island *island) {
    size_t most_points = island->meetings.count * MAX_CONTACT_POINTS;
    array_reserve(&order->unsorted, most_points);
    array_reserve(&order->waves, most_points);
    array_reserve(&order->next_waves, island->bodies.count);
    order->unsorted.count = order->waves.count = 0;
    for (size_t i = 0; i < island->bodies.count; i++)
        order->next_waves.items[i] = 0;
    size_t count = island->meetings.count;
    size_t runs = count < MOST_RUNS * SHORTEST_RUN ? count / SHORTEST_RUN : MOST_RUNS;
    if (runs == 0) runs = 1;
    size_t length = count / runs;
    size_t longer_runs = count % runs;
    for (size_t step = 0, left = count; left > 0; step++) {
        for (size_t run = 0; run < runs && left > 0; run++, left--) {
            size_t start = run * length + (run < longer_runs ? run : longer_runs);
            add_meeting(order, island->meetings.items[start + step],
                        (uint32_t)island->bodies.count);
        }
    }
}

void contact_order_find(ContactOrder *order, const Island *island) {
    find_waves(order, island);
    uint32_t count = 0;
    array_each (wave, &order->waves) {
        wave->first = count;
        count += (wave->count + LANES - 1) / LANES * LANES;
        wave->count = 0;
    }
    array_reserve(&order->points, count);
    order->points.count = count;
    OrderedPoint *points = order->points.items;
    array_each (point, &order->unsorted) {
        Wave *wave = &order->waves.items[point->wave];
        points[wave->first + wave->count++] = *point;
    }
    array_each (wave, &order->waves)
        for (uint32_t at = wave->first + wave->count; at % LANES; at++)
            points[at] = points[at - 1];
}

void contact_order_free(ContactOrder *order) {
    array_free(&order->points);
    array_free(&order->unsorted);
    array_free(&order->next_waves);
    array_free(&order->waves);
}
