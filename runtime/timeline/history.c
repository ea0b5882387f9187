#include "timeline/history.h"

#include "timeline/snapshot.h"

#include <string.h>

enum {
    KEPT_STEPS = REWIND_SECONDS * TICKS_PER_SECOND,
    USUAL_INTERVAL = TICKS_PER_SECOND / 4,
    LONGEST_INTERVAL = KEPT_STEPS / 2,
    MEMORY_BUDGET = 256 << 20,
};

/* What points may cost in each second of play. */
static const double AFFORDABLE_SECONDS = 0.004;
static const double SLICE_SECONDS = 0.002;

History history_of(Simulation *simulation, Settings *settings, Slots *slots) {
    return (History){simulation, settings, slots, .interval = USUAL_INTERVAL};
}

void console_lines_free(ConsoleLines *lines) {
    array_each (line, lines) {
        free(line->source);
        buffer_free(&line->journal);
    }
    array_free(lines);
}

static void free_step(Step *step) {
    buffer_free(&step->journal);
    console_lines_free(&step->lines);
}

static void free_point(RewindPoint *point) {
    buffer_free(&point->snapshot);
    buffer_free(&point->settings);
    value_release(point->slot_list);
}

void history_free(History *history) {
    array_each (point, &history->points)
        free_point(point);
    array_each (step, &history->steps)
        free_step(step);
    array_free(&history->points);
    array_free(&history->steps);
    buffer_free(&history->notice);
}

/* ---- Forgetting ---- */

static void forget_points_from(History *history, uint64_t step) {
    while (history->points.count && array_last(&history->points).step >= step)
        free_point(&array_pop(&history->points));
}

void history_forget_after(History *history, uint64_t step) {
    forget_points_from(history, step + 1);
    while (history_newest(history) > step)
        free_step(&array_pop(&history->steps));
    if (history->recorded_steps > step) history->recorded_steps = step;
}

/* One point at least as old as the kept time stays, so that all of that time can be reached. In a
 * game that can no longer be saved even that goes in the end, or its steps would pile up. */
static bool is_too_old(const History *history, size_t index) {
    const RewindPoint *point = &history->points.items[index];
    uint64_t needed_until =
        index + 1 < history->points.count ? point[1].step : point->step + KEPT_STEPS;
    return needed_until + KEPT_STEPS <= history_newest(history);
}

/* A few of a recording's points stay, so that any of its ticks is soon reached. */
static bool is_needed_for_recording(const History *history, const RewindPoint *point,
                                    const RewindPoint *previous) {
    if (!history->recorded_steps || history->recorded_steps + KEPT_STEPS < history_newest(history))
        return false;
    return !previous || point->follows_change || point->step >= previous->step + KEPT_STEPS;
}

static void forget_steps_until(History *history, uint64_t step) {
    size_t count = (size_t)(step - history->first_step);
    if (!count) return;
    for (size_t i = 0; i < count; i++)
        free_step(&history->steps.items[i]);
    history->first_step = step;
    history->steps.count -= count;
    memmove(history->steps.items, history->steps.items + count,
            history->steps.count * sizeof(Step));
}

static void forget_the_old(History *history) {
    RewindPoint *points = history->points.items;
    size_t kept = 0;
    for (size_t i = 0; i < history->points.count; i++) {
        const RewindPoint *previous = kept ? &points[kept - 1] : NULL;
        if (is_too_old(history, i) && !is_needed_for_recording(history, &points[i], previous)) {
            free_point(&points[i]);
        } else {
            points[kept++] = points[i];
        }
    }
    history->points.count = kept;
    forget_steps_until(history, kept ? points[0].step : history_newest(history));
}

/* ---- Points ---- */

const RewindPoint *history_point_at_or_before(const History *history, uint64_t step) {
    size_t index = history->points.count - 1;
    while (index > 0 && history->points.items[index].step > step)
        index--;
    return &history->points.items[index];
}

/* Wall-clock time decides only when points are taken, and taking one changes nothing. The cheaper
 * of the last two counts, so that one hiccup of the machine's does not. */
