/* The stacks and frames of threads.
 * Slots count from the bottom of the whole stack, and the first that holds a value is 1. */
#pragma once
#include "bindings/vm/private/functions.h"

/* ---- Threads that are not running ---- */

typedef enum {
    FRAME_LUA,
    FRAME_YIELD, /* a C function that has yielded, and returns what the thread is resumed with */
    FRAME_PCALL,
    FRAME_XPCALL,
    FRAME_OTHER, /* a C function that would go on in a way that only it knows */
} FrameKind;

typedef struct {
    FrameKind kind;
    int function; /* its slot; registers or arguments follow, and varargs lie just below */
    int pc;       /* of the operation after the one in progress */
    int varargs;
    int pending;  /* while variables close: how many values it returns, or a pcall's error status */
    int results;  /* that its caller wants */
    bool is_tail; /* it took the place of the function that was called */
    bool is_called_from_c;
    bool negates; /* `a <= b` is being worked out as `not (b < a)` */
} CallFrame;

static inline int thread_slot_count(const lua_State *thread) {
    return (int)(thread->top - thread->stack) - 1;
}

static inline Raw thread_slot(const lua_State *thread, int slot) {
    return raw_of(s2v(thread->stack + slot));
}

static inline void thread_set_slot(lua_State *thread, int slot, Raw raw) {
    TValue value = raw_to_tvalue(raw);
    setobj2s(thread, thread->stack + slot, &value);
}

/* From the outermost, which follows NULL, to the innermost, which NULL follows. */
static inline CallInfo *thread_next_frame(lua_State *thread, CallInfo *frame) {
    if (!frame) frame = &thread->base_ci;
    return frame == thread->ci ? NULL : frame->next;
}

enum { XPCALL_HANDLER = 2 }; /* its argument, which is also what xpcall gives lua_pcallk to keep */

static inline CallFrame frame_read(const lua_State *thread, const CallInfo *info) {
    CallFrame frame = {.function = (int)(info->func - thread->stack)};
    if (isLua(info)) {
        const Proto *proto = clLvalue(s2v(info->func))->p;
        frame.pc = (int)(info->u.l.savedpc - proto->code);
        frame.varargs = proto->is_vararg && frame.pc ? info->u.l.nextraargs : 0;
        frame.is_tail = info->callstatus & CIST_TAIL;
        frame.negates = info->callstatus & CIST_LEQ;
        if (frame.pc && GET_OPCODE(info->u.l.savedpc[-1]) == OP_RETURN)
            frame.pending = info->u2.nres;
    } else if (info->callstatus & CIST_YPCALL) {
        frame.kind = info->u.c.ctx == XPCALL_HANDLER ? FRAME_XPCALL : FRAME_PCALL;
        frame.pending = getcistrecst(info);
    } else {
        frame.kind = info == thread->ci && !info->u.c.k ? FRAME_YIELD : FRAME_OTHER;
    }
    return frame;
}

/* The closure must have the same operations as the one that it replaces. */
static inline void frame_set_closure(lua_State *thread, CallInfo *info, Raw closure) {
    CallFrame frame = frame_read(thread, info);
    thread_set_slot(thread, frame.function, closure);
    info->u.l.savedpc = closure_proto(closure)->code + frame.pc;
}

/* How pcall and xpcall end: with the `true` that they left below the call, or with an error. */
static inline int frame_finish_protected(lua_State *L, int status, lua_KContext arguments_kept) {
    if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(L) - (int)arguments_kept;
    lua_pushboolean(L, false);
    lua_insert(L, -2);
    return 2;
}

static inline void frame_protect(lua_State *thread, CallInfo *info, const CallFrame *frame) {
    info->u.c.k = frame_finish_protected;
    info->u.c.ctx = frame->kind == FRAME_XPCALL ? XPCALL_HANDLER : 0;
    info->u.c.old_errfunc = thread->errfunc;
    StkId handler = info->func + info->u.c.ctx;
    info->u2.funcidx = (int)savestack(thread, handler + 2);
    thread->errfunc = frame->kind == FRAME_XPCALL ? savestack(thread, handler) : 0;
    info->callstatus |= CIST_YPCALL | CIST_OAH;
    setcistrecst(info, frame->pending);
}

