/* A <Setting> of mod.xml: something about a mod that the player chooses. */
#pragma once
#include "content/schema.h"
#include "xml/xml.h"

typedef struct {
    Property property; /* a boolean, number, integer, string or enum, with its default */
    Name title;
    Name description; /* may be NULL */
    double step;      /* of a number or an integer, in a menu */
} ModSetting;

/* Fills in an all-zero one, which the caller frees either way. False after a report. */
bool mod_setting_read(ModSetting *setting, Names *names, Diagnostics *diagnostics,
                      const XmlNode *node);
void mod_setting_free(ModSetting *setting);

extern const SchemaDef MOD_SETTING_ATTRIBUTES;
