/* Breakpoints on lines. They are kept by file and line, and no compiled code is marked, so they
 * hold for whatever a reload brings. */
#include "base/text.h"
#include "bindings/console/console.h"
#include "bindings/debug/debugger.h"
#include "bindings/vm/lua_private.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

/* ---- Placing them ---- */

/* INT_MAX if there is none. */
static int first_line_with_code(const Proto *proto, int from) {
    ProtoSizes sizes = proto_sizes(proto);
    int first = INT_MAX;
    for (int pc = 0; pc < sizes.operations; pc++) {
        int line = proto_line(proto, pc);
        if (line >= from && line < first) first = line;
    }
    for (int i = 0; i < sizes.children; i++) {
        int line = first_line_with_code(proto_child(proto, i), from);
        if (line < first) first = line;
    }
    return first;
}

/* Leaves it on the stack. NULL if it does not compile. */
static const Proto *compile_file(const Debugger *debugger, const File *file) {
    lua_State *L = debugger->work;
    Buffer text = {0};
    bool is_read = files_read(debugger->session->content->files, file, &text);
    lua_newtable(L);
    bool compiles = is_read && !vm_load(L, -1, "debugger", buffer_text(&text), text.size);
    buffer_free(&text);
    return compiles ? closure_proto(raw_at(L, -1)) : NULL;
}

/* While a file has a syntax error its old code runs on, so its breakpoints stay as they are. */
static void place_breakpoints(Debugger *debugger, BreakpointFile *file) {
    const File *script = source_find(debugger, file->path);
    if (script && !text_ends_with(script->path, ".lua")) script = NULL;
    file->label = script ? script->label : NULL;
    file->label_length = script ? strlen(script->label) : 0;
    int top = lua_gettop(debugger->work);
    const Proto *code = script ? compile_file(debugger, script) : NULL;
    array_each (breakpoint, &file->breakpoints) {
        if (script && !code) continue;
        int line = code ? first_line_with_code(code, breakpoint->asked_line) : INT_MAX;
        breakpoint->line = line == INT_MAX || breakpoint->mistake ? 0 : line;
    }
    lua_settop(debugger->work, top);
}

static json_t *describe_breakpoint(const Debugger *debugger, const BreakpointFile *file,
                                   const Breakpoint *breakpoint) {
    if (breakpoint->line)
        return json_pack("{si sb si}", "id", breakpoint->id, "verified", true, "line",
                         breakpoint->line + debugger->line_offset);
    const char *cause = file->label ? "the script has no code from here on, or does not compile"
                                    : "this is no script of the game or of a mod that is on";
    return json_pack("{si sb ss}", "id", breakpoint->id, "verified", false, "message",
                     breakpoint->mistake ? breakpoint->mistake : cause);
}

static bool read_hit_condition(Breakpoint *breakpoint, const char *text) {
    static const char *const COMPARISONS[] = {"==", ">=", "<=", ">", "<", "%", "=", ""};
    text += strspn(text, WHITESPACE);
    const char *const *sign = COMPARISONS;
    while (!text_starts_with(text, *sign))
        sign++;
    snprintf(breakpoint->comparison, sizeof breakpoint->comparison, "%s", **sign ? *sign : "=");
    text += strlen(*sign);
    text += strspn(text, WHITESPACE);
    char *end;
    breakpoint->wanted_hits = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && text_is_blank(end) &&
           (breakpoint->wanted_hits || **sign != '%');
}

static char *copy_text_at(const json_t *object, const char *key) {
    const char *text = json_text_at(object, key);
    return text && !text_is_blank(text) ? memory_copy_text(text) : NULL;
}

