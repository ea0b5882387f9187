/* The VM is a Lua state that scripts cannot hang, exhaust or escape, and that behaves alike in
 * every process. It knows nothing about actors: its owner adds the game's API with vm_share.
 *
 * Scripts run only through the guarded calls below. They nest, make no system call, and answer
 * with NULL or a fault. The time limit and the memory cap hold only inside them, so C code that no
 * script has called may use the Lua API freely. A VM stays on the thread that created it. */
#pragma once
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/calendar.h"
#include "base/random.h"

typedef struct Vm Vm;
typedef struct VmFault VmFault;

typedef struct {
    void *owner;                      /* given back by vm_owner */
    size_t memory_limit;              /* bytes */
    double time_limit;                /* seconds of processor time for one call; 0: no limit */
    double (*game_time)(void *owner); /* seconds behind os.clock and os.time; NULL: always 0 */
    void (*print)(void *owner, const char *text, size_t length); /* one line; NULL: dropped */
    bool without_watchdog; /* times calls by the real clock and a hook, as in a browser */
    uint64_t total_limit; /* bytes of the whole process's heap; 0: no limit. One VM may have one. */
    const Calendar *calendar; /* which the caller keeps alive; NULL: the fixed one */
    /* Fills in `locals` from the thread that raised an error, working on `L`. May be NULL. */
    void (*note_locals)(lua_State *L, lua_State *thread, VmFault *fault);
} VmDef;

Vm *vm_create(const VmDef *def); /* NULL if the system refuses memory */
void vm_destroy(Vm *vm);

/* The thread that is running, or the main one. Make nested calls on this one, so that Lua's count
 * of C stack depth stays right. */
lua_State *vm_state(const Vm *vm);

/* Every thread's extra space points at its Vm, whose first member is the owner. */
static inline Vm *vm_of(lua_State *L) {
    return *(Vm **)lua_getextraspace(L);
}
static inline void *vm_owner(lua_State *L) {
    return *(void **)vm_of(L);
}

/* ---- Guarded calls ---- */

typedef enum { VM_FAULT_ERROR, VM_FAULT_TIME, VM_FAULT_MEMORY } VmFaultKind;

/* Owned by the VM, and valid until the next guarded call. */
struct VmFault {
    VmFaultKind kind;
    int line;             /* where the script went wrong; 0 if no script was running */
    char file[1024];      /* as given to vm_load, in full; empty if no script was running */
    char message[1024];   /* without a "file:line:" prefix */
    char traceback[4096]; /* a line for each frame, innermost first; no final newline */
    uint64_t mark;        /* see vm_mark_call */
    char locals[2048];    /* a line for each; may be empty */
};

/* As lua_pcall, but a fault leaves nothing on the stack. Needs one free stack slot. */
const VmFault *vm_call(lua_State *L, int nargs, int nresults);

/* The same, a little faster, for a caller that tidies the stack itself: push the handler first, and
 * pass its index. After a fault, the error or the results are left there. */
void vm_push_handler(lua_State *L);
const VmFault *vm_call_with(lua_State *L, int handler, int nargs, int nresults);

/* As lua_resume. Without a fault, lua_status(thread) says whether it yielded, and `nresults` values
 * are on its stack. After a fault, drop the thread: never resume or reuse it. */
const VmFault *vm_resume(lua_State *L, lua_State *thread, int nargs, int *nresults);

/* Ends a suspended or finished thread, running its pending __close handlers. Without a fault the
 * thread is empty and may be used again. Not for a thread that is running or resuming another. */
const VmFault *vm_close_thread(lua_State *L, lua_State *thread);

/* Runs C code that may raise or run out of memory, as a guarded call. It starts with an empty
 * stack, and what it leaves there is dropped. */
const VmFault *vm_protect(lua_State *L, void (*body)(lua_State *L, void *data), void *data);

/* The first mark that the innermost call is given comes back in its fault, if it has one. */
void vm_mark_call(Vm *vm, uint64_t mark);

/* Between these two, allocation never fails for the cap's sake. Cheaper than vm_protect, for
 * bounded engine work that a script has called and that must not be cut short. Guarded calls made
 * meanwhile have the cap as usual. They nest. */
void vm_lift_cap(Vm *vm);
void vm_restore_cap(Vm *vm);

/* Between these two, time is not charged to the calls in progress: for a test that steps the
 * world, say. Guarded calls made meanwhile are timed as usual. They nest. */
void vm_pause_clock(Vm *vm);
void vm_resume_clock(Vm *vm);
void vm_restart_clock(Vm *vm); /* gives the innermost call its whole time again */

/* Raises the time-out if it is due. For C loops whose length a script chooses. */
void vm_check_time(lua_State *L);

/* ---- Debugging ---- */

/* Nothing else may call lua_sethook. While `on_event` keeps a script stopped, it should pause the
 * clock. Lua runs no hook on `L` meanwhile, so code that must be timed needs another thread. */
