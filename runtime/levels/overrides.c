#include "levels/overrides.h"

#include <string.h>

XmlNode *override_child(Arena *arena, XmlNode *parent, Name name, Source source) {
    for (XmlNode *child = parent->children; child; child = child->next)
        if (xml_is(child, name)) return child;
    return xml_add_child(arena, parent, name, source);
}

void override_text(const Overrider *overrider, const char *component, const char *property,
                   const char *text) {
    XmlNode *node =
        override_child(overrider->arena, overrider->spawn,
                       names_intern(overrider->names, component), overrider->spawn->source);
    if (!xml_attribute(node, property))
        xml_set_attribute(overrider->arena, node, names_intern(overrider->names, property), text);
}

void override_number(const Overrider *overrider, const char *component, const char *property,
                     double number) {
    char text[32];
    snprintf(text, sizeof text, "%.9g", number);
    override_text(overrider, component, property, text);
}

void override_append_path(Files *files, const File *from, const char *path, Buffer *text) {
    static const char ASSETS[] = "assets/";
    const File *file = *path && from ? files_find_beside(files, from, path) : NULL;
    if (file) path = file->path;
    buffer_append_text(text, text_starts_with(path, ASSETS) ? path + strlen(ASSETS) : path);
}
