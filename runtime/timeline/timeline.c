#include "timeline/timeline.h"

#include "platform/platform.h"
#include "timeline/envelope.h"
#include "timeline/recent.h"
#include "timeline/recording.h"
#include "timeline/rewind.h"
#include "timeline/settings.h"
#include "timeline/slots.h"
#include "timeline/snapshot.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

struct Timeline {
    Simulation *simulation;
    TimelineOptions options;
    UserFolder folder;
    Settings *settings;
    Slots *slots;
    Rewind *rewind;
    bool is_identified;
    Beginning beginning;
    Recorder *recorder;
    Recent *recent;
    Replay *replay;
    bool replay_ended;
    bool is_in_tick; /* or the game is beginning: the world is not as any record leaves it */
    bool is_in_line;
    uint64_t first_tick;
    InputFrame input;
    Buffer journal; /* of this tick or line */
    ActionSet muted[MAX_PLAYERS];
};

Timeline *timeline_create(Simulation *simulation, const TimelineOptions *options, uint64_t seed) {
    Timeline *timeline = memory_zeroed(1, sizeof *timeline);
    timeline->simulation = simulation;
    timeline->options = *options;
    timeline->beginning.seed = seed;
    timeline->settings =
        settings_create(&timeline->folder, simulation->names, simulation->diagnostics);
    timeline->slots = slots_create(simulation, &timeline->folder);
    timeline->rewind = rewind_create(simulation, timeline->settings, timeline->slots,
                                     options->keeps_rewind_points);
    if (!options->replay) return timeline;
    timeline->replay = replay_open(simulation, options->replay, &timeline->beginning);
    if (timeline->replay) return timeline;
    timeline_destroy(timeline);
    return NULL;
}

Settings *timeline_settings(const Timeline *timeline) {
    return timeline->settings;
}

Slots *timeline_slots(const Timeline *timeline) {
    return timeline->slots;
}

Rewind *timeline_rewind(const Timeline *timeline) {
    return timeline->rewind;
}

uint64_t timeline_seed(const Timeline *timeline) {
    return timeline->beginning.seed;
}

/* A replay has the settings that were recorded, and never touches the user's folder. */
void timeline_identify(Timeline *timeline, Name game_id) {
    if (timeline->is_identified) return;
    timeline->is_identified = true;
    Settings *settings = timeline->settings;
    Buffer *recorded = &timeline->beginning.settings;
    if (timeline->replay) {
        Reader in = reader_of(recorded->bytes, recorded->size);
        settings_read(settings, &in);
        return;
    }
    if (timeline->options.uses_user_folder) user_folder_open(&timeline->folder, game_id);
    settings_load(settings);
    Value language = value_string(timeline->options.system_language);
    settings_set(settings, SYSTEM_LANGUAGE_KEY, language);
    value_release(language);
    settings_write(settings, recorded);
}

static SlotJournal journal_of(Timeline *timeline) {
    Reader *repeated = rewind_journal(timeline->rewind);
    if (repeated) return (SlotJournal){.replay = repeated, .is_repeat = true};
    bool is_logged =
        timeline->recorder || timeline->recent || timeline->options.keeps_rewind_points;
    return (SlotJournal){.record = is_logged ? &timeline->journal : NULL,
                         .replay = timeline->replay ? replay_journal(timeline->replay) : NULL};
}

static void end_recording(Timeline *timeline) {
    if (timeline->recorder) recorder_close(timeline->recorder, !timeline->is_in_tick);
    timeline->recorder = NULL;
}

static void end_replay(Timeline *timeline) {
    if (!timeline->replay) return;
    replay_close(timeline->replay);
    timeline->replay = NULL;
    timeline->replay_ended = true;
}

static void record_and_check(Timeline *timeline) {
    timeline->is_in_tick = false;
    if (timeline_is_repeating(timeline)) return;
    if (timeline->recent) recent_add_tick(timeline->recent, &timeline->input, &timeline->journal);
    if (timeline->recorder &&
        !recorder_add_tick(timeline->recorder, &timeline->input, &timeline->journal))
        end_recording(timeline);
    if (timeline->replay && (!replay_check(timeline->replay) || !replay_has_tick(timeline->replay)))
        end_replay(timeline);
}

static Source source_of(const Timeline *timeline, const char *path) {
    return (Source){names_intern(timeline->simulation->names, path), 0};
}

