#include "bindings/save/code.h"

#include "base/hash.h"
#include "bindings/host.h"
#include "bindings/save/registers.h"

static uint64_t with_text(uint64_t hash, const char *text) {
    return hash_bytes(text, strlen(text), hash);
}

static uint64_t hash_code(const Proto *proto) {
    ProtoSizes sizes = proto_sizes(proto);
    size_t size = 0;
    const void *operations = proto_operations(proto, &size);
    uint64_t shape = (uint64_t)(sizes.registers << 16 | sizes.parameters << 1 | sizes.is_vararg);
    uint64_t hash = hash_bytes(operations, size, shape);
    for (int i = 0; i < sizes.constants; i++)
        hash = hash_integer(hash ^ raw_hash(proto_constant(proto, i)));
    for (int i = 0; i < sizes.upvalues; i++)
        hash = with_text(hash, proto_upvalue(proto, i).name);
    return hash;
}

/* ---- What the functions inside a function are assigned to ---- */

typedef struct {
    uint64_t label; /* zero if it is not assigned to a name */
    int pc;
} Child;

static int *registers_of_locals(const Proto *proto) {
    int count = proto_sizes(proto).locals;
    int *registers = memory_zeroed((size_t)count + 1, sizeof *registers);
    int ends[MOST_REGISTERS];
    int active = 0;
    for (int i = 0; i < count; i++) {
        ProtoLocal local = proto_local(proto, i);
        while (active && ends[active - 1] <= local.start)
            active--;
        registers[i] = active;
        if (active < MOST_REGISTERS - 1) ends[active++] = local.end;
    }
    return registers;
}

/* Backwards, because a value is made before it is assigned: `labels` says where what each register
 * holds is going, as a hash of "states.walk.run" or the like. */
static Child *label_children(const Proto *proto) {
    ProtoSizes sizes = proto_sizes(proto);
    Child *children = memory_zeroed((size_t)sizes.children, sizeof *children);
    int *registers = registers_of_locals(proto);
    uint64_t labels[MOST_REGISTERS] = {0};
    int local = sizes.locals - 1;
    for (int pc = sizes.operations - 1; pc >= 0; pc--) {
        for (; local >= 0 && proto_local(proto, local).start > pc; local--)
            labels[registers[local]] = with_text(0, proto_local(proto, local).name);
        Operation operation = proto_operation(proto, pc);
        bool is_field = operation.op == OP_SETFIELD;
        if ((is_field || operation.op == OP_SETTABUP) && !operation.k) {
            uint64_t key = raw_hash(proto_constant(proto, operation.b));
            labels[operation.c] = hash_integer(key + (is_field ? labels[operation.a] : 0));
        }
        if (operation.op == OP_CLOSURE) children[operation.bx] = (Child){labels[operation.a], pc};
        if (operation.sets_a) labels[operation.a] = 0;
    }
    free(registers);
    return children;
}

/* ---- Indexing ---- */

typedef struct {
    int start;
    FileLocal local;
} Outermost;

typedef struct {
    Chunk *chunk;
    ARRAY(Outermost) outermost; /* by register */
    Map counts;                 /* of namesakes so far */
} Indexing;

static uint64_t next_namesake(Indexing *indexing, uint64_t name) {
    return hash_integer(name + map_insert(&indexing->counts, name | 1)->number++) | 1;
}

static void find_file_locals(Indexing *indexing, const Proto *main, uint64_t file) {
    ProtoSizes sizes = proto_sizes(main);
    for (int i = 0; i < sizes.locals; i++) {
        ProtoLocal local = proto_local(main, i);
        if (local.end < sizes.operations) continue;
        FileLocal named = {next_namesake(indexing, with_text(file, local.name)), i + 1};
        array_push(&indexing->outermost, (Outermost){local.start, named});
    }
}

static FileLocal file_local_of(const Indexing *indexing, const Code *parent, Child child,
                               ProtoUpvalue upvalue) {
    if (!upvalue.is_register) return code_file_local(parent, upvalue.index);
    bool is_in_main = parent->proto == indexing->chunk->codes.items[0].proto;
    if (!is_in_main || (size_t)upvalue.index >= indexing->outermost.count) return (FileLocal){0};
    const Outermost *outermost = &indexing->outermost.items[upvalue.index];
    return outermost->start <= child.pc + 1 ? outermost->local : (FileLocal){0};
}

static void add_children(Indexing *indexing, Code parent) {
    Chunk *chunk = indexing->chunk;
    int count = proto_sizes(parent.proto).children;
    if (!count) return;
    Child *children = label_children(parent.proto);
    for (int i = 0; i < count; i++) {
        Proto *proto = proto_child(parent.proto, i);
        CodeName name = {
            .file = parent.name.file,
            .family = hash_integer(parent.name.family + children[i].label) | 1,
            .place = next_namesake(indexing, hash_integer(parent.name.place + children[i].label)),
            .hash = hash_code(proto)};
        array_push(&chunk->codes, (Code){name, proto, chunk, chunk->upvalues.count});
        for (int upvalue = 0; upvalue < proto_sizes(proto).upvalues; upvalue++)
            array_push(&chunk->upvalues, file_local_of(indexing, &parent, children[i],
                                                       proto_upvalue(proto, upvalue)));
    }
    free(children);
}

