/* A Font gives the picture and the width of each letter: the built-in pixel font's, or a TrueType
 * file's at one size. It needs no window, so text measures the same without one. */
#pragma once
#include "content/game.h"
#include "media/gfx/canvas.h"

typedef struct Font Font;

typedef struct {
    Sprite sprite; /* white; it has no height if there is nothing to draw */
    int left, top; /* from the pen, which is at the top of the line */
} Glyph;

Font *font_builtin(void);
/* Takes the bytes. NULL, and the cause, if they are not a font. */
Font *font_open(Buffer *bytes, int size, Buffer *why);
void font_close(Font *font); /* takes NULL */

const Glyph *font_glyph(Font *font, uint32_t code); /* valid until the next call on this font */
int font_advance(Font *font, uint32_t code);
int font_kerning(const Font *font, uint32_t previous, uint32_t code);
int font_line_height(const Font *font);
int font_spacing(const Font *font); /* the part of each advance that only separates letters */

/* The fonts in a game's files, opened when first asked for. */
typedef struct Fonts Fonts;

Fonts *fonts_create(Files *files);
void fonts_destroy(Fonts *fonts);
Font *fonts_builtin(Fonts *fonts);
/* A file under assets/, valid until the next call. NULL, and the cause, if it is missing or bad. */
Font *fonts_get(Fonts *fonts, Name name, int size, Buffer *why);
/* A broken edit is reported, and leaves the font as it was. */
void fonts_reload(Fonts *fonts, const FileList *changed, Diagnostics *diagnostics);
