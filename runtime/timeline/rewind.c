#include "timeline/rewind.h"

#include "timeline/snapshot.h"

#include <math.h>

typedef ARRAY(Point) Path;

typedef enum { WISH_NONE, WISH_REWIND, WISH_LOOP } Wish;

struct Rewind {
    Simulation *simulation;
    bool keeps_points;
    History history;
    uint64_t now;
    ConsoleLines lines; /* typed at this step; they join the history if the game plays on */

    bool has_gone_back;  /* and has not played on since */
    bool has_strayed;    /* something has changed the game since it went back */
    bool is_catching_up; /* from a point to the wanted step */
    bool is_repeating;   /* a tick or its lines, just now */
    Reader journal;
    SettingTable settings; /* as they were at this step */

    Wish wish;
    uint64_t wished_step;
    bool looping;
    uint64_t loop_start;
    ActorId followed;
    Path path, ghost;
};

Rewind *rewind_create(Simulation *simulation, Settings *settings, Slots *slots, bool keeps_points) {
    Rewind *rewind = memory_zeroed(1, sizeof *rewind);
    *rewind = (Rewind){simulation, keeps_points, history_of(simulation, settings, slots)};
    return rewind;
}

void rewind_turn_off(Rewind *rewind) {
    rewind->keeps_points = false;
}

void rewind_reset(Rewind *rewind) {
    History *history = &rewind->history;
    history_free(history);
    console_lines_free(&rewind->lines);
    setting_table_clear(&rewind->settings);
    array_free(&rewind->path);
    array_free(&rewind->ghost);
    *rewind = (Rewind){rewind->simulation, rewind->keeps_points,
                       history_of(rewind->simulation, history->settings, history->slots)};
}

void rewind_destroy(Rewind *rewind) {
    rewind_reset(rewind);
    free(rewind);
}

void rewind_begin(Rewind *rewind) {
    if (rewind->keeps_points) history_keep_point(&rewind->history, rewind->now);
}

static uint64_t newest_step(const Rewind *rewind) {
    return history_newest(&rewind->history);
}

uint64_t rewind_step(const Rewind *rewind) {
    return rewind->now;
}

/* ---- Going back ---- */

static bool load_point(Rewind *rewind, const RewindPoint *point) {
    Simulation *simulation = rewind->simulation;
    Reader settings = reader_of(point->settings.bytes, point->settings.size);
    setting_table_read(&rewind->settings, &settings);
    settings_substitute(rewind->history.settings, &rewind->settings);
    simulation->hooks->settings_replaced(simulation->context);
    slots_set_list(rewind->history.slots, value_retain(point->slot_list));
    Buffer why = {0};
    bool is_restored = snapshot_restore(simulation, &point->snapshot, &why);
    settings_substitute(rewind->history.settings, NULL);
    slots_drop_requests(rewind->history.slots);
    console_lines_free(&rewind->lines);
    if (is_restored) {
        rewind->now = point->step;
        rewind->has_gone_back = true;
        rewind->has_strayed = false;
    } else {
        report_error(simulation->diagnostics, (Source){names_intern(simulation->names, "rewind")},
                     "cannot load the point: %s", why.bytes);
    }
    buffer_free(&why);
    return is_restored;
}

static bool go_to(Rewind *rewind, uint64_t step) {
    Simulation *simulation = rewind->simulation;
    const RewindPoint *point = history_point_at_or_before(&rewind->history, step);
    bool is_on_the_way = rewind->has_gone_back && !rewind->has_strayed &&
                         point->step <= rewind->now && rewind->now <= step;
    simulation->hooks->set_silent(simulation->context, true);
    bool can_go = is_on_the_way || load_point(rewind, point);
    rewind->is_catching_up = true;
    while (can_go && rewind->now < step)
        simulation->hooks->tick(simulation->context);
    rewind->is_catching_up = false;
    simulation->hooks->settings_replaced(simulation->context);
    simulation->hooks->set_silent(simulation->context, false);
    return can_go;
}

