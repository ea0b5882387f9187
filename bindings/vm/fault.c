/* Saying where a script went wrong. This runs when Lua has no memory left, and inside its
 * allocator, so it writes only to the fault. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/vm/internal.h"
#include "files/files.h"

enum { FRAMES_SHOWN = 16, FRAMES_SEARCHED = 200 };

static bool read_frame(lua_State *L, int level, lua_Debug *frame) {
    return level < FRAMES_SEARCHED && lua_getstack(L, level, frame) && lua_getinfo(L, "Sln", frame);
}

static bool is_script_file(const lua_Debug *frame) {
    return frame->source[0] == '@';
}

static void add_line(VmFault *fault, const char *line) {
    size_t used = strlen(fault->traceback);
    snprintf(fault->traceback + used, sizeof fault->traceback - used, "%s%s", used ? "\n" : "",
             line);
}

static void add_frame(VmFault *fault, const lua_Debug *frame) {
    char line[sizeof fault->file + 256];
    const char *file = is_script_file(frame) ? frame->source + 1 : frame->short_src;
    if (frame->what[0] == 'C') {
        snprintf(line, sizeof line, "in '%s'", frame->name);
    } else if (frame->name) {
        snprintf(line, sizeof line, "%s:%d: in '%s'", file, frame->currentline, frame->name);
    } else if (frame->what[0] == 'm') {
        snprintf(line, sizeof line, "%s:%d: in the main chunk", file, frame->currentline);
    } else {
        snprintf(line, sizeof line, "%s:%d: in the function at line %d", file, frame->currentline,
                 frame->linedefined);
    }
    add_line(fault, line);
}

/* C functions without a name, or named after an operator, are the engine's own doing, and tell a
 * script's author nothing. */
static bool is_worth_showing(const lua_Debug *frame) {
    if (frame->what[0] != 'C') return true;
    return frame->name && frame->name[0] != '?' && strcmp(frame->namewhat, "metamethod") != 0;
}

void fault_locate(VmFault *fault, lua_State *L) {
    fault->file[0] = fault->traceback[0] = '\0';
    fault->line = 0;
    int shown = 0;
    lua_Debug frame;
    for (int level = 0; read_frame(L, level, &frame); level++) {
        if (!fault->file[0] && is_script_file(&frame)) {
            snprintf(fault->file, sizeof fault->file, "%s", frame.source + 1);
            fault->line = frame.currentline;
        }
        if (!is_worth_showing(&frame)) continue;
        if (shown < FRAMES_SHOWN) add_frame(fault, &frame);
        if (shown++ == FRAMES_SHOWN) add_line(fault, "...");
    }
}

bool fault_take_position(VmFault *fault, const char *short_source, const char *file) {
    size_t length = strlen(short_source);
    char *rest = fault->message + length;
    if (strncmp(fault->message, short_source, length) != 0) return false;
    if (rest[0] != ':' || !isdigit((unsigned char)rest[1])) return false;
    long line = strtol(rest + 1, &rest, 10);
    if (strncmp(rest, ": ", 2) != 0) return false;
    snprintf(fault->file, sizeof fault->file, "%s", file);
    fault->line = (int)line;
    memmove(fault->message, rest + 2, strlen(rest + 2) + 1);
    return true;
}

/* What goes wrong in a function of the standard library is for the line that called it to mend.
 * Past a C function, the script below did not make the call. */
static void blame_library_caller(VmFault *fault, lua_State *L) {
    bool is_in_library = false;
    lua_Debug frame;
    for (int level = 0; read_frame(L, level, &frame); level++) {
        if (!is_script_file(&frame)) {
            if (is_in_library) return;
        } else if (label_is_standard(frame.source + 1)) {
            is_in_library = true;
        } else {
            snprintf(fault->file, sizeof fault->file, "%s", frame.source + 1);
            fault->line = frame.currentline;
            return;
        }
    }
}

/* The message's own position wins, since error(text, 2) blames the caller on purpose. */
void fault_set_message(VmFault *fault, lua_State *L, const char *message) {
    snprintf(fault->message, sizeof fault->message, "%s", message);
    lua_Debug frame;
    for (int level = 0; read_frame(L, level, &frame); level++) {
        if (!is_script_file(&frame)) continue;
        if (fault_take_position(fault, frame.short_src, frame.source + 1)) break;
    }
    if (label_is_standard(fault->file)) blame_library_caller(fault, L);
}
