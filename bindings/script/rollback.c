#include "bindings/script/rollback.h"

#include "bindings/save/script_data.h"
#include "timeline/snapshot.h"

void rollback_before_run(Host *host) {
    Rollback *rollback = host->rollback;
    if (!rollback || rollback->is_taken) return;
    Session *session = host->bound.session;
    world_settle(session->world);
    Buffer why = {0};
    rollback->is_taken =
        snapshot_take(&session->simulation, SAVE_LENIENT, &rollback->snapshot, &why);
    buffer_free(&why);
    rollback->quit = session->quit;
    array_each (script, &host->scripts_in_order) {
        EarlierSpawns earlier = {*script};
        array_each (spawned, &(*script)->current.spawns)
            array_push(&earlier.spawns, *spawned);
        if (earlier.spawns.count) array_push(&rollback->spawns, earlier);
    }
}

void rollback_after_run(Host *host, Script *script) {
    if (!host->rollback) return;
    if (script->failed)
        host->rollback->is_due = true;
    else
        array_push(&host->rollback->good, script);
}

/* A script claims the actors that its last run spawned, and the load has undone that run. */
static void run_good_scripts_again(Host *host, Rollback *rollback) {
    array_each (script, &host->scripts_in_order)
        (*script)->current.spawns.count = 0;
    array_each (earlier, &rollback->spawns)
        array_each (spawned, &earlier->spawns)
            array_push(&earlier->script->current.spawns, *spawned);
    array_each (script, &rollback->good)
        (*script)->status = SCRIPT_DUE;
    rollback->good.count = 0;
}

bool rollback_if_due(Host *host) {
    Rollback *rollback = host->rollback;
    if (!rollback->is_due || !rollback->is_taken) return false;
    Session *session = host->bound.session;
    rollback->is_due = false;
    Buffer why = {0};
    if (!snapshot_restore(&session->simulation, &rollback->snapshot, &why))
        report_error(&session->diagnostics, NO_SOURCE, "cannot take the edit back: %s", why.bytes);
    buffer_free(&why);
    session->quit = rollback->quit;
    baselines_note_load(host);
    run_good_scripts_again(host, rollback);
    return true;
}

void rollback_free(Rollback *rollback) {
    array_each (earlier, &rollback->spawns)
        array_free(&earlier->spawns);
    array_free(&rollback->spawns);
    array_free(&rollback->good);
    buffer_free(&rollback->snapshot);
}
