#include "xml/xml_text.h"

#include "base/text.h"

#include <libxml/encoding.h>
#include <libxml/xmlstring.h>
#include <string.h>

/* Places are counted in code units: bytes, or pairs of them in UTF-16. */
typedef struct {
    size_t start, content, close, end; /* the "<", after the ">", the end tag, and after it */
} Extent;

typedef struct {
    size_t start, end, order;
    Buffer replacement;
    Extent copied; /* a part of the file that takes its place instead */
} Change;

/* A place in a node's text, and the same place in the file. */
typedef struct {
    const XmlNode *node, *child; /* the first that it has not passed */
    const char *letter, *at;
    bool in_cdata;
    const char *plain_end; /* up to here the file has the letters as they are */
} Cursor;

struct XmlText {
    Names *names;
    Arena arena;
    const XmlNode *root;
    Buffer bytes;
    size_t unit_size, low_byte; /* where in a unit its ASCII value is */
    bool is_utf8;
    const char *plain; /* one char for each unit, so that any encoding can be searched as ASCII */
    const char *line_end;
    Map extent_by_node;
    ARRAY(Change) changes;
    Cursor cursor; /* where `xml_text_replace` got to */
};

static const XmlNode *parse(Arena *arena, Names *names, Name label, const char *bytes, size_t size,
                            Buffer *why) {
    Diagnostics reported = {0};
    const XmlNode *root = xml_parse(arena, names, &reported, label, bytes, size);
    if (!root)
        buffer_printf(why, "line %d: %s", reported.current.items[0].source.line,
                      reported.current.items[0].message);
    diagnostics_free(&reported);
    return root;
}

static const char *narrowed(XmlText *text) {
    size_t count = text->bytes.size / 2;
    char *plain = arena_zeroed(&text->arena, count + 1, 1);
    for (size_t i = 0; i < count; i++) {
        const char *unit = text->bytes.bytes + i * 2;
        plain[i] = unit[1 - text->low_byte] ? '?' : unit[text->low_byte];
    }
    return plain;
}

static void detect_encoding(XmlText *text) {
    xmlCharEncoding encoding =
        xmlDetectCharEncoding((const xmlChar *)text->bytes.bytes, (int)text->bytes.size);
    text->low_byte = encoding == XML_CHAR_ENCODING_UTF16BE;
    text->unit_size = text->low_byte || encoding == XML_CHAR_ENCODING_UTF16LE ? 2 : 1;
    const char *plain = text->plain = text->unit_size == 2 ? narrowed(text) : text->bytes.bytes;
    text->line_end = strstr(plain, "\r\n") ? "\r\n" : "\n";
    const char *declaration_end = strstr(plain, "?>");
    const char *declaration =
        arena_copy(&text->arena, plain, declaration_end ? declaration_end - plain : 0);
    text->is_utf8 = text->unit_size == 1 &&
                    (!strstr(declaration, "encoding") || text_find_any_case(declaration, "utf-8"));
}

static const char *past(const char *at, const char *mark) {
    const char *found = strstr(at, mark);
    return found ? found + strlen(mark) : at + strlen(at);
}

/* From a "<" to after its comment, CDATA section, instruction, declaration or tag. */
static const char *past_markup(const char *at) {
    if (text_starts_with(at, "<!--")) return past(at + strlen("<!--"), "-->");
    if (text_starts_with(at, "<![CDATA[")) return past(at, "]]>");
    if (at[1] == '?') return past(at, "?>");
    for (at += strcspn(at, ">[\"'"); *at == '"' || *at == '\''; at += strcspn(at, ">[\"'"))
        at = past(at + 1, *at == '"' ? "\"" : "'");
    return *at ? at + 1 : at;
}

static const char *next_tag(const char *at) {
    for (at = text_until(at, '<'); *at && (at[1] == '!' || at[1] == '?');)
        at = text_until(past_markup(at), '<');
    return at;
}

