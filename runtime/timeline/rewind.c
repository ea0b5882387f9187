/* Time here is counted in steps: ticks played, which go on counting when a game loads a save. */
#include "timeline/rewind.h"

#include "platform/platform.h"
#include "timeline/snapshot.h"

#include <math.h>
#include <string.h>

enum {
    KEPT_STEPS = REWIND_SECONDS * TICKS_PER_SECOND,
    USUAL_INTERVAL = TICKS_PER_SECOND / 4,
    LONGEST_INTERVAL = KEPT_STEPS / 2,
    MEMORY_BUDGET = 256 << 20,
};

/* A point that takes longer than this eats too much of its frame to be taken often. */
static const double AFFORDABLE_SECONDS = 0.004;

typedef struct {
    uint64_t step;
    Buffer bytes;
} RewindPoint;

/* One step: its input, and where it left the followed actor. */
typedef struct {
    InputFrame input;
    Point place;
    bool has_place;
} Step;

typedef ARRAY(Point) Path;

typedef enum { WISH_NONE, WISH_REWIND, WISH_LOOP } Wish;

struct Rewind {
    Session *session;
    bool keeps_points;
    ARRAY(RewindPoint) points;
    ARRAY(Step) steps;   /* those after the oldest point */
    uint64_t first_step; /* the number of steps before those */
    uint64_t now;
    uint64_t interval, next_point;
    double costs[2]; /* of the last two points, in seconds */
    Buffer notice;

    Wish wish;
    uint64_t wished_step;
    bool looping;
    uint64_t loop_start;
    ActorId followed;
    Path path, ghost;
};

Rewind *rewind_create(Session *session, bool keeps_points) {
    Rewind *rewind = memory_zeroed(1, sizeof *rewind);
    *rewind =
        (Rewind){.session = session, .keeps_points = keeps_points, .interval = USUAL_INTERVAL};
    return rewind;
}

void rewind_turn_off(Rewind *rewind) {
    rewind->keeps_points = false;
}

void rewind_reset(Rewind *rewind) {
    array_each (point, &rewind->points)
        buffer_free(&point->bytes);
    array_free(&rewind->points);
    array_free(&rewind->steps);
    array_free(&rewind->path);
    array_free(&rewind->ghost);
    buffer_free(&rewind->notice);
    *rewind = (Rewind){.session = rewind->session,
                       .keeps_points = rewind->keeps_points,
                       .interval = USUAL_INTERVAL};
}

void rewind_destroy(Rewind *rewind) {
    rewind_reset(rewind);
    free(rewind);
}

static uint64_t newest_step(const Rewind *rewind) {
    return rewind->first_step + rewind->steps.count;
}

static double seconds_in(uint64_t steps) {
    return (double)steps / TICKS_PER_SECOND;
}

/* ---- Keeping points ---- */

/* Wall-clock time decides only when points are taken, and taking one changes nothing. The cheaper
 * of the last two counts, so that one hiccup of the machine's does not. */
static void choose_interval(Rewind *rewind, double cost, size_t size) {
    rewind->costs[0] = rewind->costs[1];
    rewind->costs[1] = cost;
    double slowness = lesser(rewind->costs[0], cost) / AFFORDABLE_SECONDS;
    double by_time = slowness > 1 ? slowness * TICKS_PER_SECOND : 0;
    double by_memory = (double)size * KEPT_STEPS / MEMORY_BUDGET;
    rewind->interval =
        (uint64_t)clamp(greater(by_time, by_memory), USUAL_INTERVAL, LONGEST_INTERVAL);
    if (rewind->interval > USUAL_INTERVAL)
        buffer_printf(&rewind->notice, "the world is large, so rewind points are %.1f s apart",
                      seconds_in(rewind->interval));
}