static void choose_interval(History *history, double cost, size_t size) {
    history->costs[0] = history->costs[1];
    history->costs[1] = cost;
    double by_time = lesser(history->costs[0], cost) / AFFORDABLE_SECONDS * TICKS_PER_SECOND;
    double by_memory = (double)size * KEPT_STEPS / MEMORY_BUDGET;
    history->interval =
        (uint64_t)clamp(greater(by_time, by_memory), USUAL_INTERVAL, LONGEST_INTERVAL);
    if (history->interval > TICKS_PER_SECOND)
        buffer_printf(&history->notice, "the world is large, so rewind points are %.1f s apart",
                      (double)history->interval / TICKS_PER_SECOND);
}

static int compare_points(const void *a, const void *b) {
    uint64_t left = ((const RewindPoint *)a)->step;
    uint64_t right = ((const RewindPoint *)b)->step;
    return (left > right) - (left < right);
}

static void take_point(History *history, uint64_t step) {
    RewindPoint point = {.step = step, .follows_change = history->has_change};
    Buffer why = {0};
    double start = clock_seconds();
    bool is_taken = snapshot_take(history->simulation, SAVE_LENIENT, &point.snapshot, &why);
    settings_write(history->settings, &point.settings);
    buffer_truncate(&history->notice, 0);
    choose_interval(history, history->ahead + clock_seconds() - start,
                    point.snapshot.capacity + point.settings.capacity);
    history->ahead = 0;
    if (is_taken) {
        point.slot_list = value_retain(slots_list(history->slots));
        array_push(&history->points, point);
        array_sort(&history->points, compare_points);
    } else {
        buffer_truncate(&history->notice, 0);
        buffer_printf(&history->notice, "no rewind points are being kept: %s", why.bytes);
        free_point(&point);
    }
    buffer_free(&why);
}

void history_keep_point(History *history, uint64_t step) {
    /* No snapshot holds a request that waits for the next tick. */
    if (slots_have_requests(history->slots)) return;
    bool is_newest = step == history_newest(history);
    if (is_newest && history->has_change) forget_points_from(history, step);
    if (history->points.count && history_point_at_or_before(history, step)->step == step) return;
    Profile *profile = &history->simulation->world->profile;
    profile_enter(profile, "rewind points", false);
    take_point(history, step);
    if (is_newest) {
        history->has_change = false;
        history->next_point = step + history->interval;
        forget_the_old(history);
    }
    profile_leave(profile);
}

/* ---- The newest step ---- */

/* A value that is being dragged changes in every frame, so where points are dear they wait a little
 * for one another. */
void history_note_change(History *history) {
    history->has_change = true;
    const RewindPoint *last = history->points.count ? &array_last(&history->points) : NULL;
    uint64_t soonest = 0;
    if (last && last->follows_change && last->step < history_newest(history))
        soonest = last->step + history->interval / USUAL_INTERVAL;
    if (soonest < history->next_point) history->next_point = soonest;
}

/* A line may read what no snapshot holds, so where points are cheap one follows it. */
void history_add_lines(History *history, ConsoleLines *lines) {
    if (!lines->count) return;
    bool has_point =
        history->points.count && array_last(&history->points).step == history_newest(history);
    if (has_point || history->interval == USUAL_INTERVAL) history_note_change(history);
    if (history->steps.count) {
        array_each (line, lines)
            array_push(&array_last(&history->steps).lines, *line);
        lines->count = 0;
    }
    console_lines_free(lines);
}

/* A point that only time has made due can wait until the scripts' data has been written ahead. */
static bool is_point_ready(History *history) {
    if (history->has_change || !history->points.count) return true;
    if (slots_have_requests(history->slots)) return false;
    ScriptHost *scripts = history->simulation->scripts;
    Profile *profile = &history->simulation->world->profile;
    profile_enter(profile, "rewind points", false);
    double start = clock_seconds();
    bool is_ready = scripts->prepare_save(scripts, SLICE_SECONDS);
    history->ahead += clock_seconds() - start;
    profile_leave(profile);
    return is_ready;
}

void history_add_step(History *history, const InputFrame *input) {
    uint64_t newest = history_newest(history);
    if (newest >= history->next_point && is_point_ready(history))
        history_keep_point(history, newest);
    array_push(&history->steps, (Step){.input = *input});
}