/* Adds an innermost frame, and leaves the thread suspended. The stack must be filled already, with
 * room up to the slot `end`. Nothing is checked. `L` is the thread that runs. */
static inline void thread_add_frame(lua_State *L, lua_State *thread, const CallFrame *frame,
                                    int end) {
    CallInfo *info = luaM_new(L, CallInfo);
    *info = (CallInfo){.func = thread->stack + frame->function,
                       .top = thread->stack + end,
                       .previous = thread->ci,
                       .nresults = (short)frame->results,
                       .callstatus = CIST_C};
    thread->ci = thread->ci->next = info;
    thread->nci++;
    thread->status = LUA_YIELD;
    if (frame->kind == FRAME_LUA) {
        info->callstatus = (frame->is_called_from_c ? CIST_FRESH : 0) |
                           (frame->is_tail ? CIST_TAIL : 0) | (frame->negates ? CIST_LEQ : 0);
        info->u.l.savedpc = clLvalue(s2v(info->func))->p->code + frame->pc;
        info->u.l.trap = 0;
        info->u.l.nextraargs = frame->varargs;
        info->u2.nres = frame->pending;
    } else if (frame->kind == FRAME_YIELD) {
        info->u.c.k = NULL;
    } else {
        frame_protect(thread, info, frame);
    }
}

/* The cells that stand for its slots, from the highest down. Nil starts and ends the list. */
static inline Raw thread_next_cell(const lua_State *thread, Raw cell, int *slot) {
    UpVal *next = cell.tag ? ((UpVal *)raw_pointer(cell))->u.open.next : thread->openupval;
    if (!next) return (Raw){0};
    *slot = (int)(uplevel(next) - thread->stack);
    return (Raw){(uintptr_t)next, RAW_CELL};
}

/* Makes the cell stand for a slot, which must be above those of the thread's other cells. */
static inline void thread_open_cell(lua_State *thread, int slot, Raw cell) {
    UpVal *upvalue = raw_pointer(cell);
    if (upisopen(upvalue)) luaF_unlinkupval(upvalue);
    upvalue->v = s2v(thread->stack + slot);
    upvalue->u.open.next = thread->openupval;
    upvalue->u.open.previous = &thread->openupval;
    if (thread->openupval) thread->openupval->u.open.previous = &upvalue->u.open.next;
    thread->openupval = upvalue;
    if (isintwups(thread)) return;
    thread->twups = G(thread)->twups;
    G(thread)->twups = thread;
}

/* Lua links to-be-closed slots by their distance, with a stand-in at each longest step. */
enum { CLOSABLE_LONGEST_STEP = 0xffff };
_Static_assert(sizeof(((StackValue *)0)->tbclist.delta) == 2, "the longest step fits a link");

/* Its to-be-closed slots, from the highest down. Zero starts and ends the list. */
static inline int thread_next_closable(const lua_State *thread, int slot) {
    if (!slot) return (int)(thread->tbclist - thread->stack);
    slot -= thread->stack[slot].tbclist.delta;
    while (slot > 0 && thread->stack[slot].tbclist.delta == 0)
        slot -= CLOSABLE_LONGEST_STEP;
    return slot;
}

/* The slot must be above the thread's other to-be-closed ones. */
static inline void thread_add_closable(lua_State *thread, int slot) {
    StkId level = thread->stack + slot;
    while (level - thread->tbclist > CLOSABLE_LONGEST_STEP) {
        thread->tbclist += CLOSABLE_LONGEST_STEP;
        thread->tbclist->tbclist.delta = 0;
    }
    level->tbclist.delta = (unsigned short)(level - thread->tbclist);
    thread->tbclist = level;
}

/* ---- For a debugger ---- */

/* cmake/libraries/lua.cmake gives Lua's own this name, and hook.c stands in for it. */
void plain_luaD_hookcall(lua_State *L, CallInfo *frame);

static inline CallInfo *thread_innermost_frame(const lua_State *thread) {
    return thread->ci;
}

static inline const Proto *frame_proto(const CallInfo *frame) { /* NULL for a C function */
    return isLua(frame) ? clLvalue(s2v(frame->func))->p : NULL;
}
