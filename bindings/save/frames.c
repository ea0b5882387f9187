#include "bindings/save/frames.h"

#include "bindings/save/registers.h"

#include <lauxlib.h>
#include <limits.h>

enum { FLAG_TAIL = 1, FLAG_NEGATES = 2, ALL_FLAGS = 3 };
enum { LARGEST_STACK = LUAI_MAXSTACK - 1000 };

/* ---- Reading a thread ---- */

static void put_number(RawArray *out, int64_t number) {
    array_push(out, raw_integer(number));
}

static bool put_frames(const CodeIndex *index, lua_State *thread, RawArray *out) {
    size_t count_at = out->count;
    put_number(out, 0);
    for (CallInfo *info = NULL; (info = thread_next_frame(thread, info));) {
        CallFrame frame = frame_read(thread, info);
        const Code *code =
            frame.kind == FRAME_LUA ? code_of(index, thread_slot(thread, frame.function)) : NULL;
        if (frame.kind == FRAME_OTHER || (frame.kind == FRAME_LUA && !code)) return false;
        put_number(out, frame.kind);
        put_number(out, frame.function);
        put_number(out, frame.pending);
        out->items[count_at].bits++;
        if (!code) continue;
        put_number(out, (int64_t)code->name.hash);
        put_number(out, frame.pc);
        put_number(out, frame.varargs);
        put_number(out, (frame.is_tail ? FLAG_TAIL : 0) | (frame.negates ? FLAG_NEGATES : 0));
    }
    return true;
}

static void put_variables(const lua_State *thread, RawArray *out) {
    size_t count_at = out->count;
    put_number(out, 0);
    int slot = 0;
    for (Raw cell = RAW_NONE; (cell = thread_next_cell(thread, cell, &slot)).tag;) {
        put_number(out, slot);
        array_push(out, cell);
        out->items[count_at].bits++;
    }
    for (slot = 0; (slot = thread_next_closable(thread, slot));)
        put_number(out, slot);
}

/* The arguments of the function that yielded are of no more use. */
static int slots_in_use(lua_State *thread) {
    CallInfo *innermost = NULL;
    for (CallInfo *info = NULL; (info = thread_next_frame(thread, info));)
        innermost = info;
    CallFrame frame = innermost ? frame_read(thread, innermost) : (CallFrame){0};
    return frame.kind == FRAME_YIELD ? frame.function : thread_slot_count(thread);
}

/* Where the call began: a function with varargs has moved itself and its parameters above them. */
static int start_of(const CallFrame *frame, const Proto *proto) {
    if (!proto || !proto_sizes(proto).is_vararg || !frame->pc) return frame->function;
    return frame->function - frame->varargs - proto_sizes(proto).parameters - 1;
}

static int protected_call_slot(const CallFrame *frame) {
    return frame->function + 2 + (frame->kind == FRAME_XPCALL ? XPCALL_HANDLER : 0);
}

static const Proto *proto_of(const lua_State *thread, const CallFrame *frame) {
    return frame->kind == FRAME_LUA ? closure_proto(thread_slot(thread, frame->function)) : NULL;
}

/* A metamethod is called above all of its caller's registers, and a pcall closes variables above
 * the frames that an error has ended. What lies unused below those calls is no part of the game. */
static void clear_leftovers(lua_State *thread, Raw *slots) {
    CallFrame caller = {.kind = FRAME_OTHER};
    for (CallInfo *info = NULL; (info = thread_next_frame(thread, info));) {
        CallFrame frame = frame_read(thread, info);
        const Proto *proto = proto_of(thread, &caller);
        int end = start_of(&frame, proto_of(thread, &frame));
        int first = end;
        OpCode op = proto ? proto_operation(proto, caller.pc - 1).op : OP_CALL;
        if (op != OP_CALL && op != OP_TAILCALL && op != OP_TFORCALL && op != OP_CONCAT &&
            op != OP_CLOSE)
            first = caller.function + 1 + registers_in_use(proto, &caller);
        if (!proto && caller.pending) {
            first = protected_call_slot(&caller);
            end--; /* which is the error */
        }
        for (int slot = first; slot < end; slot++)
            slots[slot] = RAW_NONE;
        caller = frame;
    }
    for (int slot = 0; (slot = thread_next_closable(thread, slot));)
        slots[slot] = thread_slot(thread, slot);
}

