/* The one file that knows Lua's private structs. Others pass its types around and never look
 * inside them. A new version of Lua needs this file to be read against its source. */
#pragma once
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The runtime has these two names too. */
#pragma push_macro("MAX_SIZE")
#define Value LuaValue
#include <ldebug.h>
#include <ldo.h>
#include <lfunc.h>
#include <lgc.h>
#include <lmem.h>
#include <lobject.h>
#include <lopcodes.h>
#include <lstate.h>
#include <ltable.h>
#include <lvm.h>
#undef Value
#pragma pop_macro("MAX_SIZE")

_Static_assert(LUA_VERSION_RELEASE_NUM == 50404, "check this file against the new Lua's source");

/* ---- Values ---- */

/* `argument` counts from 1, and must be there. */
static inline const TValue *argument_value(const lua_State *L, int argument) {
    return s2v(L->ci->func + argument);
}

/* NULL for an argument that was left out, and for a pseudo-index. */
static inline const TValue *value_at(const lua_State *L, int index) {
    if (index < 0) return index > LUA_REGISTRYINDEX ? s2v(L->top + index) : NULL;
    return L->ci->func + index < L->top ? argument_value(L, index) : NULL;
}

/* Those that convert a value take NULL too, and read no number from text. */

static inline bool tvalue_to_number(const TValue *value, double *number) {
    return value && tonumberns(value, *number);
}

static inline bool tvalue_to_integer(const TValue *value, lua_Integer *integer) {
    if (!value || !ttisinteger(value)) return false;
    *integer = ivalue(value);
    return true;
}

static inline uintptr_t tvalue_to_id(const TValue *value) { /* zero for anything else */
    return value && ttislightuserdata(value) ? (uintptr_t)pvalue(value) : 0;
}

static inline Table *tvalue_to_table(const TValue *value) {
    return value && ttistable(value) ? hvalue(value) : NULL;
}

static inline const GCObject *tvalue_to_object(const TValue *value) {
    return value && iscollectable(value) ? gcvalue(value) : NULL;
}

static inline void *tvalue_to_userdata(const TValue *value, size_t size) { /* of that size */
    if (!value || !ttisfulluserdata(value) || uvalue(value)->len != size) return NULL;
    return getudatamem(uvalue(value));
}

static inline const void *tvalue_to_string(const TValue *value) { /* its address */
    return value && ttisstring(value) ? tsvalue(value) : NULL;
}

static inline bool tvalue_is_nil(const TValue *value) {
    return ttisnil(value);
}

/* ---- Tables ----
 * A table keeps each key at a place: a slot of its array part, or a node of its hash part. Keys
 * move only when one is added. Places count from zero, through the array part first. */

typedef struct {
    Table *table;
    uint32_t array_size, count;
} TablePlaces;

enum { TABLE_FLAG_KEYS_SEEN = 1 << 6 };
_Static_assert(!(TABLE_FLAG_KEYS_SEEN & (maskflags | BITRAS)), "Lua must leave this flag alone");

static inline TablePlaces table_places(Table *table) {
    uint32_t array_size = isrealasize(table) ? table->alimit : luaH_realasize(table);
    return (TablePlaces){table, array_size, array_size + (uint32_t)allocsizenode(table)};
}

/* NULL unless the call has exactly two arguments, of which the first is a table. */
static inline Table *table_of_two_arguments(const lua_State *L) {
    if (L->top != L->ci->func + 3 || !ttistable(argument_value(L, 1))) return NULL;
    return hvalue(argument_value(L, 1));
}

static inline bool table_has_metatable(const Table *table) {
    return table->metatable != NULL;
}

static inline const Node *place_node(TablePlaces places, uint32_t place) {
    return gnode(places.table, place - places.array_size);
}

static inline const TValue *place_value(TablePlaces places, uint32_t place) {
    return place < places.array_size ? &places.table->array[place]
                                     : gval(place_node(places, place));
}

