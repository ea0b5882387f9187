#include "timeline/timeline.h"

#include "platform/platform.h"
#include "timeline/envelope.h"
#include "timeline/recording.h"
#include "timeline/rewind.h"
#include "timeline/settings.h"
#include "timeline/slots.h"
#include "timeline/snapshot.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

struct Timeline {
    Session *session;
    TimelineOptions options;
    UserFolder folder;
    bool is_identified;
    Beginning beginning;
    Recorder *recorder;
    Replay *replay;
    bool replay_ended;
    bool is_in_tick; /* or the game is beginning: the world is not as any record leaves it */
    InputFrame input;
    bool has_muted;
    bool is_muted[MAX_ACTIONS];
};

Timeline *timeline_create(Session *session, const TimelineOptions *options, uint64_t seed) {
    Timeline *timeline = memory_zeroed(1, sizeof *timeline);
    timeline->session = session;
    timeline->options = *options;
    timeline->beginning.seed = seed;
    session->settings = settings_create(&timeline->folder, session->names, &session->diagnostics);
    session->slots = slots_create(session, &timeline->folder);
    session->rewind = rewind_create(session, options->keeps_rewind_points);
    if (!options->replay) return timeline;
    timeline->replay = replay_open(session, options->replay, &timeline->beginning);
    if (timeline->replay) return timeline;
    timeline_destroy(timeline);
    return NULL;
}

uint64_t timeline_seed(const Timeline *timeline) {
    return timeline->beginning.seed;
}

/* A replay has the settings that were recorded, and never touches the user's folder. */
void timeline_identify(Timeline *timeline, Name game_id) {
    if (timeline->is_identified) return;
    timeline->is_identified = true;
    Settings *settings = timeline->session->settings;
    Buffer *recorded = &timeline->beginning.settings;
    if (timeline->replay) {
        Reader in = reader_of(recorded->bytes, recorded->size);
        settings_read(settings, &in);
        return;
    }
    if (timeline->options.uses_user_folder) user_folder_open(&timeline->folder, game_id);
    settings_load(settings);
    settings_write(settings, recorded);
}

static SlotJournal journal_of(Timeline *timeline) {
    return (SlotJournal){
        .record = timeline->recorder ? recorder_journal(timeline->recorder) : NULL,
        .replay = timeline->replay ? replay_journal(timeline->replay) : NULL,
        .is_looping = rewind_status(timeline->session->rewind).looping,
    };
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
    if (timeline->recorder && !recorder_add_tick(timeline->recorder, &timeline->input))
        end_recording(timeline);
    if (timeline->replay && (!replay_check(timeline->replay) || !replay_has_tick(timeline->replay)))
        end_replay(timeline);
}

static Source source_of(const Timeline *timeline, const char *path) {
    return (Source){names_intern(timeline->session->names, path), 0};
}

static bool choose_beginning(Timeline *timeline, const char *level) {
    Session *session = timeline->session;
    const char *load = timeline->options.load;
    if (timeline->replay) return replay_begin(timeline->replay);
    timeline->beginning.level = level ? names_intern(session->names, level) : NULL;
    if (!load) return true;
    bool was_read = disk_read(load, ENVELOPE_MAX_SIZE, &timeline->beginning.save);
    if (was_read && timeline->beginning.save.size) return true;
    const char *cause = was_read ? "it is empty" : strerror(errno);
    report_error(&session->diagnostics, source_of(timeline, load), "cannot load: %s", cause);
    return false;
}

static bool begin(Timeline *timeline) {
    const Beginning *beginning = &timeline->beginning;
    if (!beginning->save.size) return session_start(timeline->session, beginning->level);
    const TimelineOptions *options = &timeline->options;
    Source source = source_of(timeline, options->replay ? options->replay : options->load);
    /* What scripts asked for as they loaded was meant for a new game. */
    slots_drop_requests(timeline->session->slots);
    return save_load(timeline->session, &beginning->save, source);
}

