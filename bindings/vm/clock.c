/* The time limit.
 *
 * A count hook would halve the speed of every script, and a timer for each call would cost system
 * calls. So the watchdog runs always, and charges each period to the calls in progress. Only when
 * the innermost is over its limit is a hook set. In a browser, which has no watchdog, Lua is
 * compiled to count its steps, and the clock is read every so many. Only on a system that refuses
 * us the watchdog does a count hook read it after all. */
#include <limits.h>
#include <math.h>

#include "bindings/vm/internal.h"

static const double SHORTEST_PERIOD = 0.005;
static const double LONGEST_PERIOD = 0.05;
static const double SHORTEST_GRACE = 3;
enum { STEPS_BETWEEN_POLLS = 512 };

static void charge(Vm *vm, int periods) {
    for (Guard *guard = vm->guard; guard && !guard->pauses; guard = guard->outer)
        guard->periods += periods;
}

static char *put_text(char *at, const char *text, size_t most) {
    for (; *text && most; most--)
        *at++ = *text++;
    *at = '\0';
    return at;
}

static char *put_number(char *at, int number) {
    if (number >= 10) at = put_number(at, number / 10);
    *at = (char)('0' + number % 10);
    return at + 1;
}

/* The script is stuck in C code that no hook reaches, so its stack stands still and can be read. */
static void abort_naming_script(Vm *vm) {
    static const char CAUSE[] = ": error: stuck in a call that cannot be interrupted; exiting\n";
    const char *file = "troupe";
    int line = 0;
    lua_Debug frame;
    for (int level = 0; !line && lua_getstack(vm->running, level, &frame); level++) {
        lua_getinfo(vm->running, "Sl", &frame);
        if (frame.source[0] != '@') continue;
        file = frame.source + 1;
        line = frame.currentline;
    }
    char text[sizeof vm->fault.file + sizeof ":2147483647" + sizeof CAUSE];
    char *at = put_text(text, file, sizeof vm->fault.file);
    if (line > 0) at = put_number(put_text(at, ":", 1), line);
    put_text(at, CAUSE, sizeof CAUSE);
    watchdog_abort(text);
}

static void on_watchdog(void *context, int periods) {
    Vm *vm = context;
    const Guard *innermost = vm->guard;
    if (!innermost || innermost->pauses) return;
    bool was_hooked = hook_is_for_time_out(vm->running);
    charge(vm, periods);
    vm->periods_unheeded = was_hooked && guard_expired(vm) ? vm->periods_unheeded + 1 : 0;
    if (vm->periods_unheeded > vm->grace_periods) abort_naming_script(vm);
    if (guard_expired(vm)) hook_apply(vm, vm->running);
}

void clock_start(Vm *vm) {
    double limit = vm->def.time_limit;
    vm->period_limit = INT_MAX / 2;
    if (!(limit > 0)) return;
    vm->period = fmin(fmax(limit / 20, SHORTEST_PERIOD), LONGEST_PERIOD);
    vm->period_limit = (int)fmin(ceil(limit / vm->period), INT_MAX / 2);
    vm->grace_periods = (int)fmin(fmax(3 * limit, SHORTEST_GRACE) / vm->period, INT_MAX / 2);
    if (!vm->def.without_watchdog) vm->watchdog = watchdog_start(vm->period, on_watchdog, vm);
    vm->polls_clock = !vm->watchdog;
#ifndef LUA_COUNTS_STEPS
    vm->polls_by_hook = vm->has_standing_hook = vm->polls_clock;
#endif
}

void clock_poll(Vm *vm) {
    if (!vm->polls_clock) return;
    double now = clock_seconds();
    if (vm->polled_at == 0) vm->polled_at = now;
    double periods = floor((now - vm->polled_at) / vm->period);
    vm->polled_at += periods * vm->period;
    charge(vm, (int)periods);
}

/* Kept out of line, since each loop and call in Lua's interpreter has a copy of the caller. */
__attribute__((noinline)) static void stand_in_for_watchdog(Vm *vm) {
    clock_poll(vm);
    if (guard_expired(vm)) hook_apply(vm, vm->running);
}

void vm_count_step(lua_State *L) {
    Vm *vm = vm_of(L);
    if (++vm->checks % STEPS_BETWEEN_POLLS == 0) stand_in_for_watchdog(vm);
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* The hook raises the error, since Lua runs the message handler unhooked only from there. */
void vm_check_time(lua_State *L) {
    Vm *vm = vm_of(L);
    clock_poll(vm);
    if (!guard_expired(vm)) return;
    hook_apply(vm, L);
    luaL_checkstack(L, 1, NULL);
    lua_pushcfunction(L, do_nothing);
    lua_call(L, 0, 0);
}

void vm_pause_clock(Vm *vm) {
    clock_poll(vm);
    if (vm->guard) vm->guard->pauses++;
}

void vm_resume_clock(Vm *vm) {
    clock_poll(vm);
    if (vm->guard) vm->guard->pauses--;
}

void vm_restart_clock(Vm *vm) {
    if (vm->guard) vm->guard->periods = 0;
}
