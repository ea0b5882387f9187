/* An XML Schema for actor files, XML levels, game.xml and mod.xml. Troupe ignores letter case and
 * underscores, and a schema cannot, so it lists the usual spellings of each name. */
#include "cli/api.h"
#include "content/assets.h"
#include "levels/level.h"

#include <ctype.h>
#include <string.h>

/* The parts that are the same for every game. */
static const char FRAME[] = "templates/editor/troupe.xsd";

typedef enum { AS_DECLARED, CAMEL_CASE, PASCAL_CASE, SPELLING_COUNT } Spelling;

/* False if an earlier spelling is the same. */
static bool spell(const char *name, Spelling spelling, Buffer *word) {
    buffer_truncate(word, 0);
    for (const char *at = name; *at; at++) {
        bool starts_word = at == name ? spelling == PASCAL_CASE : spelling && at[-1] == '_';
        if (*at != '_' || !spelling || at == name)
            buffer_printf(word, "%c", starts_word ? toupper((unsigned char)*at) : *at);
    }
    if (spelling == PASCAL_CASE && !islower((unsigned char)*name)) return false;
    return spelling == AS_DECLARED || strcmp(word->bytes, name) != 0;
}

static void append_doc(const char *doc, Buffer *xsd) {
    if (!doc || !*doc) return;
    buffer_append_text(xsd, "<xs:annotation><xs:documentation>");
    xml_append_escaped(xsd, doc);
    buffer_append_text(xsd, "</xs:documentation></xs:annotation>");
}

static void append_facet(const char *facet, const char *value, Buffer *xsd) {
    buffer_printf(xsd, "<xs:%s value=\"", facet);
    xml_append_escaped(xsd, value);
    buffer_append_text(xsd, "\"/>");
}

static void append_bound(const char *facet, double bound, const Property *property, Buffer *xsd) {
    if (bound < -COORDINATE_LIMIT || bound > COORDINATE_LIMIT) return;
    if (property->type == PROPERTY_INTEGER && bound != (double)(int64_t)bound) return;
    Buffer number = {0};
    buffer_append_number(&number, bound);
    append_facet(facet, number.bytes, xsd);
    buffer_free(&number);
}

static void append_simple_type(const Property *property, Buffer *xsd) {
    static const char *const BASES[PROPERTY_TABLE + 1] = {
        [PROPERTY_NUMBER] = "xs:double", [PROPERTY_INTEGER] = "xs:integer",
        [PROPERTY_BOOLEAN] = "Boolean",  [PROPERTY_COLOR] = "Color",
        [PROPERTY_ENUM] = "xs:token",    [PROPERTY_PROTOTYPE] = "PrototypeName",
        [PROPERTY_IMAGE] = "ImageName",  [PROPERTY_SOUND] = "SoundName"};
    const char *base = BASES[property->type];
    buffer_printf(xsd, "<xs:simpleType><xs:restriction base=\"%s\">", base ? base : "xs:string");
    if (property->type == PROPERTY_NUMBER || property->type == PROPERTY_INTEGER) {
        append_bound("minInclusive", property->min, property, xsd);
        append_bound("maxInclusive", property->max, property, xsd);
    }
    for (size_t i = 0; property->type == PROPERTY_ENUM && property->choices && property->choices[i];
         i++)
        append_facet("enumeration", property->choices[i], xsd);
    buffer_append_text(xsd, "</xs:restriction></xs:simpleType>");
}

/* `kind` is "element" or "attribute". */
static void append_spellings(const char *kind, const Property *property, Buffer *xsd) {
    bool is_element = strcmp(kind, "element") == 0;
    if (property->read_only || (!is_element && property->fields)) return;
    Buffer word = {0};
    Buffer doc = {0};
    api_describe(property, &doc);
    for (Spelling spelling = 0; spelling < (is_element ? SPELLING_COUNT : PASCAL_CASE);
         spelling++) {
        if (!spell(property->name, spelling, &word)) continue;
        if (is_element && property->element && strcmp(word.bytes, property->element) == 0) continue;
        buffer_printf(xsd, "    <xs:%s name=\"%s\">", kind, word.bytes);
        append_doc(buffer_text(&doc), xsd);
        if (!is_element || !property_has_items(property)) append_simple_type(property, xsd);
        buffer_printf(xsd, "</xs:%s>\n", kind);
    }
    buffer_free(&word);
    buffer_free(&doc);
}

/* An attribute that is the reader's own, unless a property has its name. */
static void append_keyword(const Property *properties, size_t count, const char *name,
                           const char *type, Buffer *xsd) {
    if (!properties_find(properties, count, name))
        buffer_printf(xsd, "    <xs:attribute name=\"%s\" type=\"%s\"/>\n", name, type);
}

