/* AngelCode's BMFont. Its text form is read into the same tree as its XML form. */
#include "media/text/face.h"
#include "xml/xml.h"

#include <string.h>

enum { MAX_PAGES = 256, MAX_LETTERS = 0xffff, MAX_FILE_BYTES = 32 << 20, MAX_CODE = 0x10ffff };

typedef struct {
    GlyphMetrics metrics;
    int page, x, y;
} BitmapLetter;

typedef struct {
    PictureFace pictures;
    Texture *pages[MAX_PAGES];
    ARRAY(BitmapLetter) letters; /* by id */
    Map ids;                     /* by code + 1 */
} BitmapFace;

typedef struct {
    BitmapFace *face;
    Files *files;
    Textures *textures;
    const File *file;
    FileList *pages;
    Diagnostics *diagnostics;
    bool failed;
} FontReader;

static uint32_t find(PictureFace *face, uint32_t code) {
    const MapSlot *id = map_find(&((BitmapFace *)face)->ids, code + 1ULL);
    return id ? (uint32_t)id->number : 0;
}

static const BitmapLetter *letter_of(const BitmapFace *face, uint32_t id) {
    return &face->letters.items[id < face->letters.count ? id : 0];
}

static GlyphMetrics metrics(PictureFace *face, uint32_t id) {
    return letter_of((BitmapFace *)face, id)->metrics;
}

/* A page with nothing clear in it is white letters on black. */
static Glyph make_glyph(FontFace *face, uint32_t id) {
    const BitmapLetter *letter = letter_of((BitmapFace *)face, id);
    const Texture *page = ((BitmapFace *)face)->pages[letter->page];
    GlyphMetrics ink = letter->metrics;
    if (!ink.width || !ink.height || !page) return (Glyph){0};
    Texture *texture = texture_create(ink.width, ink.height);
    for (int y = 0; y < ink.height && letter->y + y < page->height; y++) {
        for (int x = 0; x < ink.width && letter->x + x < page->width; x++) {
            uint32_t pixel = page->pixels[(letter->y + y) * page->width + letter->x + x];
            texture->pixels[y * ink.width + x] =
                page->opaque ? (pixel >> 8 & 0xff) * 0x01010101U : pixel;
        }
    }
    return (Glyph){texture, ink.left, ink.top};
}

static void free_own(FontFace *face) {
    BitmapFace *own = (BitmapFace *)face;
    array_free(&own->letters);
    map_free(&own->ids);
    map_free(&own->pictures.kerning);
}

/* ---- The text form: a word, and then name=value or name="value", on each line ---- */

static void parse_line(Arena *arena, Names *names, XmlNode *root, char *line, Source source) {
    size_t length = strcspn(line, WHITESPACE);
    Name kind = names_admit(names, line, length);
    if (!kind) return;
    XmlNode *node = xml_add_child(arena, root, kind, source);
    char *at = line + length;
    for (int count = 0; count < XML_MAX_ATTRIBUTES && strchr(at, '='); count++) {
        char *equals = strchr(at, '=');
        Span key = text_trim(at, equals - at);
        char *value = equals + 1 + strspn(equals + 1, WHITESPACE);
        bool is_quoted = *value == '"';
        value += is_quoted;
        at = value + strcspn(value, is_quoted ? "\"" : WHITESPACE);
        if (*at) *at++ = '\0';
        Name name = names_admit(names, key.start, key.length);
        if (name) xml_set_attribute(arena, node, name, value);
    }
}

static XmlNode *parse_text(Arena *arena, Names *names, Name file, char *text) {
    XmlNode *root = xml_add_child(arena, NULL, "font", (Source){file});
    for (int number = 1; *text; number++) {
        char *line = text + strspn(text, " \t");
        text = line + strcspn(line, "\n");
        if (*text) *text++ = '\0';
        parse_line(arena, names, root, line, (Source){file, number});
    }
    return root;
}

/* ---- What either form says ---- */

#define refuse(reader, source, ...)                                                                \
    ((reader)->failed ? (void)0 : report_error((reader)->diagnostics, source, __VA_ARGS__),        \
     (void)((reader)->failed = true))

static int read_integer(FontReader *reader, const XmlNode *node, const char *name, int min,
                        int max) {
    const char *text = xml_attribute(node, name);
    char *end = NULL;
    long long number = text ? strtoll(text, &end, 10) : 0;
    if (text && end != text && text_is_blank(end) && number >= min && number <= max)
        return (int)number;
    refuse(reader, node->source, "a '%s' needs %s, a whole number from %d to %d", node->name, name,
           min, max);
    return 0;
}

static int read_distance(FontReader *reader, const XmlNode *node, const char *name) {
    return read_integer(reader, node, name, -GLYPH_MAX_SIDE, GLYPH_MAX_SIDE);
}