bool timeline_start(Timeline *timeline, const char *level) {
    Session *session = timeline->session;
    if (!session->content->game.developer_tools) rewind_turn_off(session->rewind);
    if (!choose_beginning(timeline, level)) return false;
    if (timeline->options.record) {
        timeline->recorder = recorder_open(session, timeline->options.record, &timeline->beginning);
        if (!timeline->recorder) return false;
    }
    timeline->is_in_tick = true;
    SlotJournal journal = journal_of(timeline);
    slots_journal_list(session->slots, &journal);
    if (!begin(timeline)) return false;
    buffer_free(&timeline->beginning.save);
    record_and_check(timeline);
    rewind_keep_point(session->rewind);
    return true;
}

void timeline_before_tick(Timeline *timeline, InputFrame *input) {
    for (size_t i = 0; timeline->has_muted && i < MAX_ACTIONS; i++) {
        timeline->is_muted[i] &= input->strength[i] > 0;
        if (timeline->is_muted[i]) input->strength[i] = 0;
    }
    if (timeline->replay) replay_next_tick(timeline->replay, input);
    rewind_before_tick(timeline->session->rewind, input);
    timeline->input = *input;
    timeline->is_in_tick = true;
}

/* The key that chose "Continue" or "Quick load" is still down. In the loaded game it would count as
 * pressed again, so it is ignored until it is let go. */
static void mute_what_asked_to_load(Timeline *timeline, const Actions *before_load) {
    const Actions *loaded = &timeline->session->world->actions;
    for (int i = 0; i < MAX_ACTIONS; i++)
        timeline->is_muted[i] = action_pressed(before_load, i) && !action_down(loaded, i);
    timeline->has_muted = true;
}

void timeline_apply_requests(Timeline *timeline) {
    Session *session = timeline->session;
    if (slots_have_requests(session->slots)) {
        SlotJournal journal = journal_of(timeline);
        Actions before = session->world->actions;
        if (slots_apply_requests(session->slots, &journal))
            mute_what_asked_to_load(timeline, &before);
    }
    rewind_apply_request(session->rewind);
    settings_flush(session->settings);
}

void timeline_after_tick(Timeline *timeline) {
    record_and_check(timeline);
    rewind_after_tick(timeline->session->rewind);
}

bool timeline_is_exact(const Timeline *timeline) {
    return timeline->recorder || timeline->replay;
}

bool timeline_replay_ended(const Timeline *timeline) {
    return timeline->replay_ended;
}

static void announce_end(Timeline *timeline, const char *path, const char *what,
                         const char *cause) {
    Session *session = timeline->session;
    report_note(&session->diagnostics, source_of(timeline, path),
                "%s ends the %s, at tick %" PRIu64, cause, what, session->world->tick);
}

void timeline_interrupt(Timeline *timeline, const char *cause) {
    if (timeline->recorder) announce_end(timeline, timeline->options.record, "recording", cause);
    if (timeline->replay) announce_end(timeline, timeline->options.replay, "replay", cause);
    end_recording(timeline);
    end_replay(timeline);
}

void timeline_reset(Timeline *timeline) {
    Session *session = timeline->session;
    slots_reset(session->slots);
    rewind_reset(session->rewind);
    timeline->has_muted = false;
    if (timeline->folder.path) return;
    user_folder_free(&timeline->folder);
    settings_load(session->settings);
    media_set_preferences(session->media, NIL_VALUE);
}

void timeline_finish(Timeline *timeline) {
    if (!timeline) return;
    end_recording(timeline);
    end_replay(timeline);
}

void timeline_destroy(Timeline *timeline) {
    if (!timeline) return;
    Session *session = timeline->session;
    end_replay(timeline);
    rewind_destroy(session->rewind);
    slots_destroy(session->slots);
    settings_destroy(session->settings);
    user_folder_free(&timeline->folder);
    buffer_free(&timeline->beginning.save);
    buffer_free(&timeline->beginning.settings);
    free(timeline);
}