/* One point at least as old as the kept time stays, so that all of that time can be reached. */
static void drop_old_points(Rewind *rewind) {
    size_t dropped = 0;
    while (dropped + 1 < rewind->points.count &&
           rewind->points.items[dropped + 1].step + KEPT_STEPS <= rewind->now)
        buffer_free(&rewind->points.items[dropped++].bytes);
    rewind->points.count -= dropped;
    if (dropped)
        memmove(rewind->points.items, rewind->points.items + dropped,
                rewind->points.count * sizeof(RewindPoint));
    /* In a game that can no longer be saved, the last point must go too, or its steps pile up. */
    if (rewind->points.count == 1 && rewind->points.items[0].step + 2 * KEPT_STEPS < rewind->now)
        buffer_free(&array_pop(&rewind->points).bytes);

    size_t unneeded =
        (rewind->points.count ? rewind->points.items[0].step : rewind->now) - rewind->first_step;
    rewind->first_step += unneeded;
    rewind->steps.count -= unneeded;
    if (unneeded)
        memmove(rewind->steps.items, rewind->steps.items + unneeded,
                rewind->steps.count * sizeof(Step));
}

void rewind_keep_point(Rewind *rewind) {
    if (!rewind->keeps_points) return;
    if (rewind->points.count && array_last(&rewind->points).step >= rewind->now) return;
    profile_enter(&rewind->session->world->profile, "rewind points", false);
    RewindPoint point = {.step = rewind->now};
    Buffer why = {0};
    double start = clock_seconds();
    bool is_taken = snapshot_take(rewind->session, SAVE_EXACT, &point.bytes, &why);
    buffer_truncate(&rewind->notice, 0);
    choose_interval(rewind, clock_seconds() - start, point.bytes.capacity);
    if (is_taken) {
        array_push(&rewind->points, point);
    } else {
        buffer_truncate(&rewind->notice, 0);
        buffer_printf(&rewind->notice, "no rewind points are being kept: %s", why.bytes);
        buffer_free(&point.bytes);
    }
    buffer_free(&why);
    rewind->next_point = rewind->now + rewind->interval;
    drop_old_points(rewind);
    profile_leave(&rewind->session->world->profile);
}

static void forget_future(Rewind *rewind) {
    if (rewind->now == newest_step(rewind)) return;
    while (rewind->points.count && array_last(&rewind->points).step > rewind->now)
        buffer_free(&array_pop(&rewind->points).bytes);
    rewind->steps.count = rewind->now - rewind->first_step;
    rewind->next_point = rewind->now + rewind->interval;
}

/* ---- Going back ---- */

static const RewindPoint *point_at_or_before(const Rewind *rewind, uint64_t step) {
    size_t index = rewind->points.count - 1;
    while (index > 0 && rewind->points.items[index].step > step)
        index--;
    return &rewind->points.items[index];
}

static bool go_to(Rewind *rewind, uint64_t step) {
    Session *session = rewind->session;
    const RewindPoint *point = point_at_or_before(rewind, step);
    Source source = {names_intern(session->names, "rewind"), 0};
    Buffer why = {0};
    bool is_restored = snapshot_restore(session, &point->bytes, &why);
    if (is_restored) rewind->now = point->step;
    if (!is_restored)
        report_error(&session->diagnostics, source, "cannot load the point: %s", why.bytes);
    buffer_free(&why);
    return is_restored;
}

static bool wish_for(Rewind *rewind, Wish wish, double seconds) {
    if (!rewind->points.count) return false;
    uint64_t back = (uint64_t)round(clamp(seconds * TICKS_PER_SECOND, wish == WISH_LOOP, 1e9));
    rewind->wish = wish;
    rewind->wished_step = newest_step(rewind) > back ? newest_step(rewind) - back : 0;
    return true;
}

bool rewind_to(Rewind *rewind, double seconds) {
    return wish_for(rewind, WISH_REWIND, seconds);
}

bool rewind_loop(Rewind *rewind, double seconds) {
    return wish_for(rewind, WISH_LOOP, seconds);
}

