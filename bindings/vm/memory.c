/* Lua's allocator, the memory cap, and the pace of the collector.
 *
 * Left to itself, Lua collects in proportion to allocation and gets through a large heap in a tick
 * or two. So its collector is kept stopped, and driven in slices of bounded time instead. */
#include "bindings/vm/internal.h"
#include "bindings/vm/key_order.h"
#include "platform/platform.h"

enum {
    MEBIBYTE = 1 << 20,
    LEAST_ROOM_DIVISOR = 32,
    GC_PAUSE = 200,
    GC_STEP_MULTIPLIER = 8, /* with the size below, a step takes some tens of microseconds */
    GC_STEP_SIZE_LOG2 = 12,
};

static const double SHORTEST_SLICE = 0.0004;
static const double LONGEST_SLICE = 0.0012;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static void set_alarm(Vm *vm) {
    vm->alarm = vm->pacing.automatic ? vm->ceiling : smaller(vm->ceiling, vm->pacing.backstop);
}

/* Garbage may take only part of the room under the cap, because Lua's string buffers give up
 * without trying a collection first. */
static void plan_next_cycle(Vm *vm, size_t live) {
    if (vm->used < vm->def.memory_limit / 4 * 3) vm->ceiling = vm->def.memory_limit;
    size_t room = vm->ceiling > live ? vm->ceiling - live : 0;
    vm->pacing = (Pacing){
        .start = live + smaller(live / 2 + MEBIBYTE, room / 4),
        .backstop = live + smaller(live * 2 + (size_t)16 * MEBIBYTE, room / 4 * 3),
    };
    lua_gc(vm->main, LUA_GCSTOP);
    set_alarm(vm);
}

/* From Lua 5.4.5, a stack cannot be read while it is being resized. */
static bool stack_is_readable(const void *resized_block) {
    return LUA_VERSION_RELEASE_NUM < 50405 || !resized_block;
}

static bool may_pass_alarm(Vm *vm, const void *block, size_t growth) {
    if (!vm->pacing.automatic) {
        vm->pacing.automatic = true;
        lua_gc(vm->main, LUA_GCRESTART); /* only sets flags, so it is safe here */
        set_alarm(vm);
    }
    /* After a refusal, Lua collects everything and asks again. Unless that has freed real room, a
     * game that lives just under the cap would do so for every few bytes, and never get on. */
    bool is_retry = vm->refused;
    size_t wanted = growth + (is_retry ? vm->def.memory_limit / LEAST_ROOM_DIVISOR : 0);
    vm->refused = false;
    set_alarm(vm);
    if (vm->used + wanted <= vm->ceiling || !vm->guard) return true;
    if (vm->guard->cap_lifts) {
        budget_charge(vm, growth);
        return true;
    }
    vm->refused = !is_retry;
    if (vm->refused) vm->alarm = 0;
    if (stack_is_readable(block)) guard_note_memory_fault(vm);
    return false;
}

/* For a new block, Lua passes the type of the object in place of the old size. */
static bool has_serial(size_t type) {
    return type >= LUA_TTABLE && type <= LUA_TTHREAD;
}

void *memory_allocate(void *data, void *block, size_t old_size, size_t size) {
    Vm *vm = data;
    size_t held = block ? old_size : 0;
    if (size == 0) {
        if (block) heap_free(&vm->heap, block, held);
        vm->used -= held;
        return NULL;
    }
    if (size > SIZE_MAX / 2) return NULL;
    size_t growth = size > held ? size - held : 0;
    if (vm->used + growth > vm->alarm && growth && !may_pass_alarm(vm, block, growth)) return NULL;
    void *result = block ? heap_resize(&vm->heap, block, held, size)
                         : heap_allocate(&vm->heap, size, has_serial(old_size));
    if (!result) return NULL;
    vm->used += size - held;
    vm->allocated += growth;
    return result;
}

void memory_make_room(lua_State *L, size_t size) {
    Vm *vm = vm_of(L);
    if (size <= vm->ceiling && vm->used + size > vm->ceiling) lua_gc(L, LUA_GCCOLLECT);
}

/* A paused script keeps what it has gathered. So that the others can go on, they get a little room
 * above it, up to half the cap again. */
void memory_recover(Vm *vm) {
    size_t limit = vm->def.memory_limit;
    vm_pause_clock(vm);
    lua_gc(vm->running, LUA_GCCOLLECT);
    vm_resume_clock(vm);
    if (vm->used + limit / 16 > vm->ceiling) {
        vm->ceiling = smaller(vm->used + limit / 8, limit + limit / 2);
    }
    plan_next_cycle(vm, vm->used);
}

void vm_lift_cap(Vm *vm) {
    if (vm->guard) vm->guard->cap_lifts++;
}

void vm_restore_cap(Vm *vm) {
    if (vm->guard) vm->guard->cap_lifts--;
}

size_t vm_memory_used(const Vm *vm) {
    return vm->used;
}

const uint64_t *vm_allocation_counter(const Vm *vm) {
    return &vm->allocated;
}

/* Slices lengthen as the garbage nears the backstop. */
static double slice_length(const Vm *vm) {
    const Pacing *pacing = &vm->pacing;
    if (vm->used <= pacing->start) return SHORTEST_SLICE;
    if (vm->used >= pacing->backstop) return LONGEST_SLICE;
    double pressure =
        (double)(vm->used - pacing->start) / (double)(pacing->backstop - pacing->start);
    return SHORTEST_SLICE + (LONGEST_SLICE - SHORTEST_SLICE) * pressure;
}

