/* What a writer may put in a text: a leading [context=door], the tags [color=#f80], [/color] and
 * [image=coin], and placeholders such as {name}.
 *
 * `tr` turns a tag's brackets into two control characters, and only those mean anything when text
 * is drawn. Nobody can type them, so a player's text needs no escaping. */
#pragma once
#include "base/text.h"

enum { TAG_OPENS = '\x02', TAG_CLOSES = '\x03', TAG_MAX_LENGTH = 256 };

typedef enum { TAG_NONE, TAG_CONTEXT, TAG_COLOR, TAG_COLOR_END, TAG_IMAGE } TagKind;

typedef struct {
    TagKind kind;
    Span argument;
    size_t length; /* with its brackets */
} Tag;

/* The tag at the start of the text, in brackets or as `tr` leaves it. It may be of no kind. */
Tag markup_written_tag(Span text);
Tag markup_drawn_tag(Span text);
/* Takes any context off the front of the text, and returns it. Without one it has no start. */
Span markup_take_context(Span *text);
bool markup_color(Span argument, uint32_t *color); /* false if it is not one */
Span markup_placeholder(Span text); /* the name of one at the start of the text, or else empty */