static Breakpoint read_breakpoint(Debugger *debugger, const json_t *wish) {
    Breakpoint breakpoint = {.id = ++debugger->last_id,
                             .condition = copy_text_at(wish, "condition"),
                             .message = copy_text_at(wish, "logMessage")};
    json_int_t line = json_integer_at(wish, "line");
    if (line < 1 + debugger->line_offset || line >= INT_MAX)
        breakpoint.mistake = "there is no such line";
    else
        breakpoint.asked_line = (int)line - debugger->line_offset;
    const char *hits = json_text_at(wish, "hitCondition");
    if (hits && !text_is_blank(hits) && !read_hit_condition(&breakpoint, hits))
        breakpoint.mistake = "a hit count is a number, which may follow >, >=, <, <=, == or %";
    return breakpoint;
}

static void clear_file(BreakpointFile *file) {
    array_each (breakpoint, &file->breakpoints) {
        free(breakpoint->condition);
        free(breakpoint->message);
    }
    array_free(&file->breakpoints);
}

static BreakpointFile *obtain_file(Debugger *debugger, const char *path) {
    array_each (file, &debugger->files)
        if (strcmp(file->path, path) == 0) return file;
    array_push(&debugger->files, (BreakpointFile){memory_copy_text(path)});
    return &array_last(&debugger->files);
}

json_t *on_set_breakpoints(Debugger *debugger, const json_t *arguments, Buffer *why) {
    const char *path = source_path(debugger, json_object_get(arguments, "source"));
    if (!path) {
        buffer_append_text(why, "the source needs a path or a sourceReference");
        return NULL;
    }
    BreakpointFile *file = obtain_file(debugger, path);
    clear_file(file);
    const json_t *wishes = json_object_get(arguments, "breakpoints");
    for (size_t i = 0; i < json_array_size(wishes); i++)
        array_push(&file->breakpoints, read_breakpoint(debugger, json_array_get(wishes, i)));
    place_breakpoints(debugger, file);
    json_t *list = json_array();
    array_each (breakpoint, &file->breakpoints)
        json_array_append_new(list, describe_breakpoint(debugger, file, breakpoint));
    return json_pack("{so}", "breakpoints", list);
}

void breakpoints_follow_reload(Debugger *debugger) {
    if (debugger->reload_count == debugger->session->reload_count) return;
    debugger->reload_count = debugger->session->reload_count;
    debugger->is_busy = true;
    fields_accept(debugger);
    array_each (file, &debugger->files) {
        if (!file->breakpoints.count) continue;
        place_breakpoints(debugger, file);
        array_each (breakpoint, &file->breakpoints)
            debug_client_tell(debugger->client, "breakpoint",
                              json_pack("{ss so}", "reason", "changed", "breakpoint",
                                        describe_breakpoint(debugger, file, breakpoint)));
    }
    debugger->is_busy = false;
}

void breakpoints_free(Debugger *debugger) {
    array_each (file, &debugger->files) {
        clear_file(file);
        free(file->path);
    }
    array_free(&debugger->files);
}

/* ---- Reaching them ---- */

static bool is_in_file(ProtoPlace place, const BreakpointFile *file) {
    return file->label && place.chunk_length == file->label_length + 1 && *place.chunk == '@' &&
           memcmp(place.chunk + 1, file->label, file->label_length) == 0;
}

/* Every call of a Lua function asks this, so numbers are compared before any text. */
static bool function_has_breakpoint(const Debugger *debugger, const Proto *proto) {
    if (!proto) return false;
    ProtoPlace place = proto_place(proto);
    int last_line = place.first_line ? place.last_line : INT_MAX;
    array_each (file, &debugger->files) {
        if (place.chunk_length != file->label_length + 1) continue;
        array_each (breakpoint, &file->breakpoints)
            if (breakpoint->line >= place.first_line && breakpoint->line <= last_line &&
                is_in_file(place, file))
                return true;
    }
    return false;
}

bool breakpoints_are_in(const Debugger *debugger, lua_State *thread, bool only_innermost) {
    if (function_has_breakpoint(debugger, frame_proto(thread_innermost_frame(thread)))) return true;
    for (CallInfo *frame = NULL; !only_innermost && (frame = thread_next_frame(thread, frame));)
        if (function_has_breakpoint(debugger, frame_proto(frame))) return true;
    return false;
}