bool frames_read(const CodeIndex *index, lua_State *thread, RawArray *out) {
    int status = lua_status(thread);
    if (status == LUA_OK && thread_next_frame(thread, NULL)) return false;
    if (status > LUA_YIELD || !thread_slot_count(thread)) return true;
    int count = slots_in_use(thread);
    put_number(out, count);
    for (int slot = 1; slot <= count; slot++)
        array_push(out, thread_slot(thread, slot));
    clear_leftovers(thread, out->items + out->count - count - 1);
    if (!put_frames(index, thread, out)) return false;
    put_variables(thread, out);
    return true;
}

/* ---- Taking a list apart ---- */

typedef struct {
    CallFrame call;
    const Proto *proto; /* NULL unless it is Lua's */
    int start;          /* the slot of the call, which is below `function` if it has varargs */
} SavedFrame;

typedef struct {
    RawList list;
    size_t next;
    bool is_damaged, has_changed;
    const Raw *slots; /* counted from 1 */
    int slot_count;
    ARRAY(SavedFrame) frames;
    RawList cells, closables;
} SavedThread;

static RawList take(SavedThread *saved, size_t count) {
    if (saved->is_damaged || count > saved->list.count - saved->next) {
        saved->is_damaged = true;
        return (RawList){0};
    }
    saved->next += count;
    return (RawList){saved->list.items + saved->next - count, count};
}

static int take_number(SavedThread *saved, int highest) {
    RawList one = take(saved, 1);
    if (one.count && one.items->tag == RAW_INTEGER && one.items->bits <= (uint64_t)highest)
        return (int)one.items->bits;
    saved->is_damaged = true;
    return 0;
}

static void take_lua_frame(SavedThread *saved, const CodeIndex *index, SavedFrame *frame) {
    RawList hash = take(saved, 1);
    frame->call.pc = take_number(saved, INT_MAX);
    frame->call.varargs = take_number(saved, saved->slot_count);
    int flags = take_number(saved, ALL_FLAGS);
    frame->call.is_tail = flags & FLAG_TAIL;
    frame->call.negates = flags & FLAG_NEGATES;
    if (saved->is_damaged || !hash.count) return;
    Raw function = saved->slots[frame->call.function];
    const Code *code = function.tag == RAW_CLOSURE ? code_of(index, function) : NULL;
    saved->has_changed |= !code || code->name.hash != hash.items->bits;
    if (!code) return;
    frame->proto = code->proto;
    frame->start = start_of(&frame->call, code->proto);
}

static void take_frame(SavedThread *saved, const CodeIndex *index) {
    SavedFrame frame = {{.kind = (FrameKind)take_number(saved, FRAME_XPCALL)}};
    frame.start = frame.call.function = take_number(saved, saved->slot_count);
    frame.call.pending = take_number(saved, saved->slot_count + LUA_ERRERR);
    saved->is_damaged |= frame.start == 0;
    if (frame.call.kind == FRAME_LUA) take_lua_frame(saved, index, &frame);
    array_push(&saved->frames, frame);
}

static void take_apart(SavedThread *saved, const CodeIndex *index) {
    saved->slots = saved->list.items;
    saved->slot_count = take_number(saved, LARGEST_STACK);
    take(saved, (size_t)saved->slot_count);
    for (int left = take_number(saved, saved->slot_count); left > 0 && !saved->is_damaged; left--)
        take_frame(saved, index);
    saved->cells = take(saved, 2 * (size_t)take_number(saved, saved->slot_count));
    saved->closables = take(saved, saved->list.count - saved->next);
    for (int slot = 1; !saved->is_damaged && slot <= saved->slot_count; slot++)
        saved->is_damaged = saved->slots[slot].tag == RAW_CELL;
}

