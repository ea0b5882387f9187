/* Knows each function of the scripts by its file and its nesting, and keeps a hash of its code. A
 * function's place is made of the names that it and those around it are assigned to, so an edit
 * elsewhere in the file does not move it. */
#pragma once
#include "base/buffer.h"
#include "base/map.h"
#include "base/names.h"
#include "bindings/save/contents.h"

typedef struct Chunk Chunk;

typedef struct {
    Name file;
    uint64_t family;    /* its place, without telling namesakes apart */
    uint64_t place;     /* with that */
    uint64_t namesakes; /* how many of the file's functions are in its family */
    uint64_t hash;      /* leaves out lines, and the functions inside it */
} CodeName;

/* A local of the file's outermost block, or its globals: there is one cell for each. */
typedef struct {
    uint64_t step; /* zero for any other variable */
    int order;     /* of declaration */
} FileLocal;

typedef struct {
    CodeName name;
    Proto *proto;
    Chunk *chunk;
    size_t first_upvalue; /* in the chunk's `upvalues` */
} Code;

/* One compilation of a file. An old one is kept while some closure still runs it. */
struct Chunk {
    int main; /* a reference to the function that is the whole file */
    ARRAY(Code) codes;
    ARRAY(FileLocal) upvalues;
    bool is_current, is_used;
};

typedef struct {
    ARRAY(Chunk *) chunks;
    Map by_proto, current_by_file;
} CodeIndex;

/* Of the function on top, which is a whole file. It is current only if the file has no other. */
Chunk *code_add(lua_State *L, CodeIndex *index, Name file);
void code_set_current(CodeIndex *index, Name file, Chunk *chunk); /* NULL for a deleted file */
void code_drop_unused(lua_State *L, CodeIndex *index);            /* and clears `is_used` */
void code_free(CodeIndex *index);

/* NULL for what `load` or the console compiled. */
static inline const Code *code_of(const CodeIndex *index, Raw closure) {
    return map_get(&index->by_proto, map_key(closure_proto(closure)));
}

static inline FileLocal code_file_local(const Code *code, int upvalue) {
    return code->chunk->upvalues.items[code->first_upvalue + (size_t)upvalue];
}

const Code *code_find(const CodeIndex *index, CodeName name); /* today's, or NULL */

/* Its name, then the names of its upvalues. The reader is left at those. */
void code_write(const Code *code, Buffer *out);
CodeName code_read(Reader *in, Names *names);
