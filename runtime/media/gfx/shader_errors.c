#include "media/gfx/shader_errors.h"

#include <string.h>

/* Drivers start a line with "0:12(5): error: ", "0(12) : error C1008: " or "ERROR: 0:12: ". */
static Span cause_in(Span text, int *line) {
    const char *at = text.start;
    const char *end = at + text.length;
    if (text_starts_with(at, "error: ")) at += strlen("error: ");
    if (text_starts_with(at, "0:") || text_starts_with(at, "0(")) {
        *line = (int)clamp(strtod(at + 2, NULL), 0, SHADER_MAX_BYTES);
        at += strspn(at, "0123456789:() ");
    }
    const char *colon = memchr(at, ':', end - at);
    if (colon && text_starts_with(at, "error")) at = colon + 1;
    return text_trim(at, end - at);
}

Span shader_log_error(const char *log, int *line) {
    *line = 0;
    const char *error = text_find_any_case(log, "error");
    const char *start = error ? error : log;
    while (start > log && start[-1] != '\n')
        start--;
    return cause_in((Span){start, text_until(start, '\n') - start}, line);
}

void shader_compile(Renderer *renderer, const Shader *shader, Names *names,
                    Diagnostics *diagnostics) {
    /* Reading the file has a topic of its own. */
    Buffer topic = {0};
    buffer_printf(&topic, "compiling %s", shader->path);
    Name outer = diagnostics_begin(diagnostics, names_intern(names, topic.bytes));
    Buffer log = {0};
    if (shader->file && shader->version && !renderer->backend->compile(renderer, shader, &log)) {
        Source source = {shader->file->label};
        Span cause = shader_log_error(buffer_text(&log), &source.line);
        report_error(diagnostics, source, "%.*s", (int)cause.length, cause.start);
    }
    diagnostics_end(diagnostics, outer);
    buffer_free(&log);
    buffer_free(&topic);
}
