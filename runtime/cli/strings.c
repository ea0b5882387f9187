/* troupe strings: writes gettext's template, from which each translation starts. */
#include "cli/authoring.h"
#include "content/locale/markup.h"
#include "content/locale/translations.h"

#include <ctype.h>
#include <string.h>

enum { MAX_REFERENCES = 8 };

typedef struct {
    Span context, text;
    const char *plural;
    Source sources[MAX_REFERENCES];
    size_t source_count;
} Entry;

typedef struct {
    ARRAY(Entry) entries;
    Map places; /* in `entries`, by `message_key` */
} Template;

/* "{gold}" and "3 / 5" read the same in every language. */
static bool has_words(Span text) {
    for (size_t at = 0; at < text.length; at++) {
        Span rest = {text.start + at, text.length - at};
        size_t tag = markup_written_tag(rest).length;
        size_t name = markup_placeholder(rest).length;
        if (tag || name)
            at += tag ? tag - 1 : name + 1;
        else if (isalpha((unsigned char)*rest.start) || *rest.start & 0x80)
            return true;
    }
    return false;
}

static void add_entry(Template *template, const Phrase *phrase) {
    Span text = {phrase->text, strlen(phrase->text)};
    Span context = markup_take_context(&text);
    if (!text.length || !(phrase->plural || has_words(text))) return;
    MapSlot *place = map_insert(&template->places, message_key(context, text));
    if (!place->number) {
        array_push(&template->entries, (Entry){context, text});
        place->number = template->entries.count;
    }
    Entry *entry = &template->entries.items[place->number - 1];
    if (phrase->plural) entry->plural = phrase->plural;
    if (entry->source_count < MAX_REFERENCES)
        entry->sources[entry->source_count++] = phrase->source;
}

static void append_entry(Buffer *po, const Entry *entry) {
    buffer_append_text(po, "\n");
    for (size_t i = 0; i < entry->source_count; i++) {
        Source source = entry->sources[i];
        buffer_printf(po, "#: %.*s:%d\n", (int)strcspn(source.file, "\n"), source.file,
                      source.line);
    }
    if (entry->context.start) catalog_append_field(po, "msgctxt", entry->context);
    catalog_append_field(po, "msgid", entry->text);
    if (entry->plural) {
        Span plural = {entry->plural, strlen(entry->plural)};
        markup_take_context(&plural);
        catalog_append_field(po, "msgid_plural", plural);
    }
    buffer_append_text(po, entry->plural ? "msgstr[0] \"\"\nmsgstr[1] \"\"\n" : "msgstr \"\"\n");
}

static void append_header(Buffer *po, Name id) {
    Buffer header = {0};
    buffer_printf(&header,
                  "Project-Id-Version: %s\n"
                  "PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\n"
                  "Last-Translator: FULL NAME <EMAIL@ADDRESS>\n"
                  "Language-Team: LANGUAGE <LL@li.org>\n"
                  "Language: \n"
                  "MIME-Version: 1.0\n"
                  "Content-Type: text/plain; charset=UTF-8\n"
                  "Content-Transfer-Encoding: 8bit\n"
                  "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n",
                  id);
    buffer_append_text(po, "# Keep each {name} as it is, and each [color=...], [/color] and "
                           "[image=...].\n#, fuzzy\nmsgid \"\"\n");
    catalog_append_field(po, "msgstr", (Span){header.bytes, header.size});
    buffer_free(&header);
}

static int compare_places(const void *a, const void *b) {
    Source first = ((const Phrase *)a)->source;
    Source second = ((const Phrase *)b)->source;
    int order = label_is_standard(first.file) - label_is_standard(second.file);
    if (!order) order = strcmp(first.file, second.file);
    return order ? order : first.line - second.line;
}

/* A mod's template has its own texts. A game's has the standard library's too, at its end. */
static size_t append_template(Buffer *po, Phrases *phrases, const Mod *mod) {
    Content *content = phrases->content;
    Template template = {0};
    array_sort(&phrases->all, compare_places);
    array_each (phrase, &phrases->all) {
        const File *file = files_find_label(content->files, phrase->source.file);
        if (!file || !phrase->is_translated) continue;
        if (mod ? file->package == mod->package : file->package->layer <= LAYER_GAME)
            add_entry(&template, phrase);
    }
    append_header(po, mod ? mod->package->id : content->game.id);
    array_each (entry, &template.entries)
        append_entry(po, entry);
    size_t count = template.entries.count;
    array_free(&template.entries);
    map_free(&template.places);
    return count;
}

int command_strings(const Options *options) {
    const char *folder = options->output ? NULL : authors_folder(options);
    if (!folder && !options->output)
        return usage_error("name a game's or a mod's folder, or say where to write with --output");
    Session *session = options->mods.count ? open_to_inspect(options) : open_without_mods(options);
    if (!session) return EXIT_REPORTED;
    Phrases phrases = {session->content};
    const char *keys = options->keys ? options->keys : "";
    for (Span key; text_next(&keys, "," WHITESPACE, &key);)
        phrases_add_key(&phrases, key);
    check_and_gather(session, &phrases);
    Buffer po = {0};
    size_t count = append_template(&po, &phrases, named_mod(session, options));
    const char *name = options->output ? options->output : LOCALE_FOLDER "/template.pot";
    if (!session->diagnostics.errors && write_output(&session->diagnostics, folder, name, &po))
        printf("Wrote %d texts to %s\n", (int)count, name);
    buffer_free(&po);
    phrases_free(&phrases);
    return command_close(session);
}
