/* Tiled's object types: one for each prototype, with the properties that a map can override. */
#include "base/hash.h"
#include "cli/api.h"
#include "editor/documents/xml_edit.h"

#include <string.h>

static void append_property(const ComponentSpec *spec, size_t index, Buffer *xml) {
    const Property *property = &spec->schema->properties[index];
    if (property->read_only || property->fields || property->type == PROPERTY_TABLE) return;
    Buffer value = {0};
    const char *type = tiled_format(property, spec->values[index], &value);
    /* These are picked on the map: an object, or a polyline. */
    bool is_reference = property->type == PROPERTY_ACTOR || property->type == PROPERTY_PATH;
    buffer_printf(xml, "  <property name=\"%s.%s\" type=\"%s\" default=\"", spec->schema->name,
                  property->name, is_reference ? "object" : type);
    xml_append_escaped(xml, is_reference ? "0" : buffer_text(&value));
    buffer_append_text(xml, "\"/>\n");
    buffer_free(&value);
}

void api_write_tiled_types(const Content *content, Buffer *xml) {
    buffer_append_text(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<objecttypes>\n");
    for (size_t i = 0; i < content_prototype_count(content); i++) {
        const Blueprint *blueprint = content_prototype_at(content, i);
        unsigned color =
            (hash_bytes(blueprint->type, strlen(blueprint->type), 0) & 0xffffff) | 0x404040;
        buffer_append_text(xml, " <objecttype name=\"");
        xml_append_escaped(xml, blueprint->type);
        buffer_printf(xml, "\" color=\"#%06x\">\n", color);
        /* The object itself gives the Position, which comes first. */
        for (size_t k = 1; k < blueprint->component_count; k++)
            for (size_t p = 0; p < blueprint->components[k]->schema->property_count; p++)
                append_property(blueprint->components[k], p, xml);
        buffer_append_text(xml, " </objecttype>\n");
    }
    buffer_append_text(xml, "</objecttypes>\n");
}
