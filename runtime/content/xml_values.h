/* Reads properties from an element, wherever they are written: in attributes, in child elements,
 * in repeated children for a list, or in records such as <Clip name="run"/>. */
#pragma once
#include "content/list_edits.h"
#include "xml/xml.h"

typedef struct {
    Diagnostics *diagnostics;
    /* Told of each image, sound and prototype that is named; false if that is an error. Optional.
     */
    bool (*named)(void *context, PropertyType type, const char *name, Source source);
    void *context;
    /* Names that are the caller's own business, with spaces between. Optional. */
    const char *reserved;
    /* If given, signed words and child elements are appended to this, and do not replace a list. */
    ListEdits *edits;
} ValueReader;

/* Sets in the spec what the element says. False after reporting everything that is wrong. */
bool xml_read_values(const ValueReader *reader, const XmlNode *node, ComponentSpec *spec);
/* An attribute such as remove="true", which is false if absent. Returns false after a report. */
bool xml_read_flag(Diagnostics *diagnostics, const XmlNode *node, const char *name, bool *flag);
/* Reports each attribute that is not among the names, which have spaces between them. */
bool xml_check_attributes(Diagnostics *diagnostics, const XmlNode *node, const char *names);
void xml_report_unexpected(Diagnostics *diagnostics, const XmlNode *node, const char *names);
/* The property that a child element of this name sets, or adds a record to. NULL if none. */
const Property *properties_find_element(const Property *properties, size_t count, const char *name);
/* Whether an element of a list, such as <Clips>, holds items and is not one itself. */
bool xml_wraps_items(const Property *property, const XmlNode *node);
