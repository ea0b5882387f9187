#include "base/diagnostics.h"

#include "base/hash.h"

#include <string.h>

static uint64_t key_of(const Diagnostic *diagnostic) {
    const Source *source = &diagnostic->source;
    uint64_t place =
        source->file ? hash_bytes(source->file, strlen(source->file), source->line) : 0;
    return hash_bytes(diagnostic->message, strlen(diagnostic->message), place) | 1;
}

static void print(const Diagnostics *diagnostics, const Diagnostic *diagnostic) {
    static const char *const LABELS[] = {"note", "warning", "error"};
    if (!diagnostics->stream) return;
    Buffer text = {0};
    buffer_append_text(&text, diagnostic->source.file ? diagnostic->source.file : "troupe");
    if (diagnostic->source.line > 0) buffer_printf(&text, ":%d", diagnostic->source.line);
    buffer_printf(&text, ": %s: %s\n", LABELS[diagnostic->severity], diagnostic->message);
    if (diagnostic->detail && *diagnostic->detail) buffer_printf(&text, "%s\n", diagnostic->detail);
    if (diagnostic->severity == SEVERITY_NOTE && diagnostic->locals)
        buffer_append_text(&text, diagnostic->locals);
    fputs(buffer_text(&text), diagnostics->stream);
    if (diagnostics->transcript) buffer_append(diagnostics->transcript, text.bytes, text.size);
    buffer_free(&text);
}

static const Diagnostic TOO_MANY = {.message = "too many problems; the rest are not shown"};

static bool has_room(Diagnostics *diagnostics) {
    if (diagnostics->current.count < DIAGNOSTICS_MAX_SHOWN) return true;
    if (!diagnostics->overflowed) print(diagnostics, &TOO_MANY);
    diagnostics->overflowed = true;
    return false;
}

void diagnostics_add(Diagnostics *diagnostics, Diagnostic diagnostic) {
    if (diagnostic.severity == SEVERITY_NOTE && !diagnostic.topic) {
        print(diagnostics, &diagnostic);
        return;
    }
    diagnostics->errors += diagnostic.severity == SEVERITY_ERROR;
    diagnostics->warnings += diagnostic.severity == SEVERITY_WARNING;
    const MapSlot *known = map_find(&diagnostics->index_by_text, key_of(&diagnostic));
    if (known) {
        diagnostics->current.items[known->number].stale = false;
        return;
    }
    if (!has_room(diagnostics)) return;
    print(diagnostics, &diagnostic);
    diagnostic.message = memory_copy_text(diagnostic.message);
    if (diagnostic.detail) diagnostic.detail = memory_copy_text(diagnostic.detail);
    if (diagnostic.locals) diagnostic.locals = memory_copy_text(diagnostic.locals);
    diagnostic.unheard = !diagnostics->stream;
    if (!diagnostic.topic) diagnostic.topic = diagnostics->topic;
    map_insert(&diagnostics->index_by_text, key_of(&diagnostic))->number =
        diagnostics->current.count;
    array_push(&diagnostics->current, diagnostic);
}

__attribute__((format(printf, 4, 0))) static void report(Diagnostics *diagnostics,
                                                         Severity severity, Source source,
                                                         const char *format, va_list arguments) {
    Buffer message = {0};
    buffer_vprintf(&message, format, arguments);
    diagnostics_add(
        diagnostics,
        (Diagnostic){.severity = severity, .source = source, .message = buffer_text(&message)});
    buffer_free(&message);
}

void report_error(Diagnostics *diagnostics, Source source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_ERROR, source, format, arguments);
    va_end(arguments);
}

void report_warning(Diagnostics *diagnostics, Source source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_WARNING, source, format, arguments);
    va_end(arguments);
}

void report_note(Diagnostics *diagnostics, Source source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, SEVERITY_NOTE, source, format, arguments);
    va_end(arguments);
}

static void free_text(const Diagnostic *diagnostic) {
    free((char *)diagnostic->message);
    free((char *)diagnostic->detail);
    free((char *)diagnostic->locals);
}

Name diagnostics_begin(Diagnostics *diagnostics, Name topic) {
    Name outer = diagnostics->topic;
    diagnostics->topic = topic;
    array_each (diagnostic, &diagnostics->current)
        if (diagnostic->topic == topic) diagnostic->stale = true;
    return outer;
}

void diagnostics_end(Diagnostics *diagnostics, Name outer) {
    size_t kept = 0;
    array_each (diagnostic, &diagnostics->current) {
        if (diagnostic->stale && diagnostic->topic == diagnostics->topic) {
            map_remove(&diagnostics->index_by_text, key_of(diagnostic));
            free_text(diagnostic);
            continue;
        }
        if (diagnostic != &diagnostics->current.items[kept])
            map_insert(&diagnostics->index_by_text, key_of(diagnostic))->number = kept;
        diagnostics->current.items[kept++] = *diagnostic;
    }
    diagnostics->current.count = kept;
    diagnostics->topic = outer;
}

void diagnostics_retract(Diagnostics *diagnostics, Name topic) {
    diagnostics_end(diagnostics, diagnostics_begin(diagnostics, topic));
}

void diagnostics_resume(Diagnostics *diagnostics, FILE *stream) {
    diagnostics->stream = stream;
    array_each (diagnostic, &diagnostics->current)
        if (diagnostic->unheard) print(diagnostics, diagnostic);
    if (diagnostics->current.count == DIAGNOSTICS_MAX_SHOWN && diagnostics->overflowed)
        print(diagnostics, &TOO_MANY);
    array_each (diagnostic, &diagnostics->current)
        diagnostic->unheard = false;
}

void diagnostics_free(Diagnostics *diagnostics) {
    array_each (diagnostic, &diagnostics->current)
        free_text(diagnostic);
    array_free(&diagnostics->current);
    map_free(&diagnostics->index_by_text);
}