/* ---- Checking ---- */

static Operation operation_of(const SavedFrame *frame) {
    return proto_operation(frame->proto, frame->call.pc - 1);
}

/* Whether the operation that `caller` is in makes its call at `callee`'s slot. It decides how many
 * results are wanted, so that is filled in here. */
static bool check_lua_call(const SavedFrame *caller, SavedFrame *callee) {
    Operation operation = operation_of(caller);
    int registers = proto_sizes(caller->proto).registers;
    int at = callee->start - caller->call.function - 1; /* as a register */
    callee->call.is_called_from_c = operation.op != OP_CALL;
    callee->call.results = 0;
    switch (operation.op) {
    case OP_CALL: callee->call.results = operation.c - 1; return at == operation.a;
    case OP_TAILCALL:
        callee->call.results = LUA_MULTRET;
        return at == operation.a && !callee->proto;
    case OP_TFORCALL: callee->call.results = operation.c; return at == operation.a + 4;
    case OP_CLOSE: return at >= operation.a + 2 && at <= registers + 1;
    case OP_RETURN:
        return operation.k && at >= registers && at >= operation.a + caller->call.pending;
    case OP_CONCAT:
        callee->call.results = 1;
        return at >= operation.a + 2 && at <= operation.a + operation.b;
    case OP_SETTABUP:
    case OP_SETTABLE:
    case OP_SETI:
    case OP_SETFIELD: return at == registers;
    case OP_GETTABUP:
    case OP_GETTABLE:
    case OP_GETI:
    case OP_GETFIELD:
    case OP_SELF:
    case OP_MMBIN:
    case OP_MMBINI:
    case OP_MMBINK:
    case OP_UNM:
    case OP_BNOT:
    case OP_LEN:
    case OP_EQ:
    case OP_LT:
    case OP_LE:
    case OP_LTI:
    case OP_LEI:
    case OP_GTI:
    case OP_GEI: callee->call.results = 1; return at == registers;
    default: return false;
    }
}

/* Lua does not look at the types in a numeric loop's registers, nor at the table that a constructor
 * is filling. `used` of the frame's registers are below its callee. */
static bool check_registers(const SavedFrame *frame, const Raw *registers, int used) {
    bool is_made_later[MOST_REGISTERS] = {0};
    for (int pc = frame->call.pc; pc < proto_sizes(frame->proto).operations; pc++) {
        Operation operation = proto_operation(frame->proto, pc);
        int a = operation.a;
        if (operation.op == OP_NEWTABLE) is_made_later[a] = true;
        if (operation.op == OP_SETLIST && !is_made_later[a] &&
            (a >= used || registers[a].tag != RAW_TABLE))
            return false;
        if (operation.op != OP_FORLOOP || pc + 1 - operation.bx >= frame->call.pc) continue;
        if (a + 2 >= used || registers[a].tag != registers[a + 1].tag ||
            registers[a].tag != registers[a + 2].tag ||
            (registers[a].tag != RAW_INTEGER && registers[a].tag != RAW_FLOAT))
            return false;
    }
    return true;
}

/* After an error, a pcall closes the variables of the frames that are gone. */
static bool check_protected_call(const SavedThread *saved, const SavedFrame *caller,
                                 SavedFrame *callee) {
    int status = caller->call.pending;
    int slot = protected_call_slot(&caller->call);
    callee->call.is_called_from_c = true;
    callee->call.results = status ? 0 : LUA_MULTRET;
    if (status ? callee->start < slot + 2 : callee->start != slot) return false;
    if (status && status != LUA_ERRRUN && status != LUA_ERRMEM && status != LUA_ERRERR)
        return false;
    return caller->call.kind == FRAME_PCALL ||
           raw_is_function(saved->slots[caller->call.function + XPCALL_HANDLER]);
}

