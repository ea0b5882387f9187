/* How the interpreter, and the engine, make calls. As in lookups.h, only the plain case is ours. */
#pragma once
#include "bindings/vm/private/lookups.h"

/* A call that has no frame; see shortcuts.h. Its first result takes the function's place, and each
 * later one that of the argument before it. Both count from 1. */
typedef struct {
    lua_State *L;
    StkId callee;
} Call;

typedef int Shortcut(Call call);
enum { DECLINED = -1 };
Shortcut *vm_find_shortcut(lua_State *L, lua_CFunction function); /* or NULL */

static inline const TValue *call_argument(Call call, int argument) { /* NULL if it was left out */
    return call.callee + argument < call.L->top ? s2v(call.callee + argument) : NULL;
}

static inline const TValue *call_upvalue(Call call, int upvalue) { /* of a closure */
    return &clCvalue(s2v(call.callee))->upvalue[upvalue - 1];
}

static inline void call_give(Call call, int result, const TValue *value) {
    setobj2s(call.L, call.callee + result - 1, value);
}

static inline void call_give_nil(Call call, int result) {
    setnilvalue(s2v(call.callee + result - 1));
}

static inline void call_give_boolean(Call call, int result, bool is_true) {
    settt_(s2v(call.callee + result - 1), is_true ? LUA_VTRUE : LUA_VFALSE);
}

static inline void call_give_number(Call call, int result, double number) {
    setfltvalue(s2v(call.callee + result - 1), number);
}

static inline void call_give_integer(Call call, int result, lua_Integer integer) {
    setivalue(s2v(call.callee + result - 1), integer);
}

static inline void call_give_function(Call call, int result, lua_CFunction function) {
    setfvalue(s2v(call.callee + result - 1), function);
}

INTERPRETER bool take_shortcut(Call call, lua_CFunction function, int wanted) {
    Shortcut *shortcut = vm_find_shortcut(call.L, function);
    int count = shortcut ? shortcut(call) : DECLINED;
    if (count == DECLINED) return false;
    while (luai_unlikely(count < wanted))
        call_give_nil(call, ++count);
    call.L->top = call.callee + (wanted == LUA_MULTRET ? count : wanted);
    return true;
}

INTERPRETER bool hook_hears_c_calls(const lua_State *L) { /* which VM_MASK_ENTRY alone does not */
    return L->hookmask & (LUA_MASKCALL | LUA_MASKRET | LUA_MASKLINE | LUA_MASKCOUNT);
}

/* False, with nothing done, if a hook must hear of the call or something must grow first. */
INTERPRETER bool call_in_frame(lua_State *L, StkId callee, lua_CFunction function, int wanted) {
    CallInfo *frame = L->ci->next;
    if (luai_unlikely(hook_hears_c_calls(L) || !frame || L->top + LUA_MINSTACK >= L->stack_last))
        return false;
    condmovestack(L, (void)0, (void)0); /* where count_steps.h counts a call */
    frame->func = callee;
    frame->top = L->top + LUA_MINSTACK;
    frame->nresults = (short)wanted;
    frame->callstatus = CIST_C;
    L->ci = frame;
    int count = function(L);
    /* A function that has something to close makes `nresults` negative. */
    if (frame->nresults != count || count > 1 || luai_unlikely(hook_hears_c_calls(L))) {
        luaD_poscall(L, frame, count);
        return true;
    }
    if (count) setobjs2s(L, frame->func, L->top - 1);
    L->top = frame->func + count;
    L->ci = frame->previous;
    return true;
}

/* NULL, with nothing done, if something must grow first. */
INTERPRETER CallInfo *open_script_frame(lua_State *L, StkId callee, int wanted) {
    const Proto *code = clLvalue(s2v(callee))->p;
    CallInfo *frame = L->ci->next;
    if (luai_unlikely(!frame || L->top + code->maxstacksize >= L->stack_last)) return NULL;
    condmovestack(L, (void)0, (void)0);
    frame->func = callee;
    frame->top = callee + 1 + code->maxstacksize;
    frame->nresults = (short)wanted;
    frame->callstatus = 0;
    frame->u.l.savedpc = code->code;
    while (L->top <= callee + code->numparams)
        setnilvalue(s2v(L->top++));
    return L->ci = frame;
}

INTERPRETER CallInfo *begin_call(lua_State *L, StkId callee, int wanted) { /* as luaD_precall */
    if (ttislcf(s2v(callee))) {
        lua_CFunction function = fvalue(s2v(callee));
        if (take_shortcut((Call){L, callee}, function, wanted)) return NULL;
        if (call_in_frame(L, callee, function, wanted)) return NULL;
    } else if (ttisLclosure(s2v(callee))) {
        CallInfo *frame = open_script_frame(L, callee, wanted);
        if (frame) return frame;
    }
    return luaD_precall(L, callee, wanted);
}

/* As luaD_call, for an iterator or a metamethod. */
INTERPRETER void whole_call(lua_State *L, StkId callee, int wanted) {
    const TValue *value = s2v(callee);
    lua_CFunction function = ttislcf(value) ? fvalue(value) : NULL;
    if (ttisCclosure(value)) function = clCvalue(value)->f;
    if (!function || !take_shortcut((Call){L, callee}, function, wanted))
        luaD_call(L, callee, wanted);
}

typedef struct {
    StkId callee;
    int wanted;
} PendingCall;

static inline void run_pending_call(lua_State *L, void *data) { /* as luaD_callnoyield */
    const PendingCall *call = data;
    bool is_plain = ttisLclosure(s2v(call->callee)) && getCcalls(L) + 1 < LUAI_MAXCCALLS;
    CallInfo *frame = is_plain ? open_script_frame(L, call->callee, call->wanted) : NULL;
    if (!frame) {
        luaD_callnoyield(L, call->callee, call->wanted);
        return;
    }
    frame->callstatus = CIST_FRESH;
    L->nCcalls += nyci;
    luaV_execute(L, frame);
    L->nCcalls -= nyci;
}

/* As lua_pcall, for the engine's calls of scripts. `handler` counts from the frame's start. */
INTERPRETER int call_protected(lua_State *L, int argument_count, int wanted, int handler) {
    PendingCall call = {L->top - argument_count - 1, wanted};
    int status = luaD_pcall(L, run_pending_call, &call, savestack(L, call.callee),
                            savestack(L, L->ci->func + handler));
    if (wanted == LUA_MULTRET && L->ci->top < L->top) L->ci->top = L->top;
    return status;
}
