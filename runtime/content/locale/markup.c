#include "content/locale/markup.h"

#include "base/memory.h"
#include "content/schema.h"

#include <ctype.h>
#include <string.h>

static Tag read_tag(Span text, char opens, char closes) {
    static const char *const STARTS[] = {[TAG_CONTEXT] = "context=",
                                         [TAG_COLOR] = "color=",
                                         [TAG_COLOR_END] = "/color",
                                         [TAG_IMAGE] = "image="};
    if (!text.length || *text.start != opens) return (Tag){TAG_NONE};
    const char *inside = text.start + 1;
    size_t most = text.length < TAG_MAX_LENGTH ? text.length : TAG_MAX_LENGTH;
    const char *end = memchr(text.start, closes, most);
    for (TagKind kind = TAG_CONTEXT; end && kind < COUNT_OF(STARTS); kind++) {
        size_t length = strlen(STARTS[kind]);
        if ((size_t)(end - inside) < length || memcmp(inside, STARTS[kind], length) != 0) continue;
        Span argument = {inside + length, end - inside - length};
        if ((kind == TAG_COLOR_END) == !argument.length)
            return (Tag){kind, argument, end + 1 - text.start};
    }
    return (Tag){TAG_NONE};
}

Tag markup_written_tag(Span text) {
    return read_tag(text, '[', ']');
}

Tag markup_drawn_tag(Span text) {
    return read_tag(text, TAG_OPENS, TAG_CLOSES);
}

Span markup_take_context(Span *text) {
    Tag tag = markup_written_tag(*text);
    if (tag.kind != TAG_CONTEXT) return (Span){0};
    *text = (Span){text->start + tag.length, text->length - tag.length};
    return tag.argument;
}

bool markup_color(Span argument, uint32_t *color) {
    static const Property COLOR = {"color", PROPERTY_COLOR};
    char written[TAG_MAX_LENGTH];
    snprintf(written, sizeof written, "%.*s", (int)argument.length, argument.start);
    Buffer why = {0};
    Value value;
    bool is_color = property_parse(&COLOR, written, &value, &why);
    buffer_free(&why);
    if (is_color) *color = (uint32_t)value.integer;
    return is_color;
}

static bool is_name_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '.';
}

Span markup_placeholder(Span text) {
    if (!text.length || *text.start != '{') return (Span){0};
    size_t end = 1;
    while (end < text.length && is_name_letter(text.start[end]))
        end++;
    if (end == text.length || text.start[end] != '}') return (Span){0};
    return (Span){text.start + 1, end - 1};
}