/* So that scrubbing forward again ends where it began. */
static void leave_the_present(Rewind *rewind) {
    history_add_lines(&rewind->history, &rewind->lines);
    if (rewind->history.has_change) history_keep_point(&rewind->history, rewind->now);
}

bool rewind_go_to_step(Rewind *rewind, uint64_t step) {
    if (!rewind->keeps_points) return false;
    if (!rewind->has_gone_back) leave_the_present(rewind);
    rewind_stop_loop(rewind);
    if (step > newest_step(rewind)) step = newest_step(rewind);
    return rewind->history.points.count && go_to(rewind, step);
}

bool rewind_repeat_step(Rewind *rewind) {
    Simulation *simulation = rewind->simulation;
    if (rewind->has_strayed || rewind->now == newest_step(rewind)) return false;
    rewind->is_catching_up = true;
    simulation->hooks->tick(simulation->context);
    rewind->is_catching_up = false;
    const RewindPoint *point = history_point_at_or_before(&rewind->history, rewind->now);
    if (point->step == rewind->now && point->follows_change && !rewind->has_strayed)
        load_point(rewind, point);
    simulation->hooks->settings_replaced(simulation->context);
    return true;
}

/* A repeated console line must not go back again. */
static bool wish_for(Rewind *rewind, Wish wish, double seconds) {
    if (rewind->is_repeating) return true;
    if (!rewind->history.points.count) return false;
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
    if (rewind->is_repeating) return;
    rewind->looping = false;
    rewind->path.count = rewind->ghost.count = 0;
}

/* With a point of its own, every pass starts from this very state, whatever is edited. The first
 * ghost is what was really played. */
static void start_loop(Rewind *rewind) {
    if (rewind->now == newest_step(rewind)) return;
    rewind->looping = true;
    rewind->loop_start = rewind->now;
    settings_substitute(rewind->history.settings, &rewind->settings);
    history_keep_point(&rewind->history, rewind->now);
    settings_substitute(rewind->history.settings, NULL);
    for (uint64_t i = rewind->now + 1; i <= newest_step(rewind); i++) {
        const Step *step = history_step(&rewind->history, i);
        if (step->has_place) array_push(&rewind->ghost, step->place);
    }
}

bool rewind_has_request(const Rewind *rewind) {
    return rewind->wish != WISH_NONE;
}

void rewind_apply_request(Rewind *rewind) {
    Wish wish = rewind->wish;
    rewind->wish = WISH_NONE;
    if (rewind_go_to_step(rewind, rewind->wished_step) && wish == WISH_LOOP) start_loop(rewind);
}

/* ---- Ticks that are played again ---- */

static void start_next_pass(Rewind *rewind) {
    Path finished = rewind->path;
    rewind->path = rewind->ghost;
    rewind->path.count = 0;
    rewind->ghost = finished;
    if (!go_to(rewind, rewind->loop_start)) rewind_stop_loop(rewind);
}

bool rewind_is_within_recording(const Rewind *rewind) {
    return rewind->now < rewind->history.recorded_steps;
}

bool rewind_repeat_tick(Rewind *rewind, InputFrame *input) {
    if (rewind->looping && rewind->now == newest_step(rewind)) start_next_pass(rewind);
    if (!rewind->is_catching_up && !rewind->looping && !rewind_is_within_recording(rewind))
        return false;
    const Step *step = history_step(&rewind->history, ++rewind->now);
    *input = step->input;
    rewind->journal = reader_of(step->journal.bytes, step->journal.size);
    rewind->is_repeating = true;
    settings_substitute(rewind->history.settings, &rewind->settings);
    return true;
}

Reader *rewind_journal(Rewind *rewind) {
    return rewind->is_repeating ? &rewind->journal : NULL;
}

static void finish_repeat(Rewind *rewind) {
    Simulation *simulation = rewind->simulation;
    array_each (line, &history_step(&rewind->history, rewind->now)->lines) {
        rewind->journal = reader_of(line->journal.bytes, line->journal.size);
        simulation->hooks->repeat_line(simulation->context, line->label, line->source);
    }
    settings_substitute(rewind->history.settings, NULL);
    rewind->is_repeating = false;
}