/* The content of a complexType. `more` is further elements that it may hold. */
static void append_properties(const Property *properties, size_t count, const char *more,
                              Buffer *xsd) {
    buffer_printf(xsd, "   <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">%s\n", more);
    for (size_t i = 0; i < count; i++) {
        const Property *property = &properties[i];
        append_spellings("element", property, xsd);
        if (!property->element) continue;
        buffer_printf(xsd, "    <xs:element name=\"%s\">", property->element);
        if (property->fields) {
            buffer_append_text(xsd, "<xs:complexType>\n");
            append_properties(property->fields, property->field_count, "", xsd);
            append_keyword(property->fields, property->field_count, "remove", "Boolean", xsd);
            buffer_append_text(xsd, "    </xs:complexType>");
        }
        buffer_append_text(xsd, "</xs:element>\n");
    }
    buffer_append_text(xsd, "   </xs:choice>\n");
    for (size_t i = 0; i < count; i++)
        append_spellings("attribute", &properties[i], xsd);
}

/* Writes a type for each kind of a tree's elements, and adds those elements to `elements`. */
static void append_kind_types(const Schema *schema, const Property *tree, Buffer *elements,
                              Buffer *xsd) {
    const Property *end = tree->kinds + tree->kind_count;
    for (const Property *kind = tree->kinds; kind < end; kind++)
        buffer_printf(elements, "<xs:element name=\"%s\" type=\"kind.%s.%s.%s\"/>", kind->name,
                      schema->name, tree->name, kind->name);
    for (const Property *kind = tree->kinds; kind < end; kind++) {
        buffer_printf(xsd, "  <xs:complexType name=\"kind.%s.%s.%s\">\n", schema->name, tree->name,
                      kind->name);
        const Property *children = properties_find(kind->fields, kind->field_count, "children");
        if (children)
            buffer_printf(xsd,
                          "   <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">%s</xs:choice>\n",
                          buffer_text(elements));
        for (size_t i = 0; i < kind->field_count; i++)
            if (&kind->fields[i] != children) append_spellings("attribute", &kind->fields[i], xsd);
        buffer_append_text(xsd, "  </xs:complexType>\n");
    }
}

static void append_component_type(const Schema *schema, Buffer *xsd) {
    Buffer elements = {0};
    for (size_t i = 0; i < schema->property_count; i++)
        if (schema->properties[i].kinds)
            append_kind_types(schema, &schema->properties[i], &elements, xsd);
    buffer_printf(xsd, "  <xs:complexType name=\"component.%s\">\n", schema->name);
    append_properties(schema->properties, schema->property_count, buffer_text(&elements), xsd);
    buffer_free(&elements);
    append_keyword(schema->properties, schema->property_count, "remove", "Boolean", xsd);
    append_keyword(schema->properties, schema->property_count, "replace", "Boolean", xsd);
    append_keyword(schema->properties, schema->property_count, "before", "xs:string", xsd);
    buffer_append_text(xsd, "  </xs:complexType>\n");
}

static void append_component_elements(const char *name, const Schema *schema, const char *doc,
                                      Buffer *xsd) {
    static const char *const SUFFIXES[] = {"", "Component"};
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        buffer_printf(xsd, "    <xs:element name=\"%s%s\" type=\"component.%s\">", name,
                      SUFFIXES[i], schema->name);
        append_doc(doc, xsd);
        buffer_append_text(xsd, "</xs:element>\n");
    }
}

static void append_manifest(const Content *content, const SchemaDef *def, Buffer *xsd) {
    Schema *schema = schema_create(content->names, def);
    Buffer more = {0};
    buffer_printf(&more, "<xs:group ref=\"%sChildren\"/>", def->name);
    buffer_printf(xsd, "  <xs:element name=\"%s\"><xs:complexType>\n", def->name);
    append_properties(schema->properties, schema->property_count, more.bytes, xsd);
    buffer_append_text(xsd, "  </xs:complexType></xs:element>\n");
    buffer_free(&more);
    schema_release(schema);
}

/* Any name is valid, and those that are there today are offered. */
static void append_asset_names(const Content *content, PropertyType type, const char *type_name,
                               Buffer *xsd) {
    AssetNames names = {0};
    assets_list(content->assets, type, &names);
    buffer_printf(xsd,
                  "  <xs:simpleType name=\"%s\"><xs:union memberTypes=\"xs:string\">"
                  "<xs:simpleType><xs:restriction base=\"xs:string\">\n",
                  type_name);
    array_each (name, &names)
        append_facet("enumeration", *name, xsd);
    buffer_append_text(xsd, "\n  </xs:restriction></xs:simpleType></xs:union></xs:simpleType>\n");
    array_free(&names);
}

void api_write_xml_schema(const Content *content, Buffer *xsd) {
    Files *files = content->files;
    files_read(files, files_find_in(files_package(files, LAYER_STD), FRAME), xsd);
    buffer_truncate(xsd, strstr(buffer_text(xsd), "</xs:schema>") - buffer_text(xsd));
    buffer_append_text(
        xsd, "  <xs:simpleType name=\"KnownPrototype\"><xs:restriction base=\"xs:string\">\n");
    for (size_t i = 0; i < content_prototype_count(content); i++)
        append_facet("enumeration", content_prototype_at(content, i)->type, xsd);
    buffer_append_text(xsd, "\n  </xs:restriction></xs:simpleType>\n");
    append_asset_names(content, PROPERTY_IMAGE, "ImageName", xsd);
    append_asset_names(content, PROPERTY_SOUND, "SoundName", xsd);
    append_manifest(content, &GAME_ATTRIBUTES, xsd);
    append_manifest(content, &MOD_ATTRIBUTES, xsd);
    append_manifest(content, &MOD_SETTING_ATTRIBUTES, xsd);
    buffer_append_text(xsd, "  <xs:group name=\"Component\"><xs:choice>\n");
    for (size_t i = 0; i < schemas_count(content->schemas); i++) {
        const Schema *schema = schemas_at(content->schemas, i);
        Buffer doc = {0};
        api_describe_component(content, schema, &doc);
        append_component_elements(schema->name, schema, doc.bytes, xsd);
        if (strcmp(schema->name, "Render") == 0)
            append_component_elements("ActorRender", schema, doc.bytes, xsd);
        buffer_free(&doc);
    }
    buffer_append_text(xsd, "  </xs:choice></xs:group>\n");
    for (size_t i = 0; i < schemas_count(content->schemas); i++)
        append_component_type(schemas_at(content->schemas, i), xsd);
    buffer_append_text(xsd, "</xs:schema>\n");
}