/* The tags come in the tree's own order. Returns the place after the element. */
static const char *locate(XmlText *text, const XmlNode *node, const char *at) {
    const char *start = next_tag(at);
    const char *content = past_markup(start);
    const char *close = content;
    const char *end = content;
    if (content[-2] != '/') {
        for (const XmlNode *child = node->children; child; child = child->next)
            close = locate(text, child, close);
        close = next_tag(close);
        end = past(close, ">");
    }
    const char *plain = text->plain;
    Extent extent = {start - plain, content - plain, close - plain, end - plain};
    map_put(&text->extent_by_node, map_key(node), arena_copy(&text->arena, &extent, sizeof extent));
    return end;
}

static XmlText *open_taking(Names *names, Name label, Buffer bytes, Buffer *why) {
    XmlText *text = memory_zeroed(1, sizeof *text);
    *text = (XmlText){.names = names, .bytes = bytes};
    text->root = parse(&text->arena, names, label, buffer_text(&bytes), bytes.size, why);
    if (text->root) detect_encoding(text);
    if (text->root && strlen(text->plain) == bytes.size / text->unit_size &&
        strchr(text->plain, '<')) {
        locate(text, text->root, text->plain);
        return text;
    }
    if (text->root) buffer_append_text(why, "its encoding cannot be written; save it as UTF-8");
    xml_text_close(text);
    return NULL;
}

XmlText *xml_text_open(Names *names, Name label, const char *bytes, size_t size, Buffer *why) {
    Buffer copy = {0};
    buffer_append(&copy, bytes, size);
    return open_taking(names, label, copy, why);
}

void xml_text_close(XmlText *text) {
    if (!text) return;
    buffer_free(&text->bytes);
    array_each (change, &text->changes)
        buffer_free(&change->replacement);
    array_free(&text->changes);
    map_free(&text->extent_by_node);
    arena_free(&text->arena);
    free(text);
}

const XmlNode *xml_text_root(const XmlText *text) {
    return text->root;
}

const Buffer *xml_text_bytes(const XmlText *text) {
    return &text->bytes;
}

static Extent extent_of(const XmlText *text, const XmlNode *node) {
    return *(const Extent *)map_get(&text->extent_by_node, map_key(node));
}

/* Gives the replacement to fill in. */
static Buffer *replace(XmlText *text, size_t start, size_t end) {
    array_push(&text->changes, (Change){start, end, text->changes.count});
    return &array_last(&text->changes).replacement;
}

static void append_markup(const XmlText *text, Buffer *replacement, const char *markup) {
    for (const char *end; (end = strchr(markup, '\n')); markup = end + 1)
        buffer_printf(replacement, "%.*s%s", (int)(end - markup), markup, text->line_end);
    buffer_append_text(replacement, markup);
}

static const char *past_name(const char *at) {
    return at + strcspn(at, WHITESPACE "=/>");
}

/* Where an attribute is written: from the space before it, and its value between the quotes. If
 * there is none of that name, `start` is where one would go, and there is no `value`. */
typedef struct {
    size_t start, value, end;
    char quote;
} AttributeExtent;

static AttributeExtent find_attribute(const XmlText *text, const XmlNode *node, const char *name) {
    const char *plain = text->plain;
    const char *start = past_name(plain + extent_of(text, node).start);
    char quote = '"';
    for (;;) {
        const char *key = start + strspn(start, WHITESPACE);
        if (*key == '/' || *key == '>') return (AttributeExtent){start - plain, .quote = quote};
        const char *opening = strpbrk(key, "\"'");
        quote = *opening;
        const char *end = strchr(opening + 1, quote) + 1;
        if (names_alike(names_intern_bytes(text->names, key, past_name(key) - key), name))
            return (AttributeExtent){start - plain, opening + 1 - plain, end - plain};
        start = end;
    }
}

