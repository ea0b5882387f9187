/* Guarded calls and the time limit.
 *
 * A count hook would halve the speed of every script, and a timer for each call would cost system
 * calls. So one timer of processor time runs always, and each of its signals charges a period to
 * the calls in progress. Only when the innermost is over its limit is a hook set, which raises an
 * error at every instruction until control is back in C, so no pcall can swallow it. */
#include <limits.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bindings/vm/internal.h"

#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid /* glibc has the documented name from 2.41 */
#endif

/* A call is forgiven the time-outs of this many calls that it made, and no more, or a loop that
 * spawns endless scripts would never end. */
enum { MOST_REFUNDS = 3 };

static const double SHORTEST_PERIOD = 0.005;
static const double LONGEST_PERIOD = 0.05;
static const double SHORTEST_GRACE = 3;

/* ---- Noting a fault where it happens ---- */

static bool noted_time_out(const Guard *guard) {
    return guard->fault && guard->fault->kind == VM_FAULT_TIME;
}

/* NULL if a time-out is noted already: what follows one is only its consequence. */
static VmFault *note_fault(Guard *guard, lua_State *L, VmFaultKind kind) {
    if (noted_time_out(guard)) return NULL;
    if (!guard->fault) guard->fault = malloc(sizeof *guard->fault);
    if (!guard->fault) return NULL;
    guard->fault->kind = kind;
    guard->fault->message[0] = '\0';
    fault_locate(guard->fault, L);
    return guard->fault;
}

void guard_note_memory_fault(Vm *vm) {
    note_fault(vm->guard, vm->running, VM_FAULT_MEMORY);
}

static int describe_error_object(lua_State *L) {
    if (luaL_callmeta(L, 1, "__tostring")) return 1;
    if (!lua_istable(L, 1)) return 0;
    lua_pushliteral(L, "message");
    lua_rawget(L, 1);
    return 1;
}

/* Notes the error on top of L's stack, which `thread` raised. */
static void note_error(lua_State *L, lua_State *thread) {
    Vm *vm = vm_of(L);
    if (noted_time_out(vm->guard)) return;
    int top = lua_gettop(L);
    if (lua_type(L, top) != LUA_TSTRING && !guard_expired(vm) && lua_checkstack(L, 2)) {
        lua_pushcfunction(L, describe_error_object);
        lua_pushvalue(L, top);
        lua_pcall(L, 1, 1, 0);
    }
    VmFault *fault = note_fault(vm->guard, thread, VM_FAULT_ERROR);
    if (fault && lua_type(L, -1) == LUA_TSTRING) {
        fault_set_message(fault, thread, lua_tostring(L, -1));
    } else if (fault && lua_type(L, top) == LUA_TNUMBER) {
        snprintf(fault->message, sizeof fault->message, "%.14g", lua_tonumber(L, top));
    } else if (fault) {
        snprintf(fault->message, sizeof fault->message, "error called with a %s value",
                 luaL_typename(L, top));
    }
    lua_settop(L, top);
}

static int handle_error(lua_State *L) {
    note_error(L, L);
    return 1;
}

/* ---- The timer ---- */

/* A hook left on a thread after its time-out has been dealt with removes itself. */
static void time_out_hook(lua_State *L, lua_Debug *where) {
    (void)where;
    Vm *vm = vm_of(L);
    if (!guard_expired(vm)) {
        lua_sethook(L, NULL, 0, 0);
        return;
    }
    note_fault(vm->guard, L, VM_FAULT_TIME);
    lua_pushliteral(L, "time-out");
    lua_error(L);
}

