/* XML as a plain tree in an arena, without comments. The Tiled and Claw readers build such trees
 * too, for their objects' overrides, so that one piece of code checks them all. */
#pragma once
#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/text.h"

typedef struct XmlAttribute {
    Name name;
    const char *value;
    struct XmlAttribute *next;
    int line;
} XmlAttribute;

typedef struct XmlNode {
    Name name;
    const char *text;   /* its own text, joined and untrimmed; "" if none */
    size_t text_before; /* how much of its parent's text comes before it */
    Source source;
    XmlAttribute *attributes;
    struct XmlNode *children, *last_child, *next;
} XmlNode;

enum { XML_MAX_DEPTH = 100, XML_MAX_ATTRIBUTES = 1000, XML_MAX_PARTS = 5000000 };

/* The root, or NULL after reporting why. An element's line is that of its "<". */
XmlNode *xml_parse(Arena *arena, Names *names, Diagnostics *diagnostics, Name file,
                   const char *bytes, size_t size);
bool xml_is(const XmlNode *node, const char *name);               /* by `names_alike` */
const char *xml_attribute(const XmlNode *node, const char *name); /* likewise; NULL if absent */
const XmlAttribute *xml_find_attribute(const XmlNode *node, const char *name);
const XmlNode *xml_child(const XmlNode *node, const char *name);
/* Walks a node's text: the part up to this child, or with NULL the rest. Start `done` at zero. A
 * blank part that holds a line break is only layout, and comes back empty. */
Span xml_next_text(const XmlNode *node, const XmlNode *child, size_t *done);

XmlNode *xml_add_child(Arena *arena, XmlNode *parent, Name name,
                       Source source); /* the parent may be NULL */
void xml_set_attribute(Arena *arena, XmlNode *node, Name name,
                       const char *value);             /* copies the value */
uint64_t xml_hash(const XmlNode *node, uint64_t seed); /* of all that it holds, and where it is */
XmlNode *xml_copy(Arena *arena, const XmlNode *node);

/* Appends text so that it stays text, in an element or between either kind of quotes. */
void xml_append_escaped(Buffer *xml, const char *text);
void xml_append_attribute(Buffer *xml, const char *name, const char *value); /* after a space */
void xml_append_element(Buffer *xml, const XmlNode *node);                   /* on one line */