static void read_common(FontReader *reader, const XmlNode *node) {
    FontFace *face = &reader->face->pictures.face;
    face->line_height = read_integer(reader, node, "lineHeight", 1, GLYPH_MAX_SIDE);
    face->ascent = read_distance(reader, node, "base");
    face->reach = (Reach){face->ascent, face->line_height - face->ascent};
    if (xml_attribute(node, "packed") && read_integer(reader, node, "packed", 0, 1))
        refuse(reader, node->source, "export it without packing letters into colour channels");
}

static void read_page(FontReader *reader, const XmlNode *node) {
    int id = read_integer(reader, node, "id", 0, MAX_PAGES - 1);
    const char *path = xml_attribute(node, "file");
    const File *file = path ? files_find_beside(reader->files, reader->file, path) : NULL;
    if (!file) {
        refuse(reader, node->source, "its picture '%s' is not beside it", path ? path : "");
        return;
    }
    array_push(reader->pages, file);
    reader->face->pages[id] = textures_get(reader->textures, file, 0);
}

static void read_letter(FontReader *reader, const XmlNode *node) {
    BitmapFace *face = reader->face;
    int code = read_integer(reader, node, "id", -1, MAX_CODE); /* -1 is for what it lacks */
    BitmapLetter letter = {0};
    letter.x = read_integer(reader, node, "x", 0, TEXTURE_MAX_SIDE);
    letter.y = read_integer(reader, node, "y", 0, TEXTURE_MAX_SIDE);
    letter.metrics.width = read_integer(reader, node, "width", 0, GLYPH_MAX_SIDE);
    letter.metrics.height = read_integer(reader, node, "height", 0, GLYPH_MAX_SIDE);
    letter.metrics.left = read_distance(reader, node, "xoffset");
    letter.metrics.top = read_distance(reader, node, "yoffset") - face->pictures.face.ascent;
    letter.metrics.advance = read_distance(reader, node, "xadvance");
    if (xml_attribute(node, "page"))
        letter.page = read_integer(reader, node, "page", 0, MAX_PAGES - 1);
    if (!face->pages[letter.page]) refuse(reader, node->source, "there is no page %d", letter.page);
    if (face->letters.count > MAX_LETTERS)
        refuse(reader, node->source, "a font has at most %d letters", MAX_LETTERS);
    if (code < 0) return;
    map_insert(&face->ids, code + 1ULL)->number = face->letters.count;
    array_push(&face->letters, letter);
}

static void read_kerning(FontReader *reader, const XmlNode *node) {
    PictureFace *face = &reader->face->pictures;
    uint32_t first = find(face, read_integer(reader, node, "first", -1, MAX_CODE));
    uint32_t second = find(face, read_integer(reader, node, "second", -1, MAX_CODE));
    int amount = read_distance(reader, node, "amount");
    if (first && second) map_insert(&face->kerning, kerning_key(first, second))->number = amount;
}

static void read_each(FontReader *reader, const XmlNode *parent, const char *name,
                      void (*read)(FontReader *, const XmlNode *)) {
    for (const XmlNode *node = parent->children; node && !reader->failed; node = node->next) {
        if (xml_is(node, name)) read(reader, node);
        read_each(reader, node, name, read);
    }
}

static void read_font(FontReader *reader, const XmlNode *root) {
    if (!xml_child(root, "common"))
        refuse(reader, root->source, "it is not a BMFont in the text or the XML format");
    read_each(reader, root, "common", read_common);
    read_each(reader, root, "page", read_page);
    read_each(reader, root, "char", read_letter);
    read_each(reader, root, "kerning", read_kerning);
    if (!reader->face->ids.count) refuse(reader, root->source, "this font has no letters");
}

FontFace *bitmap_face_open(Files *files, Names *names, Textures *textures, const File *file,
                           FileList *pages, Diagnostics *diagnostics) {
    BitmapFace *own = memory_zeroed(1, sizeof *own);
    own->pictures = (PictureFace){{.make_glyph = make_glyph, free_own}, find, metrics};
    array_push(&own->letters, (BitmapLetter){0});
    picture_face_start(&own->pictures);
    FontReader reader = {own, files, textures, file, pages, diagnostics};
    Buffer bytes = {0};
    Arena arena = {0};
    if (!files_read(files, file, &bytes) || !bytes.size || bytes.size > MAX_FILE_BYTES) {
        refuse(&reader, (Source){file->label}, "a BMFont's file must have from 1 byte to %d MiB",
               MAX_FILE_BYTES >> 20);
    } else {
        char *text = bytes.bytes + text_bom_size(bytes.bytes, bytes.size);
        const XmlNode *root =
            text[strspn(text, WHITESPACE)] == '<'
                ? xml_parse(&arena, names, diagnostics, file->label, bytes.bytes, bytes.size)
                : parse_text(&arena, names, file->label, text);
        if (root) read_font(&reader, root);
        reader.failed |= !root;
    }
    arena_free(&arena);
    buffer_free(&bytes);
    if (!reader.failed) return &own->pictures.face;
    face_close(&own->pictures.face);
    return NULL;
}
