#include "base/text.h"
#include "media/text/font_faces.h"
#include "media/text/layout.h"

#include <string.h>

enum { MAX_OPEN_FONTS = 32 };

static const char BUILTIN[] = "builtin";
static const char *const EXTENSIONS[] = {".ttf", ".otf", ".ttc", ".fnt"};

typedef struct {
    Name list, game_list;
    int size;
    Font *font;
} OpenFont;

struct Fonts {
    Content *content;
    Textures *textures;
    ARRAY(OpenFont) open;
    Font *last_used;
    Map blobs;      /* by File, so that all its sizes share its bytes */
    FileList pages; /* the pictures of BMFonts */
};

Fonts *fonts_create(Content *content, Textures *textures) {
    Fonts *fonts = memory_zeroed(1, sizeof *fonts);
    *fonts = (Fonts){content, textures};
    return fonts;
}

static void forget_files(Fonts *fonts) {
    for (size_t i = 0; i < fonts->blobs.capacity; i++)
        if (fonts->blobs.slots[i].key) hb_blob_destroy(fonts->blobs.slots[i].pointer);
    map_free(&fonts->blobs);
    array_free(&fonts->pages);
    fonts->last_used = NULL;
}

static void close_all(Fonts *fonts) {
    array_each (open, &fonts->open)
        font_close(open->font);
    array_free(&fonts->open);
    forget_files(fonts);
}

void fonts_destroy(Fonts *fonts) {
    close_all(fonts);
    free(fonts);
}

static const File *find_file(const Fonts *fonts, Span name) {
    const File *file = NULL;
    Buffer path = {0};
    for (size_t i = 0; !file && i <= COUNT_OF(EXTENSIONS); i++) {
        buffer_truncate(&path, 0);
        buffer_printf(&path, "assets/%.*s%s", (int)name.length, name.start,
                      i ? EXTENSIONS[i - 1] : "");
        file = files_find(fonts->content->files, path.bytes);
    }
    buffer_free(&path);
    return file;
}

static hb_blob_t *blob_of(Fonts *fonts, const File *file) {
    hb_blob_t *blob = map_get(&fonts->blobs, map_key(file));
    if (blob) return blob;
    Buffer bytes = {0};
    files_read(fonts->content->files, file, &bytes);
    blob = font_blob_of(&bytes);
    map_put(&fonts->blobs, map_key(file), blob);
    return blob;
}

static FontFace *open_face(Fonts *fonts, Span name, int size, Diagnostics *problems) {
    Content *content = fonts->content;
    const File *file = find_file(fonts, name);
    if (!file && name.length == strlen(BUILTIN) && text_starts_with(name.start, BUILTIN))
        return pixel_face_open(1);
    if (!file) {
        report_error(problems, NO_SOURCE, "there is no font '%.*s' under assets/", (int)name.length,
                     name.start);
        return NULL;
    }
    if (text_ends_with(file->path, ".fnt"))
        return bitmap_face_open(content->files, content->names, fonts->textures, file,
                                &fonts->pages, problems);
    FontFace *face = outline_face_open(blob_of(fonts, file), size);
    if (!face)
        report_error(problems, (Source){file->label},
                     "cannot read the font: it is not a TrueType or OpenType font");
    return face;
}

/* A name may have spaces if it stands alone, or between commas. */
static void add_faces(Fonts *fonts, Font *font, const char *list, int size, Diagnostics *problems) {
    if (!list) return;
    bool keeps_spaces = strchr(list, ',') || find_file(fonts, (Span){list, strlen(list)});
    for (Span name; text_next(&list, keeps_spaces ? "," : WHITESPACE, &name);) {
        if (font->face_count == FONT_MAX_FACES - 1) {
            report_error(problems, NO_SOURCE, "a list has at most %d fonts, with the game's",
                         FONT_MAX_FACES - 1);
            return;
        }
        FontFace *face = open_face(fonts, name, size, problems);
        if (face) font->faces[font->face_count++] = face;
    }
}

