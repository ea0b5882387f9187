/* The likely mistakes that `troupe check` warns of. They are found by comparing the names that
 * different files use, so all the files are taken in first. */
#pragma once
#include "content/content.h"

typedef struct {
    Name name;
    Source source;
} Mention;

typedef ARRAY(Mention) Mentions;
typedef ARRAY(Name) NameList;

/* All zero but for the content is an empty one. */
typedef struct {
    Content *content;
    Map words;              /* in scripts' strings and in properties' values */
    NameList word_starts;   /* of the strings that a script adds to, such as "phase_" .. n */
    Mentions handlers;      /* the game's and the mods' on_<event> functions */
    Map layers;             /* that something is put on */
    bool computes_layers;   /* a script sets a layer to more than a plain string */
    Map script_words;       /* any of which could then be a layer */
    Mentions wanted_layers; /* by `collides_with` and `detects` */
    Map levels;             /* for `content_knows_level` */
} Census;

void census_take_script(Census *census, const File *file);
void census_take_xml(Census *census, const XmlNode *node);
void census_take_defaults(Census *census, const Schema *schema);
void census_report(Census *census, const Map *engine_events); /* a set of Names */
void census_free(Census *census);
