/* An XML file as its bytes, for changing a few of them and leaving the rest alone: the encoding,
 * line ends, quotes, spacing and comments. Changes are collected against the tree as it was read,
 * and must not overlap. Values are plain text, which is escaped; markup is UTF-8 XML. A "\n"
 * in markup becomes the file's own line end. */
#pragma once
#include "xml/xml.h"

typedef struct XmlText XmlText;

/* NULL, and the cause, if it is malformed. `label` is for Sources. */
XmlText *xml_text_open(Names *names, Name label, const char *bytes, size_t size, Buffer *why);
void xml_text_close(XmlText *text); /* takes NULL */
const XmlNode *xml_text_root(const XmlText *text);
const Buffer *xml_text_bytes(const XmlText *text); /* as it was opened */

void xml_text_set_attribute(XmlText *text, const XmlNode *node, const char *name,
                            const char *value);
void xml_text_remove_attribute(XmlText *text, const XmlNode *node, const char *name); /* if any */
void xml_text_set_content(XmlText *text, const XmlNode *node, const char *value); /* of a leaf */
void xml_text_add_child(XmlText *text, const XmlNode *parent, const char *markup);
void xml_text_add_sibling(XmlText *text, const XmlNode *node, const char *markup); /* after it */
/* Adds elements after one or, if that is NULL, into the parent, which has no children. Each line
 * starts with "\n", and is indented like the lines around it. */
void xml_text_add_lines(XmlText *text, const XmlNode *parent, const XmlNode *after,
                        const char *lines);
void xml_text_copy_over(XmlText *text, const XmlNode *copied,
                        const XmlNode *node); /* byte for byte */
/* Replaces a stretch of `node->text`, which must be ASCII up to there. It is quickest from the
 * start of the text to its end. False if the stretch cannot be found in the file. */
bool xml_text_replace(XmlText *text, const XmlNode *node, Span stretch, const char *value);
void xml_text_replace_element(XmlText *text, const XmlNode *node, const char *markup);
void xml_text_remove(XmlText *text, const XmlNode *node);

/* Opens the changed file, and says on which line the first change is. NULL, and the cause, if it
 * is malformed, as with a control character in a value. */
XmlText *xml_text_result(XmlText *text, int *line, Buffer *why);

bool xml_is_utf8(const char *text);