/* With the faces that could be opened. `is_whole`: those were all in its own list. */
static Font *open_font(Fonts *fonts, const OpenFont *wanted, Diagnostics *problems,
                       bool *is_whole) {
    Font *font = font_create();
    add_faces(fonts, font, wanted->list, wanted->size, problems);
    *is_whole = !problems->errors;
    add_faces(fonts, font, wanted->game_list, wanted->size, problems);
    font_finish(font, wanted->size);
    return font;
}

static Name topic_of(const Fonts *fonts) {
    return names_intern(fonts->content->names, "fonts");
}

static void pass_on(Fonts *fonts, const Diagnostics *problems) {
    array_each (problem, &problems->current) {
        Diagnostic copy = *problem;
        if (!copy.source.file) copy.source = fonts->content->game.source;
        copy.topic = topic_of(fonts);
        diagnostics_add(fonts->content->diagnostics, copy);
    }
}

static void explain(const Diagnostic *problem, Buffer *why) {
    if (problem->source.file) buffer_printf(why, "%s:", problem->source.file);
    if (problem->source.line) buffer_printf(why, "%d:", problem->source.line);
    buffer_printf(why, "%s%s", problem->source.file ? " " : "", problem->message);
}

/* One of the game's own fonts is only left out, or else no text at all could be shown. */
static Font *open_new(Fonts *fonts, OpenFont wanted, Buffer *why) {
    if (fonts->open.count == MAX_OPEN_FONTS) close_all(fonts);
    Diagnostics problems = {0};
    bool is_whole;
    wanted.font = open_font(fonts, &wanted, &problems, &is_whole);
    if (is_whole) {
        pass_on(fonts, &problems);
        array_push(&fonts->open, wanted);
    } else {
        explain(problems.current.items, why);
        font_close(wanted.font);
    }
    diagnostics_free(&problems);
    return is_whole ? wanted.font : NULL;
}

Font *fonts_get(Fonts *fonts, Name list, int size, Buffer *why) {
    const Game *game = &fonts->content->game;
    if (!size) size = game->font_size;
    Font *font = NULL;
    array_each (open, &fonts->open)
        if (open->list == list && open->size == size && open->game_list == game->font)
            font = open->font;
    if (!font) font = open_new(fonts, (OpenFont){list, game->font, size}, why);
    if (fonts->last_used && fonts->last_used != font) layouts_trim(fonts->last_used->layouts);
    return fonts->last_used = font;
}

Font *fonts_builtin(Fonts *fonts) {
    Buffer why = {0};
    Font *font = fonts_get(fonts, BUILTIN, 0, &why);
    if (!font) font = fonts_get(fonts, NULL, 0, &why); /* a broken file has taken the name */
    buffer_free(&why);
    return font;
}

static bool any_is_of_font(const Fonts *fonts, const FileList *changed) {
    array_each (file, changed) {
        for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
            if (text_ends_with((*file)->path, EXTENSIONS[i])) return true;
        array_each (page, &fonts->pages)
            if ((*page)->path == (*file)->path) return true;
        if (strcasecmp((*file)->label, "game.xml") == 0) return true;
    }
    return false;
}

static void open_again(Fonts *fonts, OpenFont *open) {
    Diagnostics problems = {0};
    bool is_whole;
    Font *font = open_font(fonts, open, &problems, &is_whole);
    bool is_worse = problems.errors && font->face_count < open->font->face_count;
    font_close(is_worse ? font : open->font);
    if (!is_worse) open->font = font;
    pass_on(fonts, &problems);
    diagnostics_free(&problems);
}

void fonts_reload(Fonts *fonts, const FileList *changed) {
    array_each (open, &fonts->open)
        layouts_forget(open->font->layouts); /* an icon may have another size */
    if (!any_is_of_font(fonts, changed)) return;
    forget_files(fonts);
    Name outer = diagnostics_begin(fonts->content->diagnostics, topic_of(fonts));
    size_t kept = 0;
    array_each (open, &fonts->open) {
        if (open->game_list != fonts->content->game.font) {
            font_close(open->font);
            continue;
        }
        open_again(fonts, open);
        fonts->open.items[kept++] = *open;
    }
    fonts->open.count = kept;
    diagnostics_end(fonts->content->diagnostics, outer);
}