/* The key of a place that is not filled may have been collected. */
static inline bool place_is_filled(TablePlaces places, uint32_t place) {
    return !isempty(place_value(places, place));
}

static inline void place_push_key(lua_State *L, TablePlaces places, uint32_t place) {
    if (place < places.array_size) {
        setivalue(s2v(L->top), (lua_Integer)place + 1);
    } else {
        getnodekey(L, s2v(L->top), place_node(places, place));
    }
    L->top++;
}

static inline void place_push_value(lua_State *L, TablePlaces places, uint32_t place) {
    setobj2s(L, L->top, place_value(places, place));
    L->top++;
}

static inline uint64_t tvalue_bits(int tag, LuaValue value) {
    if (tag & BIT_ISCOLLECTABLE) return (uintptr_t)value.gc;
    if (tag == LUA_VLIGHTUSERDATA) return (uintptr_t)value.p;
    if (tag == LUA_VLCF) return (uintptr_t)value.f;
    return novariant(tag) == LUA_TNUMBER ? (uint64_t)value.i : 0;
}

/* Equal for as long as the key stays at this place. */
static inline uint64_t place_key_bits(TablePlaces places, uint32_t place) {
    if (place < places.array_size) return (uint64_t)place + 1;
    const Node *node = place_node(places, place);
    return tvalue_bits(keytt(node), keyval(node));
}

/* It reads no object, so it may say no to a long string with the same text. */
static inline bool place_has_key(TablePlaces places, uint32_t place, const TValue *key) {
    int tag = place < places.array_size ? LUA_VNUMINT : keytt(place_node(places, place));
    return tag == rawtt(key) && place_key_bits(places, place) == tvalue_bits(tag, key->value_);
}

/* A new table's keys are not seen. Neither are those of a table that has gained one since. */
static inline bool table_keys_are_seen(const Table *table) {
    return table->flags & TABLE_FLAG_KEYS_SEEN;
}

static inline void table_see_keys(Table *table) {
    table->flags |= TABLE_FLAG_KEYS_SEEN;
}

/* Whether the store adds a key. */
static inline bool table_note_store(Table *table, const TValue *old, const TValue *new) {
    if (!isempty(old) || ttisnil(new)) return false;
    table->flags &= (lu_byte)~TABLE_FLAG_KEYS_SEEN;
    return true;
}

typedef struct {
    const Node *nodes, *last_taken;
    uint32_t array_size;
    uint8_t node_bits;
} TableLayout;

static inline TableLayout table_layout(Table *table) {
    return (TableLayout){table->node, table->lastfree, table_places(table).array_size,
                         table->lsizenode};
}

/* A table is tidied when it is laid out anew only to be rid of removed keys. That costs little if
 * it is small. `old` is what the table has for the key of a store. */
enum { TIDIED_LEAST_NODE_BITS = 4 };

static inline bool table_may_tidy(const Table *table, const TValue *old) {
    return table->lsizenode >= TIDIED_LEAST_NODE_BITS && isabstkey(old);
}

static inline bool table_was_only_tidied(Table *table, TableLayout before) {
    return table->node != before.nodes && before.node_bits >= TIDIED_LEAST_NODE_BITS &&
           table->lsizenode <= before.node_bits &&
           table_places(table).array_size == before.array_size;
}

/* For the end of a store. It may raise, so it first does what Lua would have done next. */
static inline void table_double_nodes(lua_State *L, Table *table) {
    invalidateTMcache(table);
    if (isblack(table)) luaC_barrierback_(L, obj2gco(table));
    luaH_resize(L, table, table_places(table).array_size, 2 * (unsigned)sizenode(table));
}

/* After a key was added: its place, and that of another if it had to make way. Returns how many
 * those are, or zero if the table was laid out anew. */
