/* What has lately happened to actors: the events that they got, and their changes of state. The
 * inspector lists those of one actor, goes back to any of them, and can pause at the next alike. */
#pragma once
#include "editor/ui.h"
#include "session/session.h"

enum { HAPPENINGS_KEPT = 4096 };

typedef struct {
    ActorId actor;
    Name name; /* of the event, or of the state */
    bool is_state;
} HappeningKind;

typedef struct {
    HappeningKind kind;
    uint64_t world_tick, timeline_tick;
    ActorId sender;   /* of an event, if a component sent it */
    Source source;    /* of a change of state */
    char detail[104]; /* the payload, or the cause */
} Happening;

typedef struct {
    Session *session;
    const bool *wants_payloads;            /* which are dear to write out */
    Happening happenings[HAPPENINGS_KEPT]; /* a ring */
    size_t count;                          /* ever seen */
    ARRAY(HappeningKind) pauses;
} ActorHistory;

void actor_history_init(ActorHistory *history, Session *session, const bool *wants_payloads);
void actor_history_free(ActorHistory *history);
void actor_history_after_load(ActorHistory *history);
/* True if a click has asked for a rewind, which is done when the session next settles. */
bool actor_history_show(ActorHistory *history, Ui *ui, Box *room, ActorId actor, Buffer *hint);