void rewind_stop_loop(Rewind *rewind) {
    rewind->looping = false;
    rewind->path.count = rewind->ghost.count = 0;
}

/* The first ghost is what was really played. */
static void start_loop(Rewind *rewind) {
    rewind->looping = rewind->now < newest_step(rewind);
    rewind->loop_start = rewind->now;
    for (size_t i = rewind->now - rewind->first_step; i < rewind->steps.count; i++)
        if (rewind->steps.items[i].has_place)
            array_push(&rewind->ghost, rewind->steps.items[i].place);
}

void rewind_apply_request(Rewind *rewind) {
    Wish wish = rewind->wish;
    if (wish == WISH_NONE) return;
    rewind->wish = WISH_NONE;
    timeline_interrupt(rewind->session->timeline, "a rewind");
    /* So that scrubbing forward again can end where it began. */
    if (rewind->now == newest_step(rewind) && !rewind->looping) rewind_keep_point(rewind);
    rewind_stop_loop(rewind);
    if (rewind->points.count && go_to(rewind, rewind->wished_step) && wish == WISH_LOOP)
        start_loop(rewind);
}

/* ---- Each tick ---- */

static void start_next_pass(Rewind *rewind) {
    Path finished = rewind->path;
    rewind->path = rewind->ghost;
    rewind->path.count = 0;
    rewind->ghost = finished;
    if (!go_to(rewind, rewind->loop_start)) rewind_stop_loop(rewind);
}

void rewind_before_tick(Rewind *rewind, InputFrame *input) {
    if (!rewind->keeps_points) return;
    if (rewind->looping && rewind->now == newest_step(rewind)) start_next_pass(rewind);
    if (rewind->looping) {
        *input = rewind->steps.items[rewind->now - rewind->first_step].input;
    } else {
        forget_future(rewind);
        array_push(&rewind->steps, (Step){.input = *input});
    }
    rewind->now++;
}

static ActorId followed_actor(const Rewind *rewind) {
    World *world = rewind->session->world;
    if (actor_alive(world, rewind->followed)) return rewind->followed;
    const ActorIds *players = tags_members(world, names_intern(world->names, "player"));
    return players->count ? players->items[0] : NO_ACTOR;
}

void rewind_after_tick(Rewind *rewind) {
    if (!rewind->keeps_points) return;
    const Position *position = position_find(rewind->session->world, followed_actor(rewind));
    Point place = position ? (Point){position->x, position->y} : (Point){0};
    if (rewind->looping) {
        if (position) array_push(&rewind->path, place);
    } else if (rewind->now == newest_step(rewind) && rewind->steps.count) {
        array_last(&rewind->steps).place = place;
        array_last(&rewind->steps).has_place = position != NULL;
        if (rewind->now >= rewind->next_point) rewind_keep_point(rewind);
    }
}

void rewind_follow(Rewind *rewind, ActorId actor) {
    ActorId before = followed_actor(rewind);
    rewind->followed = actor;
    if (followed_actor(rewind).bits == before.bits) return;
    rewind->path.count = rewind->ghost.count = 0;
    array_each (step, &rewind->steps)
        step->has_place = false;
}

Ghost rewind_ghost(const Rewind *rewind) {
    return (Ghost){rewind->ghost.items, rewind->ghost.count,
                   rewind->path.count ? rewind->path.count - 1 : 0};
}

RewindStatus rewind_status(const Rewind *rewind) {
    const char *notice = rewind->notice.size ? rewind->notice.bytes : NULL;
    return (RewindStatus){
        .available = rewind->points.count
                         ? seconds_in(newest_step(rewind) - rewind->points.items[0].step)
                         : 0,
        .position = seconds_in(newest_step(rewind) - rewind->now),
        .interval = seconds_in(rewind->interval),
        .looping = rewind->looping,
        .loop_length = rewind->looping ? seconds_in(newest_step(rewind) - rewind->loop_start) : 0,
        .notice = rewind->keeps_points ? notice : "this run keeps no rewind points",
    };
}