/* On starting to sweep, Lua frees the newest objects in one go until it meets a live one. */
static void drop_anchor(lua_State *L) {
    lua_newuserdatauv(L, 0, 0);
    lua_rawseti(L, LUA_REGISTRYINDEX, vm_of(L)->slots.anchor);
}

/* What a cycle leaves includes garbage made meanwhile. Taking that for live data would put off the
 * next cycle, which would then be longer and leave more. */
static size_t survivors(const Vm *vm) {
    uint64_t made_meanwhile = vm->allocated - vm->pacing.allocated_before_cycle;
    return vm->used - smaller(made_meanwhile, vm->used / 3 * 2);
}

static int note_cycle_ended(lua_State *L) {
    Pacing *pacing = &vm_of(L)->pacing;
    pacing->cycle_ended = pacing->watching;
    return 0;
}

/* Only the step that ends a cycle says so, and that may be one of Lua's own. Some garbage with a
 * finaliser tells either way. */
static void watch_for_cycle_end(lua_State *L) {
    vm_of(L)->pacing.watching = true;
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, note_cycle_ended);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

void vm_collect_slice(Vm *vm) {
    lua_State *L = vm->running;
    /* Passing the backstop in one go, as loading does, is no sign that slices cannot keep up. */
    bool after_burst = vm->pacing.automatic && !vm->pacing.in_cycle;
    if (after_burst) plan_next_cycle(vm, vm->used);
    if (vm->pacing.cycle_ended) plan_next_cycle(vm, survivors(vm));
    if (!vm->pacing.in_cycle && !after_burst && vm->used < vm->pacing.start) return;
    if (!lua_checkstack(L, 4)) return;
    if (!vm->pacing.in_cycle) vm->pacing.allocated_before_cycle = vm->allocated;
    vm->pacing.in_cycle = true;
    vm_lift_cap(vm);
    if (vm->pacing.automatic && !vm->pacing.watching) watch_for_cycle_end(L);
    drop_anchor(L);
    vm_restore_cap(vm);
    double end = clock_seconds() + slice_length(vm);
    do {
        if (lua_gc(L, LUA_GCSTEP, 0)) {
            plan_next_cycle(vm, survivors(vm));
            return;
        }
    } while (clock_seconds() < end);
}

/* ---- Serials ---- */

typedef struct {
    Vm *vm;
    void *last_block;
} Probe;

static void *probe_allocate(void *data, void *block, size_t old_size, size_t size) {
    Probe *probe = data;
    probe->last_block = memory_allocate(probe->vm, block, old_size, size);
    return probe->last_block;
}

/* Lua shows only the contents of a userdata, so see how far into its block they lie. */
static void measure_userdata(Vm *vm) {
    Probe probe = {vm, NULL};
    for (int values = 0; values < 3; values++) {
        lua_setallocf(vm->main, probe_allocate, &probe);
        char *contents = lua_newuserdatauv(vm->main, 1, values);
        lua_setallocf(vm->main, memory_allocate, vm);
        vm->userdata_offsets[values] = (size_t)(contents - (char *)probe.last_block);
        lua_pop(vm->main, 1);
    }
}

void memory_start(Vm *vm) {
    lua_gc(vm->main, LUA_GCINC, GC_PAUSE, GC_STEP_MULTIPLIER, GC_STEP_SIZE_LOG2);
    lua_gc(vm->main, LUA_GCSTOP);
    measure_userdata(vm);
    plan_next_cycle(vm, vm->used);
}

static const void *userdata_block(lua_State *L, int index) {
    index = lua_absindex(L, index);
    size_t values = 0;
    while (lua_getiuservalue(L, index, (int)values + 1) != LUA_TNONE) {
        lua_pop(L, 1);
        values++;
    }
    lua_pop(L, 1);
    const size_t *offsets = vm_of(L)->userdata_offsets;
    size_t offset = values ? offsets[1] + (values - 1) * (offsets[2] - offsets[1]) : offsets[0];
    return (char *)lua_touserdata(L, index) - offset;
}

/* A C function without upvalues is a bare address, and no object. */
static const void *function_block(lua_State *L, int index) {
    if (lua_iscfunction(L, index)) {
        if (!lua_getupvalue(L, index, 1)) return NULL;
        lua_pop(L, 1);
    }
    return lua_topointer(L, index);
}

static const void *object_block(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TTABLE: return lua_topointer(L, index);
    case LUA_TFUNCTION: return function_block(L, index);
    case LUA_TUSERDATA: return userdata_block(L, index);
    case LUA_TTHREAD: return lua_getextraspace(lua_tothread(L, index));
    default: return NULL;
    }
}

uint64_t vm_serial(lua_State *L, int index) {
    const void *block = object_block(L, index);
    return block ? *heap_serial(block) : 0;
}

uint64_t vm_last_serial(const Vm *vm) {
    return vm->heap.last_serial;
}

void vm_set_serial(lua_State *L, int index, uint64_t serial) {
    Heap *heap = &vm_of(L)->heap;
    const void *block = object_block(L, index);
    if (block) *heap_serial(block) = serial;
    if (serial > heap->last_serial) heap->last_serial = serial;
}

void vm_forget_key_orders(Vm *vm) {
    key_orders_forget(vm->key_orders);
}

void vm_renew_serial(lua_State *L, int index) {
    vm_set_serial(L, index, vm_last_serial(vm_of(L)) + 1);
    vm_forget_key_orders(vm_of(L));
}