static inline int table_changed_places(Table *table, TableLayout before, const TValue *key,
                                       uint32_t changed[2]) {
    TableLayout now = table_layout(table);
    if (now.nodes != before.nodes || now.array_size != before.array_size) return 0;
    const TValue *value = luaH_get(table, key);
    bool is_in_array = (uintptr_t)value - (uintptr_t)table->array < now.array_size * sizeof *value;
    changed[0] = is_in_array ? (uint32_t)(value - table->array)
                             : now.array_size + (uint32_t)((const Node *)value - now.nodes);
    if (now.last_taken == before.last_taken) return 1;
    changed[1] = now.array_size + (uint32_t)(now.last_taken - now.nodes);
    return changed[1] == changed[0] ? 1 : 2;
}

/* Lua adds every key through one of three functions. cmake/libraries/lua.cmake compiles them under
 * other names, and key_order.c stands in for them. */
void plain_luaH_setint(lua_State *L, Table *table, lua_Integer key, TValue *value);
void plain_luaH_finishset(lua_State *L, Table *table, const TValue *key, const TValue *slot,
                          TValue *value);

/* ---- Raw values ----
 * A Raw is a value that C holds, and that something else keeps alive. It may also be a cell: the
 * variable behind an upvalue. Cells can lie on a stack and in tables, where no script may see them.
 */

typedef struct {
    uint64_t bits;
    uint8_t tag;
} Raw;

typedef enum {
    RAW_NIL = LUA_VNIL,
    RAW_FALSE = LUA_VFALSE,
    RAW_TRUE = LUA_VTRUE,
    RAW_ID = LUA_VLIGHTUSERDATA,
    RAW_INTEGER = LUA_VNUMINT,
    RAW_FLOAT = LUA_VNUMFLT,
    RAW_SHORT_STRING = ctb(LUA_VSHRSTR), /* equal ones are one object */
    RAW_LONG_STRING = ctb(LUA_VLNGSTR),
    RAW_TABLE = ctb(LUA_VTABLE),
    RAW_CLOSURE = ctb(LUA_VLCL),
    RAW_C_FUNCTION = LUA_VLCF,
    RAW_C_CLOSURE = ctb(LUA_VCCL),
    RAW_USERDATA = ctb(LUA_VUSERDATA),
    RAW_THREAD = ctb(LUA_VTHREAD),
    RAW_CELL = ctb(LUA_VUPVAL),
} RawTag;

_Static_assert(sizeof(lua_Integer) == 8 && sizeof(lua_Number) == 8, "a number's bits fill a Raw");
_Static_assert(sizeof(Instruction) == 4, "hashes of code are the same on every system");
_Static_assert(LUA_TUPVAL > LUA_TTHREAD && LUA_TTABLE > LUA_TSTRING, "see raw_is_object");

static inline Raw raw_of(const TValue *value) {
    if (ttisnil(value)) return (Raw){0};
    return (Raw){tvalue_bits(rawtt(value), value->value_), rawtt(value)};
}

// NOLINTBEGIN(performance-no-int-to-ptr): these bits were a pointer
static inline void *raw_pointer(Raw raw) {
    return (void *)(uintptr_t)raw.bits;
}

static inline TValue raw_to_tvalue(Raw raw) {
    TValue value = {.value_.i = (lua_Integer)raw.bits, .tt_ = raw.tag};
    if (raw.tag & BIT_ISCOLLECTABLE) value.value_.gc = raw_pointer(raw);
    if (raw.tag == RAW_ID) value.value_.p = raw_pointer(raw);
    if (raw.tag == RAW_C_FUNCTION) value.value_.f = (lua_CFunction)(uintptr_t)raw.bits;
    return value;
}
// NOLINTEND(performance-no-int-to-ptr)

/* Whether it has an identity: anything but nil, a boolean, an id, a number or a string. */
static inline bool raw_is_object(Raw raw) {
    return novariant(raw.tag) > LUA_TSTRING;
}