/* Frees the text. */
static void show_line(Debugger *debugger, Buffer *text, Source source) {
    buffer_append_text(text, "\n");
    debug_client_tell(debugger->client, "output",
                      json_pack("{ss so so* si}", "category", "console", "output",
                                json_of_text(text->bytes), "source",
                                source_describe(debugger, source.file), "line",
                                source.line + debugger->line_offset));
    buffer_free(text);
}

/* One that fails counts as true, so that the mistake is seen. */
static bool meets_condition(Debugger *debugger, StackFrame frame, const char *condition,
                            Source source) {
    Buffer why = {0};
    int count = evaluate(debugger, frame, condition, ONLY_READ, &why);
    if (count >= 0) return count > 0 && lua_toboolean(debugger->work, -count);
    Buffer text = {0};
    buffer_printf(&text, "the condition '%s' failed: %s", condition, why.bytes);
    if (debugger->course == COURSE_FORWARD) show_line(debugger, &text, source);
    buffer_free(&text);
    buffer_free(&why);
    return true;
}

static bool count_hit(Breakpoint *breakpoint) {
    uint64_t hits = ++breakpoint->hits;
    const char *comparison = breakpoint->comparison;
    if (!*comparison) return true;
    if (*comparison == '%') return hits % breakpoint->wanted_hits == 0;
    if (hits == breakpoint->wanted_hits) return strchr(comparison, '=');
    return *comparison == (hits < breakpoint->wanted_hits ? '<' : '>');
}

/* NULL if there is none. */
static const char *closing_brace(const char *opening) {
    int depth = 0;
    for (const char *at = opening; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (depth == 0) return at;
    }
    return NULL;
}

static void log_message(Debugger *debugger, StackFrame frame, const char *message, Source source) {
    Buffer text = {0};
    for (const char *at = message; *at; at++) {
        const char *end = *at == '{' ? closing_brace(at) : NULL;
        if (!end) {
            buffer_append(&text, at, 1);
            continue;
        }
        Buffer lua = {0};
        buffer_append(&lua, at + 1, (size_t)(end - at - 1));
        int count = evaluate(debugger, frame, buffer_text(&lua), ONLY_READ, &text);
        if (count > 0) describe_results(debugger->work, 1, &text);
        lua_settop(debugger->work, 0);
        buffer_free(&lua);
        at = end;
    }
    show_line(debugger, &text, source);
}

/* Going backwards nothing is counted or logged. */
static bool stops_here(Debugger *debugger, Breakpoint *breakpoint, lua_State *L, Source source) {
    StackFrame frame = {L, 0};
    const char *condition = breakpoint->condition;
    bool is_met = !condition || meets_condition(debugger, frame, condition, source);
    lua_settop(debugger->work, 0);
    if (debugger->course != COURSE_FORWARD) return is_met && !breakpoint->message;
    if (!is_met || !count_hit(breakpoint)) return false;
    if (breakpoint->message) log_message(debugger, frame, breakpoint->message, source);
    return !breakpoint->message;
}

int breakpoints_hit(Debugger *debugger, lua_State *L, int line) {
    ProtoPlace place = proto_place(frame_proto(thread_innermost_frame(L)));
    int hit = 0;
    array_each (file, &debugger->files) {
        if (!is_in_file(place, file)) continue;
        array_each (breakpoint, &file->breakpoints) {
            if (breakpoint->line != line) continue;
            debugger->is_busy = true;
            vm_pause_clock(debugger->host->vm);
            vm_lift_cap(debugger->host->vm);
            if (stops_here(debugger, breakpoint, L, (Source){file->label, line}))
                hit = breakpoint->id;
            vm_restore_cap(debugger->host->vm);
            vm_resume_clock(debugger->host->vm);
            debugger->is_busy = false;
        }
    }
    return hit;
}