/* The call mask stops library loops that call only C functions, such as load(table.concat). */
static void hook_if_expired(Vm *vm) {
    if (guard_expired(vm)) lua_sethook(vm->running, time_out_hook, LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* The hook raises the error, since Lua runs the message handler unhooked only from there. */
void vm_check_time(lua_State *L) {
    if (!guard_expired(vm_of(L))) return;
    hook_if_expired(vm_of(L));
    luaL_checkstack(L, 1, NULL);
    lua_pushcfunction(L, do_nothing);
    lua_call(L, 0, 0);
}

/* The script is stuck in C code that no hook reaches, so its stack stands still and can be read.
 * Formatting plain strings and integers takes no lock and no memory. */
static void exit_naming_script(Vm *vm) {
    fault_locate(&vm->fault, vm->running);
    char text[sizeof vm->fault.file + 128];
    int size = snprintf(text, sizeof text,
                        "%s:%d: error: stuck in a call that cannot be interrupted; exiting\n",
                        vm->fault.file[0] ? vm->fault.file : "troupe", vm->fault.line);
    ssize_t written = write(STDERR_FILENO, text, (size_t)size);
    (void)written;
    _exit(EXIT_FAILURE);
}

static void on_timer(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)context;
    if (info->si_code != SI_TIMER) return;
    Vm *vm = info->si_value.sival_ptr;
    Guard *innermost = vm->guard;
    if (!innermost || innermost->pauses) return;
    bool was_hooked = lua_gethook(vm->running) != NULL;
    for (Guard *guard = innermost; guard && !guard->pauses; guard = guard->outer) {
        guard->periods += 1 + info->si_overrun;
    }
    vm->periods_unheeded = was_hooked && guard_expired(vm) ? vm->periods_unheeded + 1 : 0;
    if (vm->periods_unheeded > vm->grace_periods) exit_naming_script(vm);
    hook_if_expired(vm);
}

bool guard_start_timer(Vm *vm) {
    double limit = vm->def.time_limit;
    vm->period_limit = INT_MAX;
    if (!(limit > 0)) return true;
    double period = fmin(fmax(limit / 20, SHORTEST_PERIOD), LONGEST_PERIOD);
    vm->period_limit = (int)fmin(ceil(limit / period), INT_MAX / 2);
    vm->grace_periods = (int)fmin(fmax(3 * limit, SHORTEST_GRACE) / period, INT_MAX / 2);

    struct sigaction action = {.sa_sigaction = on_timer, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGVTALRM);
    if (sigaction(SIGVTALRM, &action, NULL) != 0) return false;
    if (pthread_sigmask(SIG_UNBLOCK, &signals, NULL) != 0) return false;

    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event.sigev_value.sival_ptr = vm;
    event.sigev_notify_thread_id = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &vm->timer) != 0) return false;
    vm->has_timer = true;
    struct timespec interval = {.tv_nsec = (long)(period * 1e9)};
    return timer_settime(vm->timer, 0, &(struct itimerspec){interval, interval}, NULL) == 0;
}

void guard_stop_timer(Vm *vm) {
    if (vm->has_timer) timer_delete(vm->timer);
    vm->has_timer = false;
}

void vm_pause_clock(Vm *vm) {
    if (vm->guard) vm->guard->pauses++;
}

void vm_resume_clock(Vm *vm) {
    if (vm->guard) vm->guard->pauses--;
}

void vm_restart_clock(Vm *vm) {
    if (vm->guard) vm->guard->periods = 0;
}

/* ---- Switching threads: hooks are per thread, so the timer must know which one runs ---- */

int guard_resume(lua_State *L, lua_State *thread, int nargs, int *nresults) {
    Vm *vm = vm_of(L);
    lua_State *resumer = vm->running;
    vm->running = thread;
    int status = lua_resume(thread, L, nargs, nresults);
    vm->running = resumer;
    hook_if_expired(vm);
    return status;
}

int guard_close(lua_State *thread) {
    Vm *vm = vm_of(thread);
    lua_State *closer = vm->running;
    vm->running = thread;
    int status = lua_resetthread(thread);
    vm->running = closer;
    hook_if_expired(vm);
    return status;
}

/* Lua leaves hooks off for good in a thread that died inside one. */
bool guard_timed_out(lua_State *thread) {
    return lua_status(thread) > LUA_YIELD && lua_gethook(thread) != NULL;
}

/* ---- Guarded calls ---- */

static void enter(Vm *vm, Guard *guard) {
    *guard = (Guard){.outer = vm->guard};
    if (!guard->outer) vm->calls++;
    atomic_signal_fence(memory_order_seq_cst);
    vm->guard = guard;
}

