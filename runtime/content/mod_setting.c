#include "content/mod_setting.h"

#include "base/geometry.h"
#include "base/text.h"
#include "content/xml_values.h"

#include <float.h>

enum { NAME, TYPE, DEFAULT, MIN, MAX, STEP, CHOICES, TITLE, DESCRIPTION };

static const char *const TYPE_NAMES[] = {"boolean", "number", "integer", "string", "enum", NULL};

static const Property ATTRIBUTES[] = {
    [NAME] = {"name", PROPERTY_STRING, "What scripts call it. Required."},
    [TYPE] = {"type", PROPERTY_ENUM, "Left out: enum if it has choices, else as its default looks.",
              .choices = TYPE_NAMES},
    [DEFAULT] = {"default", PROPERTY_STRING, "Its value until the player chooses another."},
    [MIN] = {"min", PROPERTY_NUMBER, "The least that a number may be."},
    [MAX] = {"max", PROPERTY_NUMBER, "The most that a number may be."},
    [STEP] = {"step", PROPERTY_NUMBER, "How far one press in a menu moves a number.",
              .max = DBL_MAX},
    [CHOICES] = {"choices", PROPERTY_LIST, "The words of an enum.", .item_type = PROPERTY_STRING},
    [TITLE] = {"title", PROPERTY_STRING, "Its name for players."},
    [DESCRIPTION] = {"description", PROPERTY_STRING, "A line for players."},
};

const SchemaDef MOD_SETTING_ATTRIBUTES = {"Setting", .properties = ATTRIBUTES,
                                          .property_count = COUNT_OF(ATTRIBUTES)};

static bool is_given(const ComponentSpec *spec, int attribute) {
    return spec->sources[attribute].file != NULL;
}

static bool reads_as(PropertyType type, const char *text) {
    Value value;
    Buffer why = {0};
    bool fits = property_parse(&(Property){"default", type}, text, &value, &why);
    buffer_free(&why);
    return fits;
}

static PropertyType type_of(const ComponentSpec *spec) {
    for (PropertyType type = 0; is_given(spec, TYPE) && type <= PROPERTY_ENUM; type++)
        if (names_alike(property_type_name(type), value_text(spec->values[TYPE]))) return type;
    if (is_given(spec, CHOICES)) return PROPERTY_ENUM;
    if (!is_given(spec, DEFAULT)) return PROPERTY_BOOLEAN;
    const char *text = value_text(spec->values[DEFAULT]);
    if (reads_as(PROPERTY_NUMBER, text)) return PROPERTY_NUMBER;
    return reads_as(PROPERTY_BOOLEAN, text) ? PROPERTY_BOOLEAN : PROPERTY_STRING;
}

static const Name *copy_choices(Names *names, Value list) {
    Name *choices = memory_zeroed(value_count(list) + 1, sizeof *choices);
    for (size_t i = 0; i < value_count(list); i++)
        choices[i] = names_intern(names, value_text(value_item(list, i)));
    return choices;
}

static double number_or(const ComponentSpec *spec, int attribute, double otherwise) {
    return is_given(spec, attribute) ? value_as_number(spec->values[attribute]) : otherwise;
}

static double usual_step(const ComponentSpec *spec, const Property *property) {
    enum { STEPS_ACROSS_A_RANGE = 10 };
    bool has_range = is_given(spec, MIN) && is_given(spec, MAX);
    if (property->type != PROPERTY_NUMBER || !has_range) return 1;
    return property->max / STEPS_ACROSS_A_RANGE - property->min / STEPS_ACROSS_A_RANGE;
}

static void take_attributes(ModSetting *setting, Names *names, const ComponentSpec *spec) {
    Property *property = &setting->property;
    property->name = text_name(names, value_text(spec->values[NAME]));
    property->type = type_of(spec);
    property->min = number_or(spec, MIN, -DBL_MAX);
    property->max = number_or(spec, MAX, DBL_MAX);
    property->choices = copy_choices(names, spec->values[CHOICES]);
    setting->step = number_or(spec, STEP, 0);
    if (setting->step == 0) setting->step = usual_step(spec, property);
    setting->title = text_name(names, value_text(spec->values[TITLE]));
    if (!setting->title) setting->title = property->name;
    setting->description = text_name(names, value_text(spec->values[DESCRIPTION]));
}

static const char *mistake_in(const Property *property) {
    if (!property->name) return "<Setting> needs a name";
    if (property->min >= property->max) return "a setting's min must be less than its max";
    if (property->type == PROPERTY_ENUM && !property->choices[0])
        return "a setting of type enum needs choices, as in choices=\"easy hard\"";
    return NULL;
}

static bool read_default(Property *property, const char *text, Buffer *why) {
    if (text) return property_parse(property, text, &property->initial, why);
    if (property->type == PROPERTY_STRING)
        return property_parse(property, "", &property->initial, why);
    if (property->type != PROPERTY_NUMBER && property->type != PROPERTY_INTEGER) {
        property->initial = property_blank(property);
        return true;
    }
    double nearest_to_zero = clamp(0, property->min, property->max);
    return property_accept(property, value_number(nearest_to_zero), &property->initial, why);
}

static bool settle(ModSetting *setting, Diagnostics *diagnostics, const XmlNode *node,
                   const ComponentSpec *spec) {
    const char *mistake = mistake_in(&setting->property);
    if (mistake) {
        report_error(diagnostics, node->source, "%s", mistake);
        return false;
    }
    Buffer why = {0};
    bool fine = read_default(&setting->property, value_text(spec->values[DEFAULT]), &why);
    if (!fine)
        report_error(diagnostics, node->source, "the default of '%s' %s", setting->property.name,
                     buffer_text(&why));
    buffer_free(&why);
    return fine;
}

bool mod_setting_read(ModSetting *setting, Names *names, Diagnostics *diagnostics,
                      const XmlNode *node) {
    Schema *schema = schema_create(names, &MOD_SETTING_ATTRIBUTES);
    ComponentSpec *spec = spec_of_defaults(schema);
    bool fine = xml_read_values(&(ValueReader){diagnostics}, node, spec);
    if (fine) take_attributes(setting, names, spec);
    fine = fine && settle(setting, diagnostics, node, spec);
    spec_release(spec);
    schema_release(schema);
    return fine;
}

void mod_setting_free(ModSetting *setting) {
    value_release(setting->property.initial);
    free((void *)setting->property.choices);
}
