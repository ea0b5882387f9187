#include "content/locale/translations.h"

#include "base/memory.h"
#include "content/locale/languages.h"
#include "platform/platform.h"

#include <string.h>

static void read_file(Translations *translations, Translation *translation) {
    const File *file = translation->file;
    Name outer = diagnostics_begin(translations->diagnostics, file->label);
    Buffer bytes = {0};
    Catalog catalog;
    if (files_read(translations->files, file, &bytes) &&
        catalog_read(&catalog, &bytes, file->label, translations->diagnostics)) {
        catalog_free(&translation->catalog);
        translation->catalog = catalog;
    }
    translation->is_read = true;
    buffer_free(&bytes);
    diagnostics_end(translations->diagnostics, outer);
}

/* It takes over what was read of the same file. */
static Translation translation_of(Translations *translations, const File *file) {
    array_each (known, &translations->all) {
        if (known->file != file) continue;
        Translation kept = *known;
        *known = (Translation){0};
        return kept;
    }
    const char *name = path_name(file->path);
    return (Translation){
        file, names_intern_bytes(translations->names, name, strlen(name) - strlen(".po"))};
}

static void forget_all(Translations *translations) {
    array_each (translation, &translations->all) {
        if (translation->file)
            diagnostics_retract(translations->diagnostics, translation->file->label);
        catalog_free(&translation->catalog);
    }
    array_free(&translations->all);
}

void translations_refresh(Translations *translations, const FileList *changed) {
    FileList files = {0};
    for (size_t layer = 0; layer < files_package_count(translations->files); layer++)
        files_list_in(files_package(translations->files, layer), LOCALE_FOLDER, ".po", &files);
    __typeof__(translations->all) all = {0};
    array_each (file, &files)
        array_push(&all, translation_of(translations, *file));
    array_free(&files);
    forget_all(translations);
    translations->all = all;
    array_each (translation, &all) {
        array_each (file, changed)
            if (*file == translation->file) read_file(translations, translation);
    }
}

Translations *translations_create(Files *files, Names *names, Diagnostics *diagnostics) {
    Translations *translations = memory_zeroed(1, sizeof *translations);
    *translations = (Translations){files, names, diagnostics};
    translations_refresh(translations, &(FileList){0});
    return translations;
}

void translations_destroy(Translations *translations) {
    forget_all(translations);
    free(translations);
}

const Catalog *translations_catalog(Translations *translations, Translation *translation) {
    if (!translation->is_read) read_file(translations, translation);
    return &translation->catalog;
}

Name translations_code(const Translations *translations, const char *code) {
    array_each (translation, &translations->all)
        if (language_is(translation->code, code)) return translation->code;
    return NULL;
}

const char *translations_language_name(Translations *translations, const char *code) {
    const char *name = language_name(code);
    array_each (translation, &translations->all) {
        if (!language_is(translation->code, code)) continue;
        const Catalog *catalog = translations_catalog(translations, translation);
        if (catalog->language_name) name = catalog->language_name;
    }
    return name;
}

const char *translations_find(Translations *translations, const char *code, uint64_t key,
                              uint64_t count) {
    const char *best = NULL;
    size_t best_length = 0;
    array_each (translation, &translations->all) {
        if (!language_is_within(code, translation->code)) continue;
        size_t length = strlen(translation->code);
        if (length < best_length) continue;
        const char *text =
            catalog_find(translations_catalog(translations, translation), key, count);
        if (!text) continue;
        best = text;
        best_length = length;
    }
    return best;
}