static bool check_frame(const SavedThread *saved, const SavedFrame *frame, SavedFrame *callee) {
    Raw function = saved->slots[frame->call.function];
    if (!frame->proto) {
        if (function.tag != RAW_C_FUNCTION && function.tag != RAW_C_CLOSURE) return false;
        if (frame->call.kind == FRAME_YIELD)
            return !callee && frame->call.function == saved->slot_count;
        return callee && check_protected_call(saved, frame, callee);
    }
    ProtoSizes sizes = proto_sizes(frame->proto);
    if (frame->call.pc == 0) /* it is about to start again */
        return saved->frames.count == 1 && saved->slot_count > sizes.parameters;
    if (!callee || frame->call.pc > sizes.operations) return false;
    if (!sizes.is_vararg && frame->call.varargs) return false;
    int first = frame->call.function + 1;
    return check_lua_call(frame, callee) &&
           check_registers(frame, saved->slots + first, callee->start - first);
}

static bool check_frames(SavedThread *saved) {
    SavedFrame *frames = saved->frames.items;
    size_t count = saved->frames.count;
    if (!count) return saved->slot_count == 1;
    frames[0].call.results = LUA_MULTRET;
    frames[0].call.is_called_from_c = true;
    for (size_t i = 0; i < count; i++)
        if (!check_frame(saved, &frames[i], i + 1 < count ? &frames[i + 1] : NULL)) return false;
    return frames[0].start == 1;
}

static bool captures(const Proto *child, int number) {
    for (int i = 0; i < proto_sizes(child).upvalues; i++)
        if (proto_upvalue(child, i).is_register && proto_upvalue(child, i).index == number)
            return true;
    return false;
}

/* The compiler closes a register when its scope ends only if it knows that it must. */
static bool will_be_closed(const SavedFrame *frame, int number, bool is_cell) {
    if (!frame->call.pc) return false;
    Operation current = operation_of(frame);
    if (current.op == OP_TAILCALL) return false;
    if (!is_cell && (current.op == OP_RETURN || (current.op == OP_CLOSE && number >= current.a)))
        return true;
    ProtoLocal local;
    if (!register_local(frame->proto, number, frame->call.pc - 1, &local)) return false;
    /* A local function is made just before its scope begins. */
    for (int pc = local.start ? local.start - 1 : 0; pc < local.end; pc++) {
        Operation operation = proto_operation(frame->proto, pc);
        if (is_cell && operation.op == OP_CLOSURE && (pc >= local.start || operation.a == number) &&
            captures(proto_child(frame->proto, operation.bx), number))
            return true;
        bool marks = (operation.op == OP_TBC && operation.a == number) ||
                     (operation.op == OP_TFORPREP && operation.a + 3 == number);
        if (!is_cell && marks && pc >= local.start && pc < frame->call.pc) return true;
    }
    return false;
}

static bool check_variable(const SavedThread *saved, size_t owner, int slot, bool is_cell) {
    if (owner + 1 >= saved->frames.count) return false;
    const SavedFrame *frame = &saved->frames.items[owner];
    if (slot <= frame->call.function || slot >= frame[1].start) return false;
    if (frame->proto) return will_be_closed(frame, slot - frame->call.function - 1, is_cell);
    return !is_cell && frame->call.pending && slot >= protected_call_slot(&frame->call);
}

/* They are listed from the highest slot down. */
static bool check_variables(const SavedThread *saved, RawList list, bool are_cells) {
    uint64_t above = (uint64_t)saved->slot_count;
    size_t owner = saved->frames.count;
    for (size_t i = 0; i < list.count; i += are_cells ? 2 : 1) {
        if (list.items[i].tag != RAW_INTEGER || list.items[i].bits >= above) return false;
        if (are_cells && list.items[i + 1].tag != RAW_CELL) return false;
        above = list.items[i].bits;
        while (owner > 0 && saved->frames.items[owner - 1].start > (int)above)
            owner--;
        if (!owner || !check_variable(saved, owner - 1, (int)above, are_cells)) return false;
    }
    return true;
}