typedef struct {
    int mask; /* of LUA_MASKLINE, LUA_MASKCALL, LUA_MASKRET and VM_MASK_ENTRY; 0 costs nothing */
    void (*on_event)(void *context, lua_State *L, lua_Debug *event);
    void *context;
    /* With VM_MASK_ENTRY: a function that is written in Lua begins, or another coroutine takes
     * over. Calls of C functions cost nothing. These two must leave the stack of `L` alone. */
    void (*on_entry)(void *context, lua_State *L);
    void (*on_switch)(void *context, lua_State *L);
    /* An error that no script catches, or a time-out, while its frames still stand. May be NULL. */
    void (*on_fault)(void *context, lua_State *L, const VmFault *fault);
    void (*on_break)(void *context, lua_State *L); /* see `vm_break`; may be NULL */
} VmDebugger;

enum { VM_MASK_ENTRY = 1 << LUA_HOOKTAILCALL }; /* a bit that Lua has no use for */

void vm_set_debugger(Vm *vm, VmDebugger debugger); /* for every thread; at any time */

bool vm_break(lua_State *L); /* a script asks to be stopped; false if no debugger hears that */

/* ---- Packages ---- */

/* Pops a value and makes it a global of every environment created from now on. Each environment
 * gets its own copy of a table and of the tables inside it. The copies share its metatable, which
 * is hidden from scripts, so put fields that change behind __index and __newindex. */
void vm_share(lua_State *L, const char *name);
void vm_push_shared(lua_State *L); /* the table that environments are copies of */
/* Replaces the function on top with what `xpcall` makes of its message handler. */
void vm_wrap_error_handler(lua_State *L);
void push_weak_table(lua_State *L, const char *mode);

/* Pushes fresh globals for one package: the safe standard library and all that was shared. There
 * is no `require`. Scripts never see the metatable of a string, userdata or light userdata. */
void vm_push_environment(lua_State *L);

/* Compiles Lua source, which may have a BOM or a #! line, and pushes it as a function whose globals
 * are the table at `environment`. On a fault, pushes nothing. */
const VmFault *vm_load(lua_State *L, int environment, const char *file, const char *text,
                       size_t size);

/* Why the table at `index` must not become a metatable, or NULL if it may. A __gc runs where no
 * time-out can reach it, so ask before lua_setmetatable with any table that a script can write. */
const char *vm_metatable_problem(lua_State *L, int index);

/* Replaces the value on top with a copy of all its tables, which keep their metatables. False,
 * leaving nil, if they form a cycle or are past the limits of a Value. It never raises. */
bool vm_replace_with_copy(lua_State *L);

/* ---- The same results in every process ---- */

/* The generators behind math.random, which the caller keeps alive. Either may be NULL for one of
 * the VM's own. While `drawing` is set the second is used, so drawing never disturbs the game. */
void vm_set_random(Vm *vm, Random *simulation, Random *drawing);
void vm_set_drawing(Vm *vm, bool drawing);

/* As luaL_tolstring, with a small number in place of any address. */
const char *vm_tolstring(lua_State *L, int index, size_t *size);

/* Pushes an array of a table's keys in the order of `pairs`, and returns how many there are. */
size_t vm_push_keys(lua_State *L, int index);
/* For a table that keeps some of its fields elsewhere. Under this address its metatable holds a
 * function that takes it, and returns a table with all of them for `next` to walk. */
extern const char VM_WHOLE_TABLE_KEY;
int vm_raw_pairs(lua_State *L); /* `pairs` without __pairs, for a C function to end with */
int vm_raw_next(lua_State *L);  /* the iterator that it gives */

/* Tables, closures, userdata and threads are numbered as they are created, from VM_FIRST_SERIAL on,
 * and that orders them as keys. Anything else has the serial 0. Lower serials are the owner's to
 * give. Renewing makes an object the newest. */
#define VM_FIRST_FIXED_SERIAL (UINT64_C(1) << 48)
#define VM_FIRST_SERIAL (UINT64_C(1) << 49)
uint64_t vm_serial(lua_State *L, int index);
uint64_t vm_last_serial(const Vm *vm);
void vm_renew_serial(lua_State *L, int index);
/* If the object may be a key already, follow with `vm_forget_key_orders`. */
void vm_set_serial(lua_State *L, int index, uint64_t serial);
void vm_forget_key_orders(Vm *vm);

static inline bool vm_serial_is_fixed(uint64_t serial) {
    return serial >= VM_FIRST_FIXED_SERIAL && serial < VM_FIRST_SERIAL;
}

/* ---- Memory ---- */

size_t vm_memory_used(const Vm *vm);
const uint64_t *vm_allocation_counter(const Vm *vm); /* all bytes so far, for the profiler */

/* Does a slice of garbage collection, a millisecond or so at most. Call it once a tick, and once a
 * frame while no ticks run. If it is not called, or cannot keep up, Lua collects as it allocates.
 */
void vm_collect_slice(Vm *vm);
