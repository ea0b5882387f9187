/* A recording holds how a game began, then each tick's input and enough of its outcome to notice a
 * difference. It is written as the game goes, so a crash leaves all but the last second. */
#pragma once
#include "timeline/input_log.h"
#include "timeline/simulation.h"

/* How a game begins: from the save if there is one, else in the level. */
typedef struct {
    uint64_t seed;
    Name level; /* NULL: the game's first */
    Buffer save;
    Buffer settings; /* as they were before any script ran */
} Beginning;

typedef struct Recorder Recorder;

Recorder *recorder_open(Simulation *simulation, const char *path,
                        const Beginning *beginning); /* NULL after a report */
/* One that costs next to nothing, since it notices a difference only once a second. */
Recorder *recorder_open_in_memory(Simulation *simulation, const Beginning *beginning);
/* Of one in memory, finished as it is now; between ticks. False with the cause in errno. */
bool recorder_write_copy(const Recorder *recorder, const char *path);
/* After each tick, and with no input after the game has begun. The journal is what the user's
 * folder answered meanwhile. False after a report. */
bool recorder_add_tick(Recorder *recorder, const InputFrame *input, const Buffer *journal);
/* `is_settled`: the world is as the last added tick left it, so a last checksum can be taken. */
void recorder_close(Recorder *recorder, bool is_settled);

typedef struct Replay Replay;

/* Needs only the simulation's names and diagnostics. NULL after a report. */
Replay *replay_open(Simulation *simulation, const char *path, Beginning *beginning);
bool replay_begin(Replay *replay); /* once the content is open; false after a report */
bool replay_has_tick(const Replay *replay);
void replay_next_tick(Replay *replay, InputFrame *input);
Reader *replay_journal(Replay *replay);
/* After each tick, and after the game has begun. False, after a report, if the game differs. */
bool replay_check(Replay *replay);
void replay_close(Replay *replay);
