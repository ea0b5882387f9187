#include "bindings/save/code_lines.h"

#include "bindings/save/state.h"
#include "bindings/script/faults.h"

#include <string.h>

static bool is_constant(const Proto *proto, int index, const char *text) {
    Raw constant = proto_constant(proto, index);
    size_t size;
    return raw_is_string(constant) && strcmp(raw_text(constant, &size), text) == 0;
}

/* Zero unless there is exactly one. */
static int line_that_loads(const Proto *proto, const char *text) {
    int line = 0;
    for (int pc = 0; pc < proto_sizes(proto).operations; pc++) {
        Operation operation = proto_operation(proto, pc);
        if (operation.op != OP_LOADK || !is_constant(proto, operation.bx, text)) continue;
        if (line && line != proto_line(proto, pc)) return 0;
        line = proto_line(proto, pc);
    }
    return line;
}

Source returning_source(lua_State *L, int function, int result) {
    Source source = function_source(L, function, NO_SOURCE);
    if (!source.file) return source;
    int line = line_that_loads(closure_proto(raw_at(L, lua_absindex(L, function))),
                               lua_tostring(L, result));
    return (Source){source.file, line ? line : source.line};
}

/* Where, from that line on, a table gets its `after` and is then stored under the state's name. */
static int line_of_after(const Proto *proto, int first_line, Name state) {
    int line = 0;
    int table = -1; /* its register */
    for (int pc = 0; pc < proto_sizes(proto).operations; pc++) {
        Operation operation = proto_operation(proto, pc);
        if (operation.op != OP_SETFIELD) continue;
        if (is_constant(proto, operation.b, "after")) {
            line = proto_line(proto, pc);
            table = operation.a;
        } else if (!operation.k && operation.c == table) {
            if (line >= first_line && is_constant(proto, operation.b, state)) return line;
            table = -1;
        }
    }
    return 0;
}

Source after_source(const Host *host, Source component, Name state) {
    const Map *chunks = &host->saves->code.current_by_file;
    const Chunk *chunk = component.file ? map_get(chunks, map_key(component.file)) : NULL;
    for (size_t i = 0; chunk && i < chunk->codes.count; i++) {
        int line = line_of_after(chunk->codes.items[i].proto, component.line, state);
        if (line) return (Source){component.file, line};
    }
    return component;
}
