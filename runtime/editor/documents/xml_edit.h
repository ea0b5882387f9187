/* Writes one value back into the XML or Tiled file that it belongs to. The file is replaced
 * atomically and no other byte of it changes; the watcher then reloads it like any other edit.
 * Each call returns false with the cause, such as a file inside a zip, or else says in `written`
 * where the value went. */
#pragma once
#include "levels/level.h"

typedef struct {
    const Schema *component;
    const Property *property;
    Value value; /* borrowed */
} PropertyEdit;

/* Changes the line that gives the prototype this value, which may be a parent's or a patch's. If
 * no file that can be written sets it, it is added to the prototype's own element or, for one of
 * the standard library's, to actors/patches.xml. */
bool xml_edit_prototype(Content *content, Name type, const PropertyEdit *edit, Source *written,
                        Buffer *why);
/* Changes or adds an override on one <Spawn>, <Actor> or Tiled object. Here and below, an actor
 * that a character in the tiles places first becomes a <Spawn>. */
bool xml_edit_placement(Content *content, const Placement *placement, const PropertyEdit *edit,
                        Source *written, Buffer *why);
/* Moves a placement so that its actor starts with its centre here. */
bool xml_edit_position(Content *content, const Placement *placement, double x, double y,
                       Source *written, Buffer *why);

/* Appends a value as Tiled keeps it, and returns Tiled's name for its type. */
const char *tiled_format(const Property *property, Value value, Buffer *text);
