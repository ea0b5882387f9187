/* XML as a plain tree in an arena, without comments. The Tiled and Claw readers build such trees
 * too, for their objects' overrides, so that one piece of code checks them all. */
#pragma once
#include "base/arena.h"
#include "base/diagnostics.h"

typedef struct XmlAttribute {
    Name name;
    const char *value;
    struct XmlAttribute *next;
    int line;
} XmlAttribute;

typedef struct XmlNode {
    Name name;
    const char *text; /* its own text, joined and untrimmed; "" if none */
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
