/* Guarded calls: whatever goes wrong in one comes back as a fault that says where. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "bindings/vm/internal.h"
#include "bindings/vm/lua_private.h"

/* A call is forgiven the time-outs of this many calls that it made, and no more, or a loop that
 * spawns endless scripts would never end. */
enum { MOST_REFUNDS = 3 };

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
    guard->fault->message[0] = guard->fault->locals[0] = '\0';
    fault_locate(guard->fault, L);
    return guard->fault;
}

void guard_note_memory_fault(Vm *vm) {
    note_fault(vm->guard, vm->running, VM_FAULT_MEMORY);
}

static void tell_debugger(lua_State *thread, const VmFault *fault) {
    const VmDebugger *debugger = &vm_of(thread)->debugger;
    if (fault && debugger->on_fault) debugger->on_fault(debugger->context, thread, fault);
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
    if (fault && vm->def.note_locals && !guard_expired(vm)) vm->def.note_locals(L, thread, fault);
    tell_debugger(thread, fault);
}

static int handle_error(lua_State *L) {
    note_error(L, L);
    return 1;
}

void guard_raise_time_out(lua_State *L) {
    tell_debugger(L, note_fault(vm_of(L)->guard, L, VM_FAULT_TIME));
    lua_pushliteral(L, "time-out");
    lua_error(L);
}

/* ---- Switching threads: hooks are per thread, so the clock must know which one runs ---- */

int guard_resume(lua_State *L, lua_State *thread, int nargs, int *nresults) {
    Vm *vm = vm_of(L);
    lua_State *resumer = vm->running;
    hook_switch(vm, thread);
    int status = lua_resume(thread, L, nargs, nresults);
    hook_switch(vm, resumer);
    return status;
}

int guard_close(lua_State *thread) {
    Vm *vm = vm_of(thread);
    lua_State *closer = vm->running;
    hook_switch(vm, thread);
    int status = lua_resetthread(thread);
    hook_switch(vm, closer);
    return status;
}

/* ---- Guarded calls ---- */

static void enter(Vm *vm, Guard *guard) {
    *guard = (Guard){.outer = vm->guard};
    if (!guard->outer || guard->outer->pauses) vm->polled_at = 0;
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
    fault->mark = guard->mark;
    if (guard->is_over_budget) {
        fault->kind = VM_FAULT_MEMORY;
        snprintf(fault->message, sizeof fault->message,
                 "not enough memory: the game may hold %g MiB in all (an endless loop that adds "
                 "to the world?)",
                 (double)vm->budget.limit / (1 << 20));
        budget_recover(vm);
    } else if (kind == VM_FAULT_TIME) {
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
    hook_follow(vm);
    return fault;
}

void vm_mark_call(Vm *vm, uint64_t mark) {
    if (vm->guard && !vm->guard->mark) vm->guard->mark = mark;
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
    hook_follow(vm);
    int status = call_protected(L, nargs, nresults, handler);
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