static inline bool raw_is_collectable(Raw raw) {
    return raw.tag & BIT_ISCOLLECTABLE;
}

static inline bool raw_is_string(Raw raw) {
    return novariant(raw.tag) == LUA_TSTRING;
}

static inline bool raw_is_function(Raw raw) {
    return novariant(raw.tag) == LUA_TFUNCTION;
}

static inline const char *raw_text(Raw string, size_t *size) {
    const TString *text = raw_pointer(string);
    if (size) *size = tsslen(text);
    return getstr(text);
}

/* `index` is a place in the stack, and no pseudo-index. */
static inline Raw raw_at(const lua_State *L, int index) {
    return raw_of(s2v(index < 0 ? L->top + index : L->ci->func + index));
}

static inline void raw_push(lua_State *L, Raw raw) {
    TValue value = raw_to_tvalue(raw);
    setobj2s(L, L->top, &value);
    L->top++;
}

static inline void stack_repeat_top(lua_State *L) {
    setobjs2s(L, L->top, L->top - 1);
    L->top++;
}

static inline void stack_cut(lua_State *L, int top) { /* of values that need no closing */
    L->top = L->ci->func + top + 1;
}

static inline Raw table_metatable(const Table *table) {
    return table->metatable ? (Raw){(uintptr_t)table->metatable, RAW_TABLE} : (Raw){0};
}

/* By the address of a short string. */
static inline const TValue *table_named(const Table *table, const TString *name) {
    const Node *node = gnode(table, lmod(name->hash, sizenode(table)));
    for (; !keyisshrstr(node) || keystrval(node) != name; node += gnext(node))
        if (!gnext(node)) return NULL;
    return gval(node);
}

static inline Raw table_get(Table *table, Raw key) {
    if (key.tag == RAW_SHORT_STRING) {
        const TValue *named = table_named(table, raw_pointer(key));
        return named ? raw_of(named) : (Raw){0};
    }
    TValue value = raw_to_tvalue(key);
    return raw_of(luaH_get(table, &value));
}

/* Without the cost of Lua's stack, for work that is done for every item in every tick. */
static inline const TValue *table_item(Table *table, lua_Integer index) {
    return (lua_Unsigned)index - 1 < table->alimit ? &table->array[index - 1]
                                                   : luaH_getint(table, index);
}

static inline void registry_push(lua_State *L, int reference) { /* of one that holds a value */
    setobj2s(L, L->top, table_item(hvalue(&G(L)->l_registry), reference));
    L->top++;
}

/* Pops a value into a place that holds one already. */
static inline void registry_replace(lua_State *L, int reference) {
    Table *registry = hvalue(&G(L)->l_registry);
    const TValue *value = s2v(--L->top);
    setobj2t(L, (TValue *)table_item(registry, reference), value);
    luaC_barrierback(L, obj2gco(registry), value);
}

static inline void registry_vacate(lua_State *L, int reference) { /* leaves false there */
    setbfvalue((TValue *)table_item(hvalue(&G(L)->l_registry), reference));
}

static inline Table *registry_table(const lua_State *L, int reference) {
    return hvalue(table_item(hvalue(&G(L)->l_registry), reference));
}

static inline void table_copy_nodes(Table *copy,
                                    const Table *original) { /* of which it has as many */
    memcpy(copy->node, original->node, sizenode(original) * sizeof(Node));
    copy->lastfree = copy->node + (original->lastfree - original->node);
}

/* Pushes a new table with the same fields, laid out alike, so that no key is hashed again. */
static inline void table_push_copy(lua_State *L, Table *original) {
    uint32_t array_size = table_places(original).array_size;
    Table *copy = luaH_new(L);
    raw_push(L, (Raw){(uintptr_t)copy, RAW_TABLE});
    luaH_resize(L, copy, array_size, (unsigned)allocsizenode(original));
    if (array_size) memcpy(copy->array, original->array, array_size * sizeof(TValue));
    if (!isdummy(original)) table_copy_nodes(copy, original);
    invalidateTMcache(copy);
    luaC_checkGC(L);
}

