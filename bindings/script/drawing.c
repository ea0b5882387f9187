/* Draw hooks. A window must change nothing, so what a hook could change is noted in a ledger, and
 * put back if it did. Every call notes the fields of `self`, and of the components and the
 * `world.data` that it asks for. A thorough call follows all that the hook can reach: the tables
 * inside those, its class, its file's locals and the globals. That takes longer than most hooks do,
 * so each type earns its thorough calls, and a crowd takes turns. */
#include "bindings/script/faults.h"
#include "bindings/script/instance.h"
#include "bindings/script/loader.h"

/* In values noted. */
enum { THOROUGH_REACH = 10000, EARNED_PER_TICK = 500, EARNED_PER_CALL = 2 };

static bool may_be_thorough(ScriptType *type) {
    uint64_t tick = type->host->bound.world->tick;
    int earned = EARNED_PER_CALL + (tick == type->drawn_tick ? 0 : EARNED_PER_TICK);
    type->drawn_tick = tick;
    type->drawing_debt = type->drawing_debt > earned ? type->drawing_debt - earned : 0;
    return type->drawing_debt == 0;
}

/* The hooks of a test's own components report to the test through its locals. */
static void note_code(lua_State *L, const Declaration *declaration, int function) {
    Host *host = host_of(L);
    if (host->testing && !declaration->script->file) return;
    push_kept(L, declaration->class);
    ledger_note(&host->drawing, L, declaration->schema->name);
    push_kept(L, function);
    ledger_note(&host->drawing, L, "");
    lua_pop(L, 2);
}

static void undo_changes(lua_State *L, Instance *instance, int function) {
    Buffer path = {0};
    if (!ledger_undo(&host_of(L)->drawing, &path)) return;
    Buffer *why = scratch_text(L);
    buffer_printf(why, "a draw hook may only draw, but this one changed %s", buffer_text(&path));
    buffer_free(&path);
    push_kept(L, function);
    instance_mistake(instance, function_source(L, -1, NO_SOURCE), why->bytes);
    lua_pop(L, 1);
}

void instance_draw(Instance *instance, Hook hook) {
    ScriptType *type = instance->type;
    Host *host = type->host;
    int function = instance_behaviour(instance)->hooks[hook];
    if (!function || !(instance->flags & INSTANCE_READY) || faults_stop_drawing(instance)) return;
    Ledger *ledger = &host->drawing;
    ledger->reach = may_be_thorough(type) ? THOROUGH_REACH : 0;
    lua_State *L = call_begin(instance, function);
    ledger_note(ledger, L, "self");
    if (ledger->reach) note_code(L, type->current, function);

    Ledger *outer = host->watching;
    host->watching = ledger;
    vm_set_drawing(host->vm, true);
    call_finish(L, instance, 0, CALL_OWN);
    vm_set_drawing(host->vm, false);
    host->watching = outer;

    if (ledger->reach) type->drawing_debt += ledger_size(ledger);
    undo_changes(L, instance, function);
    ledger_clear(ledger);
}