static bool choose_beginning(Timeline *timeline, const char *level) {
    Simulation *simulation = timeline->simulation;
    const char *load = timeline->options.load;
    if (timeline->replay) return replay_begin(timeline->replay);
    timeline->beginning.level = level ? names_intern(simulation->names, level) : NULL;
    if (!load) return true;
    bool was_read = disk_read(load, ENVELOPE_MAX_SIZE, &timeline->beginning.save);
    if (was_read && timeline->beginning.save.size) return true;
    const char *cause = was_read ? "it is empty" : strerror(errno);
    report_error(simulation->diagnostics, source_of(timeline, load), "cannot load: %s", cause);
    return false;
}

static bool begin(Timeline *timeline) {
    const Beginning *beginning = &timeline->beginning;
    const Simulation *simulation = timeline->simulation;
    if (!beginning->save.size)
        return simulation->hooks->start(simulation->context, beginning->level);
    const TimelineOptions *options = &timeline->options;
    Source source = source_of(timeline, options->replay ? options->replay : options->load);
    /* What scripts asked for as they loaded was meant for a new game. */
    slots_drop_requests(timeline->slots);
    return save_load(timeline->simulation, &beginning->save, source);
}

bool timeline_start(Timeline *timeline, const char *level) {
    Simulation *simulation = timeline->simulation;
    if (!simulation->content->game.developer_tools) {
        timeline->options.keeps_rewind_points = false;
        rewind_turn_off(timeline->rewind);
    }
    if (!choose_beginning(timeline, level)) return false;
    if (timeline->options.record) {
        timeline->recorder =
            recorder_open(simulation, timeline->options.record, &timeline->beginning);
        if (!timeline->recorder) return false;
    }
    if (timeline->options.keeps_recent && !simulation->content->game.developer_tools)
        timeline->recent =
            recent_create(simulation, timeline->settings, timeline->slots, &timeline->beginning);
    timeline->is_in_tick = true;
    SlotJournal journal = journal_of(timeline);
    slots_journal_list(timeline->slots, &journal);
    if (!begin(timeline)) return false;
    buffer_free(&timeline->beginning.save);
    record_and_check(timeline);
    timeline->first_tick = simulation->world->tick;
    rewind_begin(timeline->rewind);
    return true;
}

static void announce_end(Timeline *timeline, const char *path, const char *what,
                         const char *cause) {
    Simulation *simulation = timeline->simulation;
    report_note(simulation->diagnostics, source_of(timeline, path),
                "%s ends the %s, at tick %" PRIu64, cause, what, simulation->world->tick);
}

static void end_recording_by(Timeline *timeline, const char *cause) {
    if (timeline->recorder) announce_end(timeline, timeline->options.record, "recording", cause);
    end_recording(timeline);
}

static void end_replay_by(Timeline *timeline, const char *cause) {
    if (timeline->replay) announce_end(timeline, timeline->options.replay, "replay", cause);
    end_replay(timeline);
    rewind_leave_recording(timeline->rewind);
}

static void go_back_if_asked(Timeline *timeline) {
    if (!rewind_has_request(timeline->rewind)) return;
    end_recording_by(timeline, "a rewind");
    rewind_apply_request(timeline->rewind);
}

static void mute(ActionSet *muted, PlayerInput *input) {
    *muted &= ~input->went_down;
    for (size_t i = 0; *muted && i < MAX_ACTIONS; i++) {
        if (!input->strength[i]) *muted &= ~action_bit(i);
        if (*muted & action_bit(i)) input->strength[i] = 0;
    }
}

static void take_new_input(Timeline *timeline, InputFrame *input) {
    for (size_t player = 0; player < MAX_PLAYERS; player++)
        mute(&timeline->muted[player], &input->players[player]);
    if (timeline->replay) replay_next_tick(timeline->replay, input);
    rewind_log_tick(timeline->rewind, input, timeline->replay != NULL);
    timeline->input = *input;
}

void timeline_before_tick(Timeline *timeline, InputFrame *input) {
    go_back_if_asked(timeline);
    if (!rewind_repeat_tick(timeline->rewind, input)) take_new_input(timeline, input);
    buffer_truncate(&timeline->journal, 0);
    timeline->is_in_tick = true;
}

/* The key that chose "Continue" or "Quick load" is still down. In the loaded game it would count as
 * pressed again, so it is ignored until it is let go. */
static void mute_what_asked_to_load(Timeline *timeline, const Actions *before_load) {
    const Actions *loaded = &timeline->simulation->world->actions;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        timeline->muted[player] = 0;
        for (int i = 0; i < MAX_ACTIONS; i++)
            if (action_pressed(before_load, i, player) && !action_strength(loaded, i, player))
                timeline->muted[player] |= action_bit(i);
    }
}