void xml_text_set_attribute(XmlText *text, const XmlNode *node, const char *name,
                            const char *value) {
    AttributeExtent found = find_attribute(text, node, name);
    if (found.value) {
        xml_append_escaped(replace(text, found.value, found.end - 1), value);
        return;
    }
    Buffer *added = replace(text, found.start, found.start);
    buffer_printf(added, " %s=%c", name, found.quote);
    xml_append_escaped(added, value);
    buffer_append(added, &found.quote, 1);
}

void xml_text_remove_attribute(XmlText *text, const XmlNode *node, const char *name) {
    AttributeExtent found = find_attribute(text, node, name);
    if (found.value) replace(text, found.start, found.end);
}

/* Turns <Name/> into <Name>, the markup and </Name>. Several calls in a row add up. */
static void open_up(XmlText *text, const XmlNode *node, const char *markup) {
    Extent extent = extent_of(text, node);
    Change *last = text->changes.count ? &array_last(&text->changes) : NULL;
    bool is_open = last && last->start == extent.end - 2 && last->end == extent.end;
    Buffer *replacement = is_open ? &last->replacement : replace(text, extent.end - 2, extent.end);
    if (is_open)
        buffer_truncate(replacement, strrchr(replacement->bytes, '<') - replacement->bytes);
    else
        buffer_append_text(replacement, ">");
    append_markup(text, replacement, markup);
    buffer_printf(replacement, "</%s>", node->name);
}

void xml_text_set_content(XmlText *text, const XmlNode *node, const char *value) {
    Extent extent = extent_of(text, node);
    Buffer escaped = {0};
    xml_append_escaped(&escaped, value);
    const char *unwritten = buffer_text(&escaped);
    /* The value goes in place of the first run of text, around the comments. */
    for (const char *at = text->plain + extent.content; at < text->plain + extent.close;) {
        const char *end = *at == '<' ? past_markup(at) : strchr(at, '<');
        Span run = text_trim(at, end - at);
        size_t start = run.start - text->plain;
        if (run.length && (*at != '<' || at[2] == '[')) {
            buffer_append_text(replace(text, start, start + run.length), unwritten);
            unwritten = "";
        }
        at = end;
    }
    if (*unwritten && extent.content == extent.end)
        open_up(text, node, unwritten);
    else if (*unwritten)
        buffer_append_text(replace(text, extent.close, extent.close), unwritten);
    buffer_free(&escaped);
}

/* Moves on to where the next letter of the node's own text is written. */
static void skip_markup(const XmlText *text, Cursor *cursor) {
    const char *close = text->plain + extent_of(text, cursor->node).close;
    while (cursor->at < close) {
        if (cursor->in_cdata) {
            if (!text_starts_with(cursor->at, "]]>")) return;
            cursor->at += strlen("]]>");
            cursor->in_cdata = false;
        } else if (*cursor->at != '<') {
            return;
        } else if (text_starts_with(cursor->at, "<![CDATA[")) {
            cursor->at += strlen("<![CDATA[");
            cursor->in_cdata = true;
        } else if (cursor->at[1] == '!' || cursor->at[1] == '?') {
            cursor->at = past_markup(cursor->at);
        } else {
            cursor->at = text->plain + extent_of(text, cursor->child).end;
            cursor->child = cursor->child->next;
        }
    }
}

/* Gives where the letter that it passes is written, or NULL if the file has another there. */
static const char *pass_letter(const XmlText *text, Cursor *cursor) {
    if (*cursor->at == '<' || *cursor->at == ']') skip_markup(text, cursor);
    const char *start = cursor->at;
    char letter = *cursor->letter++;
    if (*start == '&' && !cursor->in_cdata)
        cursor->at = past(start, ";");
    else if (*start == '\r' && letter == '\n')
        cursor->at += start[1] == '\n' ? 2 : 1;
    else if (*start == letter)
        cursor->at++;
    return cursor->at > start ? start : NULL;
}

