/* Compiled functions, closures and their cells. */
#pragma once
#include "bindings/vm/private/raw.h"

/* ---- Compiled functions ---- */

typedef struct {
    OpCode op;
    int a, b, c, bx;
    bool k, sets_a;
} Operation;

typedef struct {
    int operations, constants, children, upvalues, locals, parameters, registers;
    bool is_vararg;
} ProtoSizes;

typedef struct {
    const char *name;
    int start, end; /* it is in scope from one operation to just before the other */
} ProtoLocal;

typedef struct {
    const char *name;
    bool is_register; /* of the enclosing function; otherwise one of that function's upvalues */
    int index;
} ProtoUpvalue;

static inline ProtoSizes proto_sizes(const Proto *proto) {
    return (ProtoSizes){proto->sizecode,     proto->sizek,         proto->sizep,
                        proto->sizeupvalues, proto->sizelocvars,   proto->numparams,
                        proto->maxstacksize, proto->is_vararg != 0};
}

static inline const void *proto_operations(const Proto *proto, size_t *size) {
    *size = (size_t)proto->sizecode * sizeof(Instruction);
    return proto->code;
}

/* Only the operands that its kind has mean anything. */
static inline Operation proto_operation(const Proto *proto, int pc) {
    Instruction word = proto->code[pc];
    return (Operation){GET_OPCODE(word),
                       GETARG_A(word),
                       GETARG_B(word),
                       GETARG_C(word),
                       getarg(word, POS_Bx, SIZE_Bx), /* count_steps.h takes over GETARG_Bx */
                       GETARG_k(word) != 0,
                       testAMode(GET_OPCODE(word)) != 0};
}

static inline Raw proto_constant(const Proto *proto, int index) {
    return raw_of(&proto->k[index]);
}

static inline Proto *proto_child(const Proto *proto, int index) {
    return proto->p[index];
}

static inline void proto_set_source(lua_State *L, Proto *proto, Raw name) {
    proto->source = raw_pointer(name);
    luaC_objbarrier(L, proto, proto->source);
}

static inline ProtoLocal proto_local(const Proto *proto, int index) {
    const LocVar *local = &proto->locvars[index];
    return (ProtoLocal){getstr(local->varname), local->startpc, local->endpc};
}

static inline ProtoUpvalue proto_upvalue(const Proto *proto, int index) {
    const Upvaldesc *upvalue = &proto->upvalues[index];
    return (ProtoUpvalue){getstr(upvalue->name), upvalue->instack != 0, upvalue->idx};
}

typedef struct {
    const char *chunk; /* "@" and a file's label, or the name that `load` was given */
    size_t chunk_length;
    int first_line, last_line; /* zero for a whole chunk */
} ProtoPlace;

static inline ProtoPlace proto_place(const Proto *proto) {
    return (ProtoPlace){getstr(proto->source), tsslen(proto->source), proto->linedefined,
                        proto->lastlinedefined};
}

/* Zero for the operation that gathers varargs, at which no hook is called. */
static inline int proto_line(const Proto *proto, int pc) {
    return GET_OPCODE(proto->code[pc]) == OP_VARARGPREP ? 0 : luaG_getfuncline(proto, pc);
}

/* ---- Closures and their cells ---- */

static inline Raw cell_get(Raw cell) {
    return raw_of(((const UpVal *)raw_pointer(cell))->v);
}

static inline void cell_set(lua_State *L, Raw cell, Raw value) {
    UpVal *upvalue = raw_pointer(cell);
    TValue stored = raw_to_tvalue(value);
    setobj(L, upvalue->v, &stored);
    luaC_barrier(L, upvalue, upvalue->v);
}

static inline void cell_push_new(lua_State *L) {
    UpVal *upvalue = gco2upv(luaC_newobj(L, LUA_VUPVAL, sizeof(UpVal)));
    upvalue->tbc = 0;
    upvalue->v = &upvalue->u.value;
    setnilvalue(upvalue->v);
    raw_push(L, (Raw){(uintptr_t)upvalue, RAW_CELL});
}

static inline Proto *closure_proto(Raw closure) {
    return ((const LClosure *)raw_pointer(closure))->p;
}

static inline int closure_upvalue_count(Raw closure) {
    return ((const Closure *)raw_pointer(closure))->c.nupvalues;
}

/* A cell for a Lua closure, and the value itself for a C one. */
static inline Raw closure_upvalue(Raw closure, int index) {
    const Closure *object = raw_pointer(closure);
    if (closure.tag == RAW_C_CLOSURE) return raw_of(&object->c.upvalue[index]);
    return (Raw){(uintptr_t)object->l.upvals[index], RAW_CELL};
}

static inline void closure_set_cell(lua_State *L, Raw closure, int index, Raw cell) {
    LClosure *object = raw_pointer(closure);
    object->upvals[index] = raw_pointer(cell);
    luaC_objbarrier(L, object, object->upvals[index]);
}

/* Each upvalue is `cell` to begin with. */
static inline void closure_push_new(lua_State *L, Proto *proto, Raw cell) {
    LClosure *closure = luaF_newLclosure(L, proto->sizeupvalues);
    closure->p = proto;
    for (int i = 0; i < proto->sizeupvalues; i++)
        closure->upvals[i] = raw_pointer(cell);
    raw_push(L, (Raw){(uintptr_t)closure, RAW_CLOSURE});
}