static void refund_callers(const Guard *guard) {
    for (Guard *outer = guard->outer; outer && !outer->pauses; outer = outer->outer) {
        if (outer->refunds++ < MOST_REFUNDS) outer->periods -= guard->periods;
    }
}

static const VmFault *report(Vm *vm, const Guard *guard, int status) {
    VmFault *fault = &vm->fault;
    VmFaultKind kind = status == LUA_ERRMEM ? VM_FAULT_MEMORY : VM_FAULT_ERROR;
    if (noted_time_out(guard)) kind = VM_FAULT_TIME;
    if (guard->fault && guard->fault->kind == kind) {
        *fault = *guard->fault;
    } else {
        *fault = (VmFault){.kind = kind, .message = "stack overflow while handling an error"};
    }
    if (kind == VM_FAULT_TIME) {
        snprintf(fault->message, sizeof fault->message,
                 "time-out: ran for more than %g s without returning (an endless loop?)",
                 vm->def.time_limit);
        refund_callers(guard);
    } else if (kind == VM_FAULT_MEMORY) {
        snprintf(fault->message, sizeof fault->message,
                 "not enough memory: scripts may use %g MiB in all",
                 (double)vm->def.memory_limit / (1 << 20));
        memory_recover(vm);
    }
    return fault;
}

/* A call can end well after a time-out, as `return pcall(loop)` does. It is a fault even so. */
static inline const VmFault *leave(Vm *vm, Guard *guard, int status) {
    vm->guard = guard->outer;
    atomic_signal_fence(memory_order_seq_cst);
    const VmFault *fault = NULL;
    if (status > LUA_YIELD || guard->fault) {
        if (status > LUA_YIELD || noted_time_out(guard)) fault = report(vm, guard, status);
        free(guard->fault);
    }
    hook_if_expired(vm);
    return fault;
}

void vm_push_handler(lua_State *L) {
    lua_pushcfunction(L, handle_error);
}

const VmFault *vm_call_with(lua_State *L, int handler, int nargs, int nresults) {
    Vm *vm = vm_of(L);
    lua_State *caller = vm->running;
    Guard guard;
    enter(vm, &guard);
    vm->running = L;
    int status = lua_pcall(L, nargs, nresults, handler);
    vm->running = caller;
    return leave(vm, &guard, status);
}

const VmFault *vm_call(lua_State *L, int nargs, int nresults) {
    int handler = lua_gettop(L) - nargs;
    vm_push_handler(L);
    lua_insert(L, handler);
    const VmFault *fault = vm_call_with(L, handler, nargs, nresults);
    if (fault) lua_settop(L, handler);
    lua_remove(L, handler);
    return fault;
}

static const VmFault *leave_thread(lua_State *L, lua_State *thread, Guard *guard, int status) {
    if (status > LUA_YIELD && status != LUA_ERRMEM && lua_checkstack(L, 1)) {
        lua_xmove(thread, L, 1);
        note_error(L, thread);
        lua_pop(L, 1);
    }
    return leave(vm_of(L), guard, status);
}

const VmFault *vm_resume(lua_State *L, lua_State *thread, int nargs, int *nresults) {
    Guard guard;
    enter(vm_of(L), &guard);
    return leave_thread(L, thread, &guard, guard_resume(L, thread, nargs, nresults));
}

const VmFault *vm_close_thread(lua_State *L, lua_State *thread) {
    Guard guard;
    enter(vm_of(L), &guard);
    return leave_thread(L, thread, &guard, guard_close(thread));
}

typedef struct {
    void (*body)(lua_State *L, void *data);
    void *data;
} Protected;

static int run_protected(lua_State *L) {
    const Protected *protected = lua_touserdata(L, 1);
    lua_settop(L, 0);
    protected->body(L, protected->data);
    return 0;
}

const VmFault *vm_protect(lua_State *L, void (*body)(lua_State *L, void *data), void *data) {
    if (!lua_checkstack(L, 3)) {
        vm_of(L)->fault = (VmFault){.kind = VM_FAULT_ERROR, .message = "stack overflow"};
        return &vm_of(L)->fault;
    }
    Protected protected = {body, data};
    lua_pushcfunction(L, run_protected);
    lua_pushlightuserdata(L, &protected);
    return vm_call(L, 1, 0);
}