static bool pass_to(const XmlText *text, Cursor *cursor, const char *letter) {
    while (cursor->letter < letter) {
        size_t wanted = letter - cursor->letter;
        if (!cursor->plain_end || cursor->plain_end < cursor->at)
            cursor->plain_end = cursor->at + strcspn(cursor->at, "&<]\r");
        size_t plain = cursor->plain_end - cursor->at;
        if (plain > wanted) plain = wanted;
        if (memcmp(cursor->at, cursor->letter, plain) != 0) return false;
        cursor->at += plain;
        cursor->letter += plain;
        if (plain < wanted && !pass_letter(text, cursor)) return false;
    }
    return true;
}

bool xml_text_replace(XmlText *text, const XmlNode *node, Span stretch, const char *value) {
    Cursor cursor = text->cursor;
    if (cursor.node != node || cursor.letter > stretch.start)
        cursor =
            (Cursor){node, node->children, node->text, text->plain + extent_of(text, node).content};
    if (!pass_to(text, &cursor, stretch.start)) return false;
    Buffer *replacement = NULL;
    for (size_t i = 0; i < stretch.length; i++) {
        const char *start = pass_letter(text, &cursor);
        if (!start) return false;
        /* A comment in the middle of the stretch stays. */
        if (i && start == text->plain + array_last(&text->changes).end) {
            array_last(&text->changes).end = cursor.at - text->plain;
            continue;
        }
        replacement = replace(text, start - text->plain, cursor.at - text->plain);
        for (; *value; value++) {
            if (!cursor.in_cdata && (*value == '<' || *value == '&'))
                xml_append_escaped(replacement, (char[]){*value, '\0'});
            else
                append_markup(text, replacement, (char[]){*value, '\0'});
        }
    }
    text->cursor = cursor;
    return replacement != NULL;
}

/* The line end and spaces before a place, or nothing if it is not the first thing on its line. */
static Span indent_before(const XmlText *text, size_t place) {
    size_t start = place;
    while (start && (text->plain[start - 1] == ' ' || text->plain[start - 1] == '\t'))
        start--;
    if (!start || text->plain[start - 1] != '\n') return (Span){text->plain + place, 0};
    start -= start > 1 && text->plain[start - 2] == '\r' ? 2 : 1;
    return (Span){text->plain + start, place - start};
}

void xml_text_add_sibling(XmlText *text, const XmlNode *node, const char *markup) {
    Extent extent = extent_of(text, node);
    Span indent = indent_before(text, extent.start);
    /* A comment at the end of the line stays with its element. */
    const char *after = text->plain + extent.end;
    const char *comment = after + strspn(after, " \t");
    if (indent.length && text_starts_with(comment, "<!--")) after = past_markup(comment);
    size_t place = after - text->plain;
    Buffer *added = replace(text, place, place);
    buffer_append(added, indent.start, indent.length);
    append_markup(text, added, markup);
}

void xml_text_add_child(XmlText *text, const XmlNode *parent, const char *markup) {
    Extent extent = extent_of(text, parent);
    Span indent = indent_before(text, extent.close);
    size_t place = extent.close - indent.length;
    if (parent->last_child) {
        xml_text_add_sibling(text, parent->last_child, markup);
    } else if (extent.content == extent.end) {
        open_up(text, parent, markup);
    } else {
        Buffer *added = replace(text, place, place);
        buffer_printf(added, "%.*s%s", (int)indent.length, indent.start, indent.length ? "  " : "");
        append_markup(text, added, markup);
    }
}

/* The lines each start with `indent`, which starts with a line end. If that is empty, they join. */
static void append_indented(Buffer *markup, Span indent, const char *step, const char *lines) {
    size_t line_end = indent.length ? strspn(indent.start, "\r") : 0;
    while (*lines) {
        const char *end = text_until(++lines, '\n');
        if (indent.length)
            buffer_printf(markup, "%.*s%s", (int)(indent.length - line_end),
                          indent.start + line_end, step);
        else
            lines += strspn(lines, " ");
        buffer_append(markup, lines, end - lines);
        lines = end;
    }
}

