/* What the files of the VM share. Nothing outside bindings/vm includes this. */
#pragma once
#include <signal.h>

#include "bindings/vm/heap.h"
#include "bindings/vm/shortcuts.h"
#include "bindings/vm/vm.h"
#include "platform/platform.h"

/* One guarded call in progress. It lives on the C stack, and the watchdog reads it. */
typedef struct Guard {
    struct Guard *outer;
    volatile sig_atomic_t periods; /* of the clock, charged to this call */
    volatile sig_atomic_t pauses;
    int cap_lifts;
    int refunds;    /* how often a nested call's time-out has been forgiven */
    VmFault *fault; /* noted where it happened, while the stack could still say where */
    uint64_t bytes; /* that the engine has allocated meanwhile, roughly */
    uint64_t mark;
    bool is_over_budget;
} Guard;

/* All in bytes. */
typedef struct {
    uint64_t limit;
    uint64_t ceiling;    /* the limit, or a little more while a paused script's share is held */
    uint64_t unmeasured; /* allocated since the heap was measured */
    uint64_t measure_after;
} Budget;

/* When the collector works. All in bytes in use. */
typedef struct {
    size_t start;    /* slices begin a cycle here */
    size_t backstop; /* Lua takes over here */
    bool in_cycle;
    uint64_t allocated_before_cycle;
    bool automatic;
    bool watching; /* for the end of a cycle that Lua runs by itself */
    bool cycle_ended;
} Pacing;

/* Slots of the registry. */
typedef struct {
    int shared;  /* the globals that each environment copies */
    int sources; /* chunk name -> its environment */
    int labels;  /* object -> the number that tostring shows */
    int anchor;  /* the newest object when a slice of collection begins */
} Slots;

struct Vm {
    void *owner; /* first: see vm_owner */
    lua_State *volatile running;
    Guard *volatile guard;
    int period_limit;
    bool has_standing_hook; /* for a debugger, or to poll the clock */
    bool polls_clock, polls_by_hook;

    size_t used;
    size_t alarm;   /* the lower of the ceiling and the backstop */
    size_t ceiling; /* the cap, or a little more while a paused script holds it all */
    bool refused;   /* the last request to grow, which Lua may make once more */
    uint64_t allocated;
    Pacing pacing;
    Budget budget;
    Heap heap;
    size_t userdata_offsets[3]; /* from block to contents, with 0, 1 and 2 user values */

    ShortcutSlot shortcuts[SHORTCUT_SLOTS];
    lua_CFunction next_item; /* the iterator of `ipairs` */

    VmDef def;
    lua_State *main;
    Slots slots;
    struct KeyOrders *key_orders;
    int close_depth;
    bool drawing;
    Random *randoms[2]; /* by `drawing` */
    Random own_randoms[2];
    lua_Integer labels_given[2];

    Watchdog *watchdog;
    double period;
    double polled_at; /* 0 if the time since the last poll is no script's */
    unsigned checks;  /* by C loops, and steps of Lua */
    VmDebugger debugger;
    int periods_unheeded; /* since the hook was set, with the time-out still due */
    int grace_periods;
    VmFault fault;
};

/* guard.c */
int guard_resume(lua_State *L, lua_State *thread, int nargs, int *nresults);
int guard_close(lua_State *thread);
void guard_raise_time_out(lua_State *L);
void guard_note_memory_fault(Vm *vm);

static inline bool guard_expired(const Vm *vm) {
    const Guard *guard = vm->guard;
    return guard && guard->periods > vm->period_limit;
}

/* For each turn of a tight C loop: a cheaper `vm_check_time`. */
static inline void guard_watch_time(lua_State *L) {
    Vm *vm = vm_of(L);
    if (guard_expired(vm) || (vm->polls_clock && ++vm->checks % 1024 == 0)) vm_check_time(L);
}

/* clock.c */
void clock_start(Vm *vm);
void clock_poll(Vm *vm);          /* does nothing where there is a watchdog */
void vm_count_step(lua_State *L); /* for cmake/libraries/lua/count_steps.h */

/* hook.c */
void hook_apply(Vm *vm, lua_State *thread); /* gives it the hook that is wanted now, or none */
bool hook_is_for_time_out(lua_State *thread);
void hook_switch(Vm *vm, lua_State *thread); /* a coroutine begins or ends its turn */

/* Hooks are per thread, so call this whenever another thread or another call takes over. */
static inline void hook_follow(Vm *vm) {
    if (vm->has_standing_hook || guard_expired(vm)) hook_apply(vm, vm->running);
}

/* It died of a time-out, and must never run again: Lua leaves hooks off for good in a thread that
 * died inside one. */
static inline bool guard_timed_out(lua_State *thread) {
    return lua_status(thread) > LUA_YIELD && hook_is_for_time_out(thread);
}

/* fault.c: none of these allocates in Lua. */
void fault_locate(VmFault *fault, lua_State *L);
void fault_set_message(VmFault *fault, lua_State *L, const char *message);
bool fault_take_position(VmFault *fault, const char *short_source, const char *file);

/* memory.c */
void *memory_allocate(void *vm, void *block, size_t old_size, size_t size);
void memory_start(Vm *vm);
void memory_make_room(lua_State *L, size_t size); /* collects if `size` more would pass the cap */
void memory_recover(Vm *vm);

/* budget.c */
void budget_start(Vm *vm);
void budget_stop(Vm *vm);
void budget_charge(Vm *vm, size_t bytes);
void budget_recover(Vm *vm);

/* copy.c */
/* Unlike `vm_replace_with_copy`, it keeps cycles and sharing, and hides metatables from scripts. */
void copy_for_package(lua_State *L);

/* precompiled.c */
/* If the build compiled this very source, pushes its function, named by the string on top. */
bool precompiled_push(lua_State *L, const char *text, size_t size);

/* environment.c */
void environment_open(lua_State *L);

/* text.c */
const char *text_push_label(lua_State *L, int index);
void text_open(lua_State *L);

/* Each adds to, or mends, the library table on top of the stack. */
void pairs_open(lua_State *L);
void base_library_open(lua_State *L);
void string_library_open(lua_State *L);
void pattern_library_open(lua_State *L);
void table_library_open(lua_State *L);
void coroutine_library_open(lua_State *L);
void math_library_open(lua_State *L);
void os_library_open(lua_State *L);
void math_shortcuts_open(lua_State *L);
void ipairs_shortcuts_open(lua_State *L);

/* vm.c */
void keep_only(lua_State *L, const char *const *names); /* of the table on top; ends with NULL */

/* Replaces a function of the table on top with `wrapper`, which reaches it by call_wrapped. */
void wrap_function(lua_State *L, const char *name, lua_CFunction wrapper);

static inline int call_wrapped(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}
