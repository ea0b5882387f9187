#include "xml/xml.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

bool xml_is(const XmlNode *node, const char *name) {
    return names_alike(node->name, name);
}

const XmlAttribute *xml_find_attribute(const XmlNode *node, const char *name) {
    for (const XmlAttribute *attribute = node->attributes; attribute; attribute = attribute->next)
        if (names_alike(attribute->name, name)) return attribute;
    return NULL;
}

const char *xml_attribute(const XmlNode *node, const char *name) {
    const XmlAttribute *attribute = xml_find_attribute(node, name);
    return attribute ? attribute->value : NULL;
}

const XmlNode *xml_child(const XmlNode *node, const char *name) {
    for (const XmlNode *child = node->children; child; child = child->next)
        if (xml_is(child, name)) return child;
    return NULL;
}

Span xml_next_text(const XmlNode *node, const XmlNode *child, size_t *done) {
    const char *start = node->text + *done;
    size_t length = 0;
    while (start[length] && (!child || *done + length < child->text_before))
        length++;
    *done += length;
    bool is_layout = !text_trim(start, length).length && memchr(start, '\n', length);
    return (Span){start, is_layout ? 0 : length};
}

static void adopt(XmlNode *parent, XmlNode *child) {
    *(parent->last_child ? &parent->last_child->next : &parent->children) = child;
    parent->last_child = child;
}

XmlNode *xml_add_child(Arena *arena, XmlNode *parent, Name name, Source source) {
    XmlNode *node = arena_zeroed(arena, 1, sizeof *node);
    *node = (XmlNode){.name = name, .text = "", .source = source};
    if (parent) adopt(parent, node);
    return node;
}

void xml_set_attribute(Arena *arena, XmlNode *node, Name name, const char *value) {
    XmlAttribute **link = &node->attributes;
    while (*link && !names_alike((*link)->name, name))
        link = &(*link)->next;
    if (!*link) *link = arena_zeroed(arena, 1, sizeof **link);
    (*link)->name = name;
    (*link)->value = arena_copy_text(arena, value);
    (*link)->line = node->source.line;
}

static uint64_t hash_text(const char *text, uint64_t seed) {
    return hash_bytes(text, strlen(text), seed);
}

uint64_t xml_hash(const XmlNode *node, uint64_t seed) {
    uint64_t hash = hash_text(node->source.file, seed + node->source.line) + node->text_before;
    hash = hash_text(node->text, hash_text(node->name, hash));
    for (const XmlAttribute *attribute = node->attributes; attribute; attribute = attribute->next)
        hash = hash_text(attribute->value, hash_text(attribute->name, hash));
    for (const XmlNode *child = node->children; child; child = child->next)
        hash = xml_hash(child, hash);
    return hash_integer(hash);
}

XmlNode *xml_copy(Arena *arena, const XmlNode *node) {
    XmlNode *copy = xml_add_child(arena, NULL, node->name, node->source);
    copy->text = arena_copy_text(arena, node->text);
    copy->text_before = node->text_before;
    XmlAttribute **link = &copy->attributes;
    for (const XmlAttribute *attribute = node->attributes; attribute; attribute = attribute->next) {
        *link = arena_zeroed(arena, 1, sizeof **link);
        **link = (XmlAttribute){.name = attribute->name,
                                .value = arena_copy_text(arena, attribute->value),
                                .line = attribute->line};
        link = &(*link)->next;
    }
    for (const XmlNode *child = node->children; child; child = child->next)
        adopt(copy, xml_copy(arena, child));
    return copy;
}

void xml_append_escaped(Buffer *xml, const char *text) {
    for (; *text; text++) {
        size_t plain = strcspn(text, "&<>\"'\t\n\r");
        buffer_append(xml, text, plain);
        text += plain;
        switch (*text) {
        case '&': buffer_append_text(xml, "&amp;"); break;
        case '<': buffer_append_text(xml, "&lt;"); break;
        case '>': buffer_append_text(xml, "&gt;"); break;
        case '"': buffer_append_text(xml, "&quot;"); break;
        case '\'': buffer_append_text(xml, "&apos;"); break;
        case '\0': return;
        default: buffer_printf(xml, "&#%d;", *text);
        }
    }
}

void xml_append_attribute(Buffer *xml, const char *name, const char *value) {
    buffer_printf(xml, " %s=\"", name);
    xml_append_escaped(xml, value);
    buffer_append_text(xml, "\"");
}

void xml_append_element(Buffer *xml, const XmlNode *node) {
    buffer_printf(xml, "<%s", node->name);
    for (const XmlAttribute *attribute = node->attributes; attribute; attribute = attribute->next)
        xml_append_attribute(xml, attribute->name, attribute->value);
    if (!node->children && text_is_blank(node->text)) {
        buffer_append_text(xml, "/>");
        return;
    }
    buffer_append_text(xml, ">");
    size_t done = 0;
    for (const XmlNode *child = node->children;; child = child->next) {
        Span run = xml_next_text(node, child, &done);
        Buffer text = {0};
        buffer_append(&text, run.start, run.length);
        xml_append_escaped(xml, buffer_text(&text));
        buffer_free(&text);
        if (!child) break;
        xml_append_element(xml, child);
    }
    buffer_printf(xml, "</%s>", node->name);
}