void xml_text_add_lines(XmlText *text, const XmlNode *parent, const XmlNode *after,
                        const char *lines) {
    Extent extent = extent_of(text, after ? after : parent);
    bool is_closed = !after && extent.content == extent.end;
    Span indent = indent_before(text, after || is_closed ? extent.start : extent.close);
    Buffer markup = {0};
    append_indented(&markup, indent, after ? "" : "  ", lines);
    const char *unindented = buffer_text(&markup) + strspn(buffer_text(&markup), WHITESPACE);
    if (after) {
        xml_text_add_sibling(text, after, unindented);
    } else if (is_closed) {
        append_indented(&markup, indent, "", "\n");
        open_up(text, parent, markup.bytes);
    } else {
        xml_text_add_child(text, parent, unindented);
    }
    buffer_free(&markup);
}

void xml_text_copy_over(XmlText *text, const XmlNode *copied, const XmlNode *node) {
    Extent extent = extent_of(text, node);
    replace(text, extent.start, extent.end);
    array_last(&text->changes).copied = extent_of(text, copied);
}

void xml_text_replace_element(XmlText *text, const XmlNode *node, const char *markup) {
    Extent extent = extent_of(text, node);
    append_markup(text, replace(text, extent.start, extent.end), markup);
}

void xml_text_remove(XmlText *text, const XmlNode *node) {
    Extent extent = extent_of(text, node);
    const char *after = text->plain + extent.end;
    bool ends_line = strchr("\r\n", after[strspn(after, " \t")]);
    size_t indent = ends_line ? indent_before(text, extent.start).length : 0;
    replace(text, extent.start - indent, extent.end);
}

/* Outside UTF-8, character references keep what is added within ASCII. */
static void append_encoded(const XmlText *text, const char *utf8, Buffer *bytes) {
    if (text->is_utf8) {
        buffer_append_text(bytes, utf8);
        return;
    }
    for (int length; *utf8; utf8 += length) {
        length = (int)strnlen(utf8, 4);
        int code = xmlGetUTF8Char((const xmlChar *)utf8, &length);
        char ascii[16];
        if (code < 0) length = 1; /* and the reference is malformed, so the edit is refused */
        snprintf(ascii, sizeof ascii, code >= 0 && code < 0x80 ? "%c" : "&#%d;", code);
        for (const char *letter = ascii; *letter; letter++) {
            char unit[2] = {0};
            unit[text->low_byte] = *letter;
            buffer_append(bytes, unit, text->unit_size);
        }
    }
}

static int compare_changes(const void *a, const void *b) {
    const Change *left = a;
    const Change *right = b;
    if (left->start != right->start) return left->start < right->start ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

static int line_of(const XmlText *text, const Change *change) {
    int line = 1 + text_starts_with(buffer_text(&change->replacement), text->line_end);
    const char *end = text->plain + change->start;
    for (const char *at = text->plain; (at = memchr(at, '\n', end - at)); at++)
        line++;
    return line;
}

XmlText *xml_text_result(XmlText *text, int *line, Buffer *why) {
    array_sort(&text->changes, compare_changes);
    *line = text->changes.count ? line_of(text, &text->changes.items[0]) : 0;
    const char *old = text->bytes.bytes;
    Buffer bytes = {0};
    size_t copied = 0;
    array_each (change, &text->changes) {
        size_t place = change->start * text->unit_size;
        if (place > copied) buffer_append(&bytes, old + copied, place - copied);
        append_encoded(text, buffer_text(&change->replacement), &bytes);
        buffer_append(&bytes, old + change->copied.start * text->unit_size,
                      (change->copied.end - change->copied.start) * text->unit_size);
        if (change->end * text->unit_size > copied) copied = change->end * text->unit_size;
    }
    buffer_append(&bytes, old + copied, text->bytes.size - copied);
    return open_taking(text->names, text->root->source.file, bytes, why);
}

bool xml_is_utf8(const char *text) {
    return xmlCheckUTF8((const xmlChar *)text);
}
