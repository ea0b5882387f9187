/* An edit with an error changes nothing. So the game is saved in memory before a reload runs its
 * first script, and loaded again if one fails. The scripts that were good then run once more. */
#pragma once
#include "bindings/script/loader.h"

typedef struct {
    Script *script;
    ARRAY(Spawned) spawns;
} EarlierSpawns;

struct Rollback {
    bool is_taken, is_due;
    bool quit;
    Buffer snapshot;
    ARRAY(EarlierSpawns) spawns;
    ARRAY(Script *) good; /* that have run since */
};

void rollback_before_run(Host *host);
void rollback_after_run(Host *host, Script *script); /* of one that began to run */
bool rollback_if_due(Host *host);                    /* true if scripts are due again */
void rollback_free(Rollback *rollback);