/* ---- Building ---- */

static int end_of_frame(const SavedFrame *frame) {
    int size = frame->proto ? proto_sizes(frame->proto).registers : LUA_MINSTACK;
    return frame->call.function + 1 + size;
}

static void make_room(lua_State *L, lua_State *thread, int slots) {
    if (!lua_checkstack(thread, slots)) luaL_error(L, "not enough memory");
}

static void build(lua_State *L, lua_State *thread, const SavedThread *saved) {
    int end = saved->slot_count + 1;
    array_each (frame, &saved->frames)
        if (end_of_frame(frame) > end) end = end_of_frame(frame);
    make_room(L, thread, end);
    for (int slot = 1; slot <= saved->slot_count; slot++)
        raw_push(thread, saved->slots[slot]);
    array_each (frame, &saved->frames)
        thread_add_frame(L, thread, &frame->call, end_of_frame(frame));
    for (size_t i = saved->cells.count; i > 0; i -= 2)
        thread_open_cell(thread, (int)saved->cells.items[i - 2].bits, saved->cells.items[i - 1]);
    for (size_t i = saved->closables.count; i > 0; i--)
        thread_add_closable(thread, (int)saved->closables.items[i - 1].bits);
}

/* With the values that its parameters have now. */
static bool start_again(lua_State *L, lua_State *thread, const SavedThread *saved) {
    if (!saved->frames.count || !saved->frames.items[0].proto) return false;
    const SavedFrame *old = &saved->frames.items[0];
    SavedFrame frame = {{.function = 1, .results = LUA_MULTRET, .is_called_from_c = true},
                        old->proto};
    ProtoSizes sizes = proto_sizes(old->proto);
    int varargs = sizes.is_vararg && old->call.varargs < old->call.function ? old->call.varargs : 0;
    make_room(L, thread, end_of_frame(&frame) + varargs);
    for (int slot = old->call.function; slot <= old->call.function + sizes.parameters; slot++)
        raw_push(thread, slot <= saved->slot_count ? saved->slots[slot] : RAW_NONE);
    for (int slot = old->call.function - varargs; slot < old->call.function; slot++)
        raw_push(thread, saved->slots[slot]);
    thread_add_frame(L, thread, &frame.call, end_of_frame(&frame));
    return true;
}

static FramesOutcome restore(lua_State *L, lua_State *thread, SavedThread *saved) {
    if (saved->is_damaged) return FRAMES_DAMAGED;
    if (saved->has_changed) return start_again(L, thread, saved) ? FRAMES_RESTARTED : FRAMES_ENDED;
    if (!check_frames(saved) || !check_variables(saved, saved->cells, true) ||
        !check_variables(saved, saved->closables, false))
        return FRAMES_DAMAGED;
    build(L, thread, saved);
    return FRAMES_RESTORED;
}

typedef struct {
    lua_State *thread;
    SavedThread saved;
    FramesOutcome outcome;
} Restoring;

static int restore_protected(lua_State *L) {
    Restoring *restoring = lua_touserdata(L, 1);
    restoring->outcome = restore(L, restoring->thread, &restoring->saved);
    return 0;
}

FramesOutcome frames_restore(lua_State *L, const CodeIndex *index, lua_State *thread, RawList list,
                             bool is_whole) {
    if (lua_status(thread) != LUA_OK || thread_slot_count(thread)) return FRAMES_DAMAGED;
    if (!list.count) return FRAMES_RESTORED;
    Restoring restoring = {thread, {list, .has_changed = !is_whole}};
    take_apart(&restoring.saved, index);
    /* Memory may run out with only some of the frames made, and those must never run. */
    lua_pushcfunction(L, restore_protected);
    lua_pushlightuserdata(L, &restoring);
    int status = lua_pcall(L, 1, 0, 0);
    array_free(&restoring.saved.frames);
    if (status == LUA_OK) return restoring.outcome;
    lua_resetthread(thread);
    lua_error(L);
    return FRAMES_DAMAGED;
}
