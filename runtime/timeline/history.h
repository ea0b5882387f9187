/* What was played: each tick's input, the console lines between ticks, and now and then a point,
 * which is a snapshot. Any tick's state follows from the last point before it and the input since.
 * Time is counted in steps: ticks played, which go on counting when a game loads a save.
 * The state at a step is that after its tick and after the lines that followed it. */
#pragma once
#include "timeline/settings.h"
#include "timeline/slots.h"

enum { REWIND_SECONDS = 30 };

typedef struct {
    Name label;
    char *source;
    Buffer journal; /* what the user's folder answered; see SlotJournal */
} ConsoleLine;

typedef ARRAY(ConsoleLine) ConsoleLines;

typedef struct {
    InputFrame input;
    Buffer journal;
    ConsoleLines lines;
    Point place; /* where it left the followed actor */
    bool has_place;
} Step;

typedef struct {
    uint64_t step;
    Buffer snapshot;
    /* What scripts can read and a snapshot does not hold. */
    Buffer settings;
    Value slot_list;
    bool follows_change; /* so the input before it does not lead to it */
} RewindPoint;

typedef struct {
    Simulation *simulation;
    Settings *settings;
    Slots *slots;
    ARRAY(RewindPoint) points; /* by step */
    ARRAY(Step) steps;         /* those after `first_step` */
    uint64_t first_step;
    uint64_t recorded_steps; /* so many came from a recording; they stay in reach for good */
    uint64_t interval;       /* between points */
    uint64_t next_point;
    bool has_change; /* which no point holds yet */
    double costs[2]; /* of the last two points, in seconds */
    double ahead;    /* what writing the next one ahead has cost so far */
    Buffer notice;   /* why there are no points, or fewer than usual */
} History;

History history_of(Simulation *simulation, Settings *settings, Slots *slots);
void history_free(History *history);
void console_lines_free(ConsoleLines *lines);

static inline uint64_t history_newest(const History *history) {
    return history->first_step + history->steps.count;
}

static inline Step *history_step(const History *history, uint64_t step) {
    return &history->steps.items[step - history->first_step - 1];
}

/* Or else the oldest. There must be one. */
const RewindPoint *history_point_at_or_before(const History *history, uint64_t step);
void history_keep_point(History *history, uint64_t step); /* the game must be at that step */
void history_forget_after(History *history, uint64_t step);

/* These are for a game that is at the newest step. */
void history_add_lines(History *history, ConsoleLines *lines); /* takes them */
void history_note_change(History *history); /* one that no input explains, such as an edit */
void history_add_step(History *history, const InputFrame *input); /* first keeps any point due */
