/* A Control is a key, a mouse button or a part of a gamepad, as a small number. Its text is
 * "key:Space" or "button:a". Keys go by their place on a US keyboard, so WASD is a square on any.
 * Bindings say which controls work each action: game.xml's, unless the player chose others. */
#pragma once
#include "base/value.h"
#include "world/actions.h"

typedef uint16_t Control;

enum {
    NO_CONTROL = 0,      /* a key is its SDL scancode */
    CONTROL_MOUSE = 512, /* plus SDL's button number, from 1 to 5 */
    CONTROL_WHEEL_UP = CONTROL_MOUSE + 6,
    CONTROL_WHEEL_DOWN,
    CONTROL_BUTTON,                     /* plus SDL's gamepad button */
    CONTROL_AXIS = CONTROL_BUTTON + 15, /* plus twice SDL's axis, plus one for its + half */
    CONTROL_COUNT = CONTROL_AXIS + 2 * 6,
};

enum { MAX_BOUND_CONTROLS = 32 };

static inline bool control_is_gamepad(Control control) {
    return control >= CONTROL_BUTTON;
}

Control control_parse(const char *text, Buffer *why); /* NO_CONTROL, and the cause, if unknown */
void control_format(Control control, Buffer *text);
/* For players: "Left Shift", "D-pad up", and by the layout "Z" for the W of a French keyboard. */
void control_label(Control control, const uint16_t layout[LAYOUT_KEYS], Buffer *text);
void controls_read_layout(uint16_t layout[LAYOUT_KEYS]); /* the keyboard's, as in InputFrame */

typedef struct {
    Control controls[MAX_BOUND_CONTROLS];
    size_t count;
} Binding;

bool binding_has(const Binding *binding, Control control);
void binding_add(Binding *binding, Control control); /* once, and only while there is room */
/* What game.xml gives an action for one player, with the buttons for the first. Reports unknown
 * names, unless `diagnostics` is NULL. */
Binding binding_of_action(const ActionDef *action, int player, Diagnostics *diagnostics);
Binding binding_of_value(Value list); /* leaves out what it does not know */
Value binding_to_value(const Binding *binding);

void controls_check(const Game *game, Diagnostics *diagnostics); /* reports unknown names */