/* Pushes a new array of so many nils. Give them values that are no objects, by `list_set_id`. */
static inline Table *list_push_new(lua_State *L, size_t count) {
    Table *list = luaH_new(L);
    raw_push(L, (Raw){(uintptr_t)list, RAW_TABLE});
    if (count) list->array = luaM_newvector(L, count, TValue);
    list->alimit = (unsigned)count;
    for (size_t i = 0; i < count; i++)
        setempty(&list->array[i]);
    luaC_checkGC(L);
    return list;
}

static inline void list_set_id(Table *list, size_t place, uintptr_t id) {
    list->array[place] = raw_to_tvalue((Raw){id, RAW_ID});
}

/* A record is a table with only a hash part, of 2 to this power places. Negative for any other. */
static inline int record_size(const Table *table) {
    return table->alimit || isdummy(table) ? -1 : table->lsizenode;
}

static inline void record_clear(Table *record) {
    for (int i = 0; i < sizenode(record); i++)
        setempty(gval(gnode(record, i)));
}

static inline void record_overwrite(lua_State *L, Table *record, const Table *of_same_size) {
    table_copy_nodes(record, of_same_size);
    record->flags = 0;
    if (isblack(record)) luaC_barrierback_(L, obj2gco(record));
}

static inline void table_push_item(lua_State *L, Table *table, lua_Integer index) {
    const TValue *item = table_item(table, index);
    setobj2s(L, L->top, isempty(item) ? &G(L)->nilvalue : item);
    L->top++;
}

static inline const GCObject *object_at(const lua_State *L, int index) { /* or NULL */
    return tvalue_to_object(value_at(L, index));
}

static inline Raw place_key(TablePlaces places, uint32_t place) {
    uint8_t tag = place < places.array_size ? RAW_INTEGER : keytt(place_node(places, place));
    return (Raw){place_key_bits(places, place), tag};
}

