/* The limit on all the memory that the game holds, which scripts add to through the engine.
 *
 * No function of the API has to check it. The engine's allocator rings after each so many bytes,
 * and those are charged to the calls in progress, as the clock's periods are. The heap is measured
 * only when the charges could have used up much of the room that was left. Past the limit, the call
 * that is to blame is stopped as a time-out would stop it, since the engine has its memory by then
 * and a pcall must not go on to ask for more. */
#include <limits.h>

#include "base/memory.h"
#include "bindings/vm/internal.h"

enum {
    BYTES_BETWEEN_RINGS = 64 << 10,
    LEAST_SHARE = 1 << 20,
    MEASUREMENTS_FOR_THE_ROOM = 8,
    MOST_MEASUREMENTS = 64
};

/* The innermost call that has taken most of it: a loop that spawns, and not each actor's `init`. */
static Guard *find_culprit(Guard *innermost) {
    Guard *outermost = innermost;
    while (outermost->outer && !outermost->outer->pauses)
        outermost = outermost->outer;
    Guard *guard = innermost;
    while (guard != outermost &&
           (guard->bytes < LEAST_SHARE || guard->bytes < outermost->bytes / 2))
        guard = guard->outer;
    return guard;
}

static bool is_over_limit(Budget *budget) {
    uint64_t held = process_heap_bytes(budget->ceiling);
    if (held < budget->limit / 4 * 3) budget->ceiling = budget->limit;
    uint64_t room = held < budget->ceiling ? budget->ceiling - held : 0;
    budget->unmeasured = 0;
    uint64_t step = room / MEASUREMENTS_FOR_THE_ROOM;
    uint64_t least_step = room ? budget->limit / MOST_MEASUREMENTS : 0;
    budget->measure_after = step > least_step ? step : least_step;
    return room == 0;
}

void budget_charge(Vm *vm, size_t bytes) {
    Budget *budget = &vm->budget;
    if (!budget->limit) return;
    budget->unmeasured += bytes;
    if (!vm->guard || vm->guard->pauses) return;
    for (Guard *guard = vm->guard; guard && !guard->pauses; guard = guard->outer)
        guard->bytes += bytes;
    if (budget->unmeasured < budget->measure_after + BYTES_BETWEEN_RINGS) return;
    if (!is_over_limit(budget)) return;
    Guard *culprit = find_culprit(vm->guard);
    culprit->is_over_budget = true;
    culprit->periods = INT_MAX / 4 * 3;
    hook_follow(vm);
}

/* So that the other scripts can go on, they get a little more room, up to half the limit again. */
void budget_recover(Vm *vm) {
    Budget *budget = &vm->budget;
    uint64_t wanted = process_heap_bytes(0) + budget->limit / 8;
    uint64_t most = budget->limit + budget->limit / 2;
    if (wanted > budget->ceiling) budget->ceiling = wanted < most ? wanted : most;
}

static void on_ring(void *vm, size_t bytes) {
    budget_charge(vm, bytes);
}

void budget_start(Vm *vm) {
    vm->budget = (Budget){.limit = vm->def.total_limit, .ceiling = vm->def.total_limit};
    if (vm->budget.limit) memory_set_meter((MemoryMeter){BYTES_BETWEEN_RINGS, on_ring, vm});
}

void budget_stop(Vm *vm) {
    if (vm->budget.limit) memory_set_meter((MemoryMeter){0});
}
