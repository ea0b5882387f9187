/* A Font is a list of faces at one size, which ends in the built-in one. Each letter comes from the
 * first that has it. It needs no window, so text measures the same without one. */
#pragma once
#include "content/content.h"
#include "media/gfx/canvas.h"

typedef struct Font Font;

Font *font_builtin(void);
/* Takes the bytes of a TrueType file. NULL, and the cause, if they are not one. */
Font *font_open(Buffer *bytes, int size, Buffer *why);
void font_close(Font *font); /* takes NULL */
int font_line_height(const Font *font);
bool font_shows(Font *font, uint32_t code); /* false if it would draw a box */

/* The fonts in a game's files, opened when first asked for. */
typedef struct Fonts Fonts;

Fonts *fonts_create(Content *content, Textures *textures);
void fonts_destroy(Fonts *fonts);
/* The files under assets/ that the list names, if there is one, and then the game's own fonts. Size
 * zero is the game's. It is valid until the next call. NULL, and the cause, if one in the list is
 * missing or bad. */
Font *fonts_get(Fonts *fonts, Name list, int size, Buffer *why);
Font *fonts_builtin(Fonts *fonts); /* likewise, for the list "builtin" */
/* A broken edit is reported, and leaves the font as it was. */
void fonts_reload(Fonts *fonts, const FileList *changed);