/* Changes when the place's key or value does, and sometimes when neither has. */
static inline uint64_t place_fingerprint(TablePlaces places, uint32_t place) {
    const TValue *value = place_value(places, place);
    uint64_t key = place;
    if (place >= places.array_size) {
        const Node *node = place_node(places, place);
        key = (uint64_t)keyval(node).i + ((uint64_t)keytt(node) << 48);
    }
    key = (key ^ (uint64_t)rawtt(value) << 56) * UINT64_C(0x9e3779b97f4a7c15);
    uint64_t mixed = ((uint64_t)value->value_.i ^ key ^ key >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
    return (mixed ^ mixed >> 29) * UINT64_C(0x94d049bb133111eb);
}

static inline const void *table_nodes(const Table *table) {
    return table->node;
}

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

/* ---- Threads that are not running ----
 * Slots count from the bottom of the whole stack, and the first that holds a value is 1. */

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

/* ---- In the interpreter ----
 * For cmake/libraries/lua/in_line.h. Each takes the plain case in line, and leaves every other
 * to Lua's own function. */

#define INTERPRETER static inline __attribute__((always_inline))

INTERPRETER const TValue *field_slot(Table *table, TString *name) {
    const TValue *slot = table_named(table, name);
    return luai_likely(slot) ? slot : luaH_getshortstr(table, name);
}

INTERPRETER Table *metatable_of(const lua_State *L, const TValue *object) {
    if (ttislightuserdata(object)) return G(L)->mt[LUA_TLIGHTUSERDATA];
    if (ttistable(object)) return hvalue(object)->metatable;
    return ttisfulluserdata(object) ? uvalue(object)->metatable : G(L)->mt[ttype(object)];
}

INTERPRETER const TValue *metamethod_of(lua_State *L, const TValue *object, TMS event) {
    Table *metatable = metatable_of(L, object);
    return metatable ? field_slot(metatable, G(L)->tmname[event]) : &G(L)->nilvalue;
}

/* In the object or its `__index` table. NULL leaves the search to Lua. */
INTERPRETER const TValue *find_method(lua_State *L, const TValue *object, const TString *name) {
    const TValue *method = ttistable(object) ? table_named(hvalue(object), name) : NULL;
    if (method && !isempty(method)) return method;
    const TValue *class = metamethod_of(L, object, TM_INDEX);
    method = ttistable(class) ? table_named(hvalue(class), name) : NULL;
    return method && !isempty(method) ? method : NULL;
}

/* These three answer as luaV_fastget does. */
INTERPRETER bool get_method(lua_State *L, const TValue *object, TString *name,
                            const TValue **slot) {
    *slot = luai_likely(name->tt == LUA_VSHRSTR) ? find_method(L, object, name) : NULL;
    return luai_likely(*slot) || luaV_fastget(L, object, name, *slot, luaH_getstr);
}

INTERPRETER bool get_field(const TValue *object, TString *name, const TValue **slot) {
    return luaV_fastget(NULL, object, name, *slot, field_slot);
}

INTERPRETER bool get_any(const TValue *object, const TValue *key, const TValue **slot) {
    if (ttisshrstring(key)) return get_field(object, tsvalue(key), slot);
    return luaV_fastget(NULL, object, key, *slot, luaH_get);
}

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

static inline void call_give(Call call, int result, const TValue *value) {
    setobj2s(call.L, call.callee + result - 1, value);
}

static inline void call_give_nil(Call call, int result) {
    setnilvalue(s2v(call.callee + result - 1));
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

/* False, with nothing done, if a hook must hear of the call or something must grow first. */
INTERPRETER bool call_in_frame(lua_State *L, StkId callee, lua_CFunction function, int wanted) {
    CallInfo *frame = L->ci->next;
    if (luai_unlikely(L->hookmask || !frame || L->top + LUA_MINSTACK >= L->stack_last))
        return false;
    condmovestack(L, (void)0, (void)0); /* where count_steps.h counts a call */
    frame->func = callee;
    frame->top = L->top + LUA_MINSTACK;
    frame->nresults = (short)wanted;
    frame->callstatus = CIST_C;
    L->ci = frame;
    int count = function(L);
    /* A function that has something to close makes `nresults` negative. */
    if (frame->nresults != count || count > 1 || luai_unlikely(L->hookmask)) {
        luaD_poscall(L, frame, count);
        return true;
    }
    if (count) setobjs2s(L, frame->func, L->top - 1);
    L->top = frame->func + count;
    L->ci = frame->previous;
    return true;
}

INTERPRETER CallInfo *begin_call(lua_State *L, StkId callee, int wanted) { /* as luaD_precall */
    if (ttislcf(s2v(callee))) {
        lua_CFunction function = fvalue(s2v(callee));
        if (take_shortcut((Call){L, callee}, function, wanted)) return NULL;
        if (call_in_frame(L, callee, function, wanted)) return NULL;
    }
    return luaD_precall(L, callee, wanted);
}

/* As luaD_call, for an iterator or a metamethod. */
INTERPRETER void whole_call(lua_State *L, StkId callee, int wanted) {
    if (!ttislcf(s2v(callee)) || !take_shortcut((Call){L, callee}, fvalue(s2v(callee)), wanted))
        luaD_call(L, callee, wanted);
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

/* ---- The collector ---- */

/* While it is held, nothing is freed unless memory runs out, and lua_gc does nothing. Returns
 * whether it was held before. */
static inline bool collector_hold(lua_State *L, bool is_held) {
    bool was_held = G(L)->gcstp & GCSTPGC;
    G(L)->gcstp = (lu_byte)(is_held ? G(L)->gcstp | GCSTPGC : G(L)->gcstp & ~GCSTPGC);
    return was_held;
}
