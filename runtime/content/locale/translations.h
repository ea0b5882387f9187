/* Every assets/locale/CODE.po of the game and its mods. Unlike other assets they add up: a later
 * package's file replaces only the messages that it has. A file is read when it is first needed. */
#pragma once
#include "content/locale/catalog.h"
#include "files/files.h"

#define LOCALE_FOLDER "assets/locale"

typedef struct {
    const File *file;
    Name code;
    Catalog catalog; /* see `translations_catalog` */
    bool is_read;
} Translation;

typedef struct Translations {
    Files *files;
    Names *names;
    Diagnostics *diagnostics;
    ARRAY(Translation) all; /* by layer, and then by code */
} Translations;

Translations *translations_create(Files *files, Names *names, Diagnostics *diagnostics);
void translations_destroy(Translations *translations);
/* A broken edit is reported, and leaves that file's messages as they were. */
void translations_refresh(Translations *translations, const FileList *changed);

const Catalog *translations_catalog(Translations *translations, Translation *translation);
/* As it was first spelt, if there is a file for exactly this code; else NULL. */
Name translations_code(const Translations *translations, const char *code);
const char *translations_language_name(Translations *translations, const char *code);
/* A region's messages come before its language's. NULL if neither has this one. */
const char *translations_find(Translations *translations, const char *code, uint64_t key,
                              uint64_t count);
