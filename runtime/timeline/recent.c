#include "timeline/recent.h"

#include "timeline/snapshot.h"

struct Recent {
    Simulation *simulation;
    Settings *settings;
    Slots *slots;
    uint64_t seed;
    Recorder *older, *newer; /* the newer may be NULL */
    uint64_t ticks_until_next;
};

Recent *recent_create(Simulation *simulation, Settings *settings, Slots *slots,
                      const Beginning *beginning) {
    Recent *recent = memory_zeroed(1, sizeof *recent);
    *recent = (Recent){simulation, settings, slots, beginning->seed};
    recent->older = recorder_open_in_memory(simulation, beginning);
    recent->ticks_until_next = (uint64_t)RECENT_SECONDS * TICKS_PER_SECOND;
    return recent;
}

/* NULL if the game cannot be saved just now, which is nothing to trouble its player with. */
static Recorder *record_from_here(const Recent *recent) {
    Simulation quiet = *recent->simulation;
    Diagnostics unheard = {0};
    quiet.diagnostics = &unheard;
    Beginning beginning = {.seed = recent->seed};
    Recorder *recorder = NULL;
    if (save_encode(&quiet, (Value){0}, NO_SOURCE, &beginning.save)) {
        settings_write(recent->settings, &beginning.settings);
        recorder = recorder_open_in_memory(recent->simulation, &beginning);
        Buffer journal = {0};
        slots_journal_list(recent->slots, &(SlotJournal){.record = &journal});
        recorder_add_tick(recorder, &(InputFrame){0}, &journal);
        buffer_free(&journal);
    }
    buffer_free(&beginning.save);
    buffer_free(&beginning.settings);
    diagnostics_free(&unheard);
    return recorder;
}

void recent_add_tick(Recent *recent, const InputFrame *input, const Buffer *journal) {
    recorder_add_tick(recent->older, input, journal);
    if (recent->newer) recorder_add_tick(recent->newer, input, journal);
    if (recent->ticks_until_next > 0) recent->ticks_until_next--;
    /* No save holds a request that waits for the next tick. */
    if (recent->ticks_until_next > 0 || slots_have_requests(recent->slots)) return;
    recent->ticks_until_next = (uint64_t)RECENT_SECONDS * TICKS_PER_SECOND;
    Recorder *newest = record_from_here(recent);
    if (!newest) return;
    if (recent->newer) {
        recorder_close(recent->older, false);
        recent->older = recent->newer;
    }
    recent->newer = newest;
}

bool recent_write(Recent *recent, const char *path) {
    return recorder_write_copy(recent->older, path);
}

void recent_destroy(Recent *recent) {
    if (!recent) return;
    recorder_close(recent->older, false);
    if (recent->newer) recorder_close(recent->newer, false);
    free(recent);
}
