/* What has lately happened to each actor: the events that it got, and its changes of state. The
 * inspector lists those of one actor, goes back to any of them, and can pause at the next alike. */
#pragma once
#include "editor/ui.h"
#include "session/session.h"

typedef struct {
    ActorId actor;
    Name name; /* of the event, or of the state */
    bool is_state;
} HappeningKind;

typedef struct Trail Trail;

typedef struct {
    Session *session;
    Map trails;               /* by the actor's serial number */
    ARRAY(Trail *) by_slot;   /* the last one used for each of the world's slots, or NULL */
    uint64_t count, swept_at; /* of all happenings ever: now, and at the last sweep */
    ARRAY(HappeningKind) pauses;
} ActorHistory;

void actor_history_init(ActorHistory *history, Session *session);
void actor_history_free(ActorHistory *history);
void actor_history_after_load(ActorHistory *history);
/* True if a click has asked for a rewind, which is done when the session next settles. */
bool actor_history_show(ActorHistory *history, Ui *ui, Box *room, ActorId actor, Buffer *hint);
