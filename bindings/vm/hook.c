/* The one owner of Lua's hook, which the time limit and a debugger share. A thread that still has a
 * hook that is no longer wanted is put right when that hook runs. */
#include "bindings/vm/internal.h"
#include "bindings/vm/lua_private.h"

/* The count also tells what a thread's hook is for. */
enum { COUNT_FOR_TIME_OUT = 1, COUNT_FOR_POLLING = 2000 };

static int mask_of_event(int event) {
    return event == LUA_HOOKTAILCALL ? LUA_MASKCALL : 1 << event;
}

static void on_hook(lua_State *L, lua_Debug *event) {
    Vm *vm = vm_of(L);
    if (event->event == LUA_HOOKCOUNT || ++vm->checks % COUNT_FOR_POLLING == 0) clock_poll(vm);
    hook_apply(vm, L);
    if (hook_is_for_time_out(L)) guard_raise_time_out(L);
    if (!(vm->debugger.mask & mask_of_event(event->event))) return;
    vm->debugger.on_event(vm->debugger.context, L, event);
}

/* After a time-out the hook raises an error at every instruction until control is back in C, so no
 * pcall can swallow it. The call mask stops library loops that call only C functions, such as
 * load(table.concat). The watchdog calls this too, and Lua allows that of lua_sethook. */
void hook_apply(Vm *vm, lua_State *thread) {
    int mask = vm->debugger.mask;
    int count = 0;
    if (guard_expired(vm)) {
        mask = LUA_MASKCOUNT | LUA_MASKCALL;
        count = COUNT_FOR_TIME_OUT;
    } else if (vm->polls_by_hook) {
        mask |= LUA_MASKCOUNT | LUA_MASKCALL;
        count = COUNT_FOR_POLLING;
    }
    if (guard_timed_out(thread)) return;
    if (lua_gethookmask(thread) != mask || lua_gethookcount(thread) != count)
        lua_sethook(thread, on_hook, mask, count);
}

bool hook_is_for_time_out(lua_State *thread) {
    return lua_gethookcount(thread) == COUNT_FOR_TIME_OUT;
}

void vm_set_debugger(Vm *vm, VmDebugger debugger) {
    vm->debugger = debugger;
    vm->has_standing_hook = debugger.mask || vm->polls_by_hook;
    hook_apply(vm, vm->running);
}

bool vm_break(lua_State *L) {
    const VmDebugger *debugger = &vm_of(L)->debugger;
    if (!debugger->mask || !debugger->on_break) return false;
    debugger->on_break(debugger->context, L);
    return true;
}

void hook_switch(Vm *vm, lua_State *thread) {
    vm->running = thread;
    if (vm->debugger.mask & VM_MASK_ENTRY) vm->debugger.on_switch(vm->debugger.context, thread);
    hook_follow(vm);
}

/* Lua calls this as a Lua function begins, in a thread that has any hook at all. */
void luaD_hookcall(lua_State *L, CallInfo *frame) {
    const VmDebugger *debugger = &vm_of(L)->debugger;
    if (debugger->mask & VM_MASK_ENTRY) debugger->on_entry(debugger->context, L);
    plain_luaD_hookcall(L, frame);
}
