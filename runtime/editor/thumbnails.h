/* Grids of small pictures to choose from, for the palettes and the pickers. */
#pragma once
#include "content/content.h"
#include "editor/ui.h"

/* Cuts a new row off the room where the last is full. */
Box next_in_grid(Box *room, size_t index, int columns, double height);
bool show_choice(Ui *ui, Box box, bool chosen); /* its background; true when it is pressed */

enum { PROTOTYPE_RANKS = 4 };
int prototype_rank(Content *content, const Blueprint *blueprint); /* palettes.c; low ones first */
Value look_of(Content *content, const Blueprint *blueprint, const char *property); /* of Render */
const ImageFrame *frame_of(Content *content,
                           const Blueprint *blueprint); /* NULL without an image */

/* These need a canvas. */
void draw_frame(Ui *ui, const ImageFrame *frame, Box box, uint32_t tint);
void draw_fitted(Ui *ui, const ImageFrame *frame, Box box);
void draw_prototype(Content *content, Ui *ui, const Blueprint *blueprint, Box box);