static void count_namesakes(Chunk *chunk) {
    Map counts = {0};
    array_each (code, &chunk->codes)
        map_insert(&counts, code->name.family)->number++;
    array_each (code, &chunk->codes)
        code->name.namesakes = map_find(&counts, code->name.family)->number;
    map_free(&counts);
}

Chunk *code_add(lua_State *L, CodeIndex *index, Name file) {
    Proto *main = closure_proto(raw_at(L, -1));
    Chunk *chunk = memory_zeroed(1, sizeof *chunk);
    lua_pushvalue(L, -1);
    chunk->main = keep(L);
    Indexing indexing = {chunk};
    uint64_t file_hash = with_text(0, file);
    array_push(&chunk->codes, (Code){{file, 1, 1, 1, hash_code(main)}, main, chunk});
    array_push(&chunk->upvalues, (FileLocal){with_text(file_hash, "(globals)") | 1});
    find_file_locals(&indexing, main, file_hash);
    for (size_t i = 0; i < chunk->codes.count; i++)
        add_children(&indexing, chunk->codes.items[i]);
    count_namesakes(chunk);
    array_free(&indexing.outermost);
    map_free(&indexing.counts);

    array_each (code, &chunk->codes)
        map_put(&index->by_proto, map_key(code->proto), code);
    array_push(&index->chunks, chunk);
    if (!map_get(&index->current_by_file, map_key(file))) code_set_current(index, file, chunk);
    return chunk;
}

void code_set_current(CodeIndex *index, Name file, Chunk *chunk) {
    Chunk *before = map_get(&index->current_by_file, map_key(file));
    if (before) before->is_current = false;
    if (chunk) chunk->is_current = true;
    map_put(&index->current_by_file, map_key(file), chunk);
}

static void free_chunk(Chunk *chunk) {
    array_free(&chunk->codes);
    array_free(&chunk->upvalues);
    free(chunk);
}

void code_drop_unused(lua_State *L, CodeIndex *index) {
    size_t kept = 0;
    array_each (each, &index->chunks) {
        Chunk *chunk = *each;
        if (chunk->is_current || chunk->is_used) {
            chunk->is_used = false;
            index->chunks.items[kept++] = chunk;
            continue;
        }
        array_each (code, &chunk->codes)
            map_remove(&index->by_proto, map_key(code->proto));
        forget(L, &chunk->main);
        free_chunk(chunk);
    }
    index->chunks.count = kept;
}

void code_free(CodeIndex *index) {
    array_each (chunk, &index->chunks)
        free_chunk(*chunk);
    array_free(&index->chunks);
    map_free(&index->by_proto);
    map_free(&index->current_by_file);
}

/* ---- Finding ---- */

/* An edited function is known by its place only if no namesake has come or gone, since it might
 * otherwise be taken for its neighbour. */
const Code *code_find(const CodeIndex *index, CodeName name) {
    const Chunk *chunk = name.file ? map_get(&index->current_by_file, map_key(name.file)) : NULL;
    if (!chunk) return NULL;
    const Code *reordered = NULL;
    const Code *edited = NULL;
    const Code *moved = NULL;
    size_t alike = 0;
    array_each (code, &chunk->codes) {
        bool is_in_place = code->name.place == name.place;
        if (code->name.hash != name.hash) {
            if (is_in_place && code->name.namesakes == name.namesakes) edited = code;
            continue;
        }
        if (is_in_place) return code;
        if (!reordered && code->name.family == name.family) reordered = code;
        moved = code;
        alike++;
    }
    if (reordered) return reordered;
    if (edited) return edited;
    return alike == 1 ? moved : NULL;
}

void code_write(const Code *code, Buffer *out) {
    buffer_put_name(out, code->name.file);
    buffer_put_unsigned(out, code->name.family);
    buffer_put_unsigned(out, code->name.place);
    buffer_put_unsigned(out, code->name.namesakes);
    buffer_put_unsigned(out, code->name.hash);
    for (int i = 0; i < proto_sizes(code->proto).upvalues; i++) {
        const char *name = proto_upvalue(code->proto, i).name;
        buffer_put_bytes(out, name, strlen(name));
    }
}

CodeName code_read(Reader *in, Names *names) {
    CodeName name = {reader_name(in, names)};
    name.family = reader_unsigned(in);
    name.place = reader_unsigned(in);
    name.namesakes = reader_unsigned(in);
    name.hash = reader_unsigned(in);
    return name;
}