void timeline_apply_requests(Timeline *timeline) {
    Simulation *simulation = timeline->simulation;
    if (slots_have_requests(timeline->slots)) {
        SlotJournal journal = journal_of(timeline);
        Actions before = simulation->world->actions;
        if (slots_apply_requests(timeline->slots, &journal) && !journal.is_repeat)
            mute_what_asked_to_load(timeline, &before);
    }
    if (!timeline->is_in_tick && !timeline->is_in_line) go_back_if_asked(timeline);
    settings_flush(timeline->settings);
}

void timeline_after_tick(Timeline *timeline) {
    record_and_check(timeline);
    rewind_after_tick(timeline->rewind, &timeline->journal);
}

void timeline_before_line(Timeline *timeline) {
    end_recording_by(timeline, "a console line");
    end_replay_by(timeline, "a console line");
    buffer_truncate(&timeline->journal, 0);
    timeline->is_in_line = true;
}

void timeline_after_line(Timeline *timeline, const char *label, const char *source) {
    timeline->is_in_line = false;
    rewind_log_line(timeline->rewind, label, source, &timeline->journal);
    go_back_if_asked(timeline);
}

uint64_t timeline_line_input(Timeline *timeline, uint64_t answer) {
    Reader *repeated = rewind_journal(timeline->rewind);
    if (repeated) return reader_unsigned(repeated);
    if (timeline->is_in_line) buffer_put_unsigned(&timeline->journal, answer);
    return answer;
}

const char *timeline_user_folder(const Timeline *timeline) {
    return timeline->folder.path;
}

void timeline_write_recent(Timeline *timeline, const char *path) {
    if (!timeline->recent || timeline->is_in_tick || recent_write(timeline->recent, path)) return;
    const char *cause = strerror(errno);
    report_warning(timeline->simulation->diagnostics, source_of(timeline, path),
                   "cannot record: %s", cause);
}

uint64_t timeline_tick(const Timeline *timeline) {
    return timeline->first_tick + rewind_step(timeline->rewind);
}

bool timeline_go_to_tick(Timeline *timeline, uint64_t tick) {
    const Simulation *simulation = timeline->simulation;
    if (tick == timeline_tick(timeline)) return true;
    end_recording_by(timeline, "a rewind");
    uint64_t step = tick > timeline->first_tick ? tick - timeline->first_tick : 0;
    if (!rewind_go_to_step(timeline->rewind, step)) return false;
    simulation->hooks->set_silent(simulation->context, true);
    while (timeline->replay && timeline_tick(timeline) < tick)
        simulation->hooks->tick(simulation->context);
    simulation->hooks->set_silent(simulation->context, false);
    return timeline_tick(timeline) == tick;
}

bool timeline_repeat_tick(Timeline *timeline) {
    return rewind_repeat_step(timeline->rewind);
}

bool timeline_is_repeating(const Timeline *timeline) {
    return rewind_journal(timeline->rewind) != NULL;
}

bool timeline_is_exact(const Timeline *timeline) {
    return timeline->recorder || timeline->replay;
}

bool timeline_replay_ended(const Timeline *timeline) {
    return timeline->replay_ended && !rewind_is_within_recording(timeline->rewind);
}

void timeline_interrupt(Timeline *timeline, const char *cause) {
    end_recording_by(timeline, cause);
    end_replay_by(timeline, cause);
    rewind_note_change(timeline->rewind);
}

void timeline_note_change(Timeline *timeline) {
    rewind_note_change(timeline->rewind);
}

void timeline_reset(Timeline *timeline) {
    Simulation *simulation = timeline->simulation;
    slots_reset(timeline->slots);
    rewind_reset(timeline->rewind);
    memset(timeline->muted, 0, sizeof timeline->muted);
    if (timeline->folder.path) return;
    user_folder_free(&timeline->folder);
    settings_load(timeline->settings);
    simulation->hooks->settings_replaced(simulation->context);
}

void timeline_finish(Timeline *timeline) {
    if (!timeline) return;
    end_recording(timeline);
    end_replay(timeline);
}

void timeline_destroy(Timeline *timeline) {
    if (!timeline) return;
    end_replay(timeline);
    recent_destroy(timeline->recent);
    rewind_destroy(timeline->rewind);
    slots_destroy(timeline->slots);
    settings_destroy(timeline->settings);
    user_folder_free(&timeline->folder);
    buffer_free(&timeline->beginning.save);
    buffer_free(&timeline->beginning.settings);
    buffer_free(&timeline->journal);
    free(timeline);
}