/* ---- Ticks that are new ---- */

/* The game has the player's own settings and slots again, unless a recording goes on. */
static void play_on(Rewind *rewind, bool is_recorded) {
    Simulation *simulation = rewind->simulation;
    rewind->has_gone_back = false;
    if (is_recorded) return;
    history_forget_after(&rewind->history, rewind->now);
    history_note_change(&rewind->history);
    slots_set_list(rewind->history.slots, NIL_VALUE);
    simulation->hooks->settings_replaced(simulation->context);
}

void rewind_log_tick(Rewind *rewind, const InputFrame *input, bool is_recorded) {
    if (!rewind->keeps_points) {
        rewind->now++;
        return;
    }
    if (rewind->has_gone_back) play_on(rewind, is_recorded);
    if (is_recorded) rewind->history.recorded_steps = rewind->now + 1;
    history_add_lines(&rewind->history, &rewind->lines);
    history_add_step(&rewind->history, input);
    rewind->now++;
}

void rewind_log_line(Rewind *rewind, const char *label, const char *source, const Buffer *journal) {
    if (!rewind->keeps_points) return;
    ConsoleLine line = {names_intern(rewind->simulation->names, label), memory_copy_text(source)};
    buffer_append(&line.journal, journal->bytes, journal->size);
    array_push(&rewind->lines, line);
    rewind->has_strayed = true;
}

void rewind_leave_recording(Rewind *rewind) {
    rewind->history.recorded_steps = 0;
}

void rewind_note_change(Rewind *rewind) {
    rewind->has_strayed = true;
    if (!rewind->has_gone_back) history_note_change(&rewind->history);
}

static ActorId followed_actor(const Rewind *rewind) {
    World *world = rewind->simulation->world;
    if (actor_alive(world, rewind->followed)) return rewind->followed;
    const ActorIds *players = tags_members(world, names_intern(world->names, "player"));
    return players->count ? players->items[0] : NO_ACTOR;
}

void rewind_after_tick(Rewind *rewind, const Buffer *journal) {
    if (!rewind->keeps_points) return;
    const Position *position = position_find(rewind->simulation->world, followed_actor(rewind));
    Point place = position ? (Point){position->x, position->y} : (Point){0};
    if (rewind->is_repeating) {
        if (position && rewind->looping && !rewind->is_catching_up)
            array_push(&rewind->path, place);
        finish_repeat(rewind);
    } else if (rewind->history.steps.count) {
        Step *step = &array_last(&rewind->history.steps);
        step->place = place;
        step->has_place = position != NULL;
        if (journal->size) buffer_append(&step->journal, journal->bytes, journal->size);
    }
}

/* ---- What the inspector shows ---- */

void rewind_follow(Rewind *rewind, ActorId actor) {
    ActorId before = followed_actor(rewind);
    rewind->followed = actor;
    if (followed_actor(rewind).bits == before.bits) return;
    rewind->path.count = rewind->ghost.count = 0;
    array_each (step, &rewind->history.steps)
        step->has_place = false;
}

Ghost rewind_ghost(const Rewind *rewind) {
    return (Ghost){rewind->ghost.items, rewind->ghost.count,
                   rewind->path.count ? rewind->path.count - 1 : 0};
}

static double seconds_in(uint64_t steps) {
    return (double)steps / TICKS_PER_SECOND;
}

RewindStatus rewind_status(const Rewind *rewind) {
    const History *history = &rewind->history;
    const char *notice = history->notice.size ? history->notice.bytes : NULL;
    if (!rewind->keeps_points) return (RewindStatus){.notice = "this run keeps no rewind points"};
    uint64_t newest = newest_step(rewind);
    return (RewindStatus){
        .available = history->points.count ? seconds_in(newest - history->points.items[0].step) : 0,
        .position = seconds_in(newest - rewind->now),
        .interval = seconds_in(history->interval),
        .looping = rewind->looping,
        .loop_length = rewind->looping ? seconds_in(newest - rewind->loop_start) : 0,
        .notice = notice,
    };
}
