#include "bindings/save/registers.h"

bool register_local(const Proto *proto, int number, int pc, ProtoLocal *local) {
    for (int i = 0; i < proto_sizes(proto).locals; i++) {
        *local = proto_local(proto, i);
        if (local->start <= pc && pc < local->end && number-- == 0) return true;
    }
    return false;
}

static int count_locals(const Proto *proto, int pc) {
    int count = 0;
    for (int i = 0; i < proto_sizes(proto).locals; i++)
        count += proto_local(proto, i).start <= pc && pc < proto_local(proto, i).end;
    return count;
}

/* Above the locals are the values of an unfinished statement, which the code ahead reads without
 * having written them. */
typedef struct {
    bool is_written[MOST_REGISTERS];
    int used;
} Ahead;

static void note_reads(Ahead *ahead, int first, int count) {
    for (int number = first; number < first + count && number < MOST_REGISTERS; number++)
        if (!ahead->is_written[number] && number >= ahead->used) ahead->used = number + 1;
}

static void note_writes(Ahead *ahead, int first, int count) {
    for (int number = first; number < first + count && number < MOST_REGISTERS; number++)
        ahead->is_written[number] = true;
}

/* How many registers it reads from A on. A zero B means all up to the last call's results. */
static int count_read_from_a(Operation operation) {
    switch (operation.op) {
    case OP_CALL:
    case OP_TAILCALL:
    case OP_CONCAT: return operation.b ? operation.b : MOST_REGISTERS;
    case OP_RETURN: return operation.b ? operation.b - 1 : MOST_REGISTERS;
    case OP_SETLIST: return operation.b ? operation.b + 1 : MOST_REGISTERS;
    case OP_FORPREP: return 3;
    case OP_TFORPREP: return 4;
    case OP_SETUPVAL:
    case OP_SETTABLE:
    case OP_SETI:
    case OP_SETFIELD:
    case OP_RETURN1: return 1;
    default: return operation.op >= OP_EQ && operation.op <= OP_TEST;
    }
}

static bool reads_b(OpCode op) {
    return op == OP_MOVE || (op >= OP_GETTABLE && op <= OP_GETFIELD) || op == OP_SETTABLE ||
           (op >= OP_SELF && op <= OP_SHR) || (op >= OP_UNM && op <= OP_LEN) ||
           (op >= OP_EQ && op <= OP_LE) || op == OP_TESTSET;
}

static bool reads_c(Operation operation) {
    OpCode op = operation.op;
    if (op == OP_SELF || (op >= OP_SETTABUP && op <= OP_SETFIELD)) return !operation.k;
    return op == OP_GETTABLE || (op >= OP_ADD && op <= OP_SHR);
}

static int count_written_from_a(Operation operation) {
    if (operation.op == OP_CALL || operation.op == OP_TAILCALL || operation.op == OP_VARARG)
        return MOST_REGISTERS;
    if (operation.op == OP_LOADNIL) return operation.b + 1;
    return operation.op == OP_SELF ? 2 : operation.sets_a;
}

int registers_in_use(const Proto *proto, const CallFrame *frame) {
    Operation current = proto_operation(proto, frame->pc - 1);
    int locals = count_locals(proto, frame->pc - 1);
    Ahead ahead = {.used = locals};
    if (current.op == OP_RETURN) {
        note_reads(&ahead, current.a, frame->pending);
        return ahead.used;
    }
    if (current.op >= OP_MMBIN && current.op <= OP_MMBINK)
        current = proto_operation(proto, frame->pc - 2);
    note_writes(&ahead, current.a, current.sets_a);
    for (int pc = frame->pc; pc < proto_sizes(proto).operations; pc++) {
        int later_locals = count_locals(proto, pc);
        note_reads(&ahead, 0, later_locals);
        if (later_locals != locals) break; /* so the statement is over */
        Operation operation = proto_operation(proto, pc);
        note_reads(&ahead, operation.a, count_read_from_a(operation));
        note_reads(&ahead, operation.b, reads_b(operation.op));
        note_reads(&ahead, operation.c, reads_c(operation));
        note_writes(&ahead, operation.a, count_written_from_a(operation));
    }
    return ahead.used;
}
