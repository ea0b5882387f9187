#include "media/input/controls.h"

#include "base/suggestion.h"

#include <SDL.h>

typedef struct {
    const char *name, *label;
} Naming;

/* From CONTROL_MOUSE on. The gamepad's names are those of SDL's controller mappings. */
static const Naming NAMINGS[CONTROL_COUNT - CONTROL_MOUSE] = {
    {"", ""},
    {"MouseLeft", "Left click"},
    {"MouseMiddle", "Middle click"},
    {"MouseRight", "Right click"},
    {"MouseBack", "Mouse back"},
    {"MouseForward", "Mouse forward"},
    {"WheelUp", "Wheel up"},
    {"WheelDown", "Wheel down"},
    {"a", "A"},
    {"b", "B"},
    {"x", "X"},
    {"y", "Y"},
    {"back", "Back"},
    {"guide", "Guide"},
    {"start", "Start"},
    {"leftstick", "Stick click"},
    {"rightstick", "Right stick click"},
    {"leftshoulder", "LB"},
    {"rightshoulder", "RB"},
    {"dpup", "D-pad up"},
    {"dpdown", "D-pad down"},
    {"dpleft", "D-pad left"},
    {"dpright", "D-pad right"},
    {"leftx-", "Stick left"},
    {"leftx+", "Stick right"},
    {"lefty-", "Stick up"},
    {"lefty+", "Stick down"},
    {"rightx-", "Right stick left"},
    {"rightx+", "Right stick right"},
    {"righty-", "Right stick up"},
    {"righty+", "Right stick down"},
    {"", ""},
    {"lefttrigger", "LT"},
    {"", ""},
    {"righttrigger", "RT"},
};

static const struct {
    const char *name;
    Control control;
} KEY_ALIASES[] = {
    {"Enter", SDL_SCANCODE_RETURN}, {"Esc", SDL_SCANCODE_ESCAPE}, {"Shift", SDL_SCANCODE_LSHIFT},
    {"Ctrl", SDL_SCANCODE_LCTRL},   {"Alt", SDL_SCANCODE_LALT},
};

typedef struct {
    char text[32];
} ControlName;

static Naming naming_of(Control control) {
    if (control >= CONTROL_MOUSE) return NAMINGS[control - CONTROL_MOUSE];
    const char *name = SDL_GetScancodeName(control);
    return (Naming){name, name};
}

/* Without spaces, since they separate the names in game.xml. Empty for an unused number. */
static ControlName name_of(Control control) {
    ControlName name = {{0}};
    size_t length = 0;
    for (const char *letter = naming_of(control).name; *letter; letter++)
        if (*letter != ' ' && length + 1 < sizeof name.text) name.text[length++] = *letter;
    return name;
}

static Control find_control(bool gamepad, const char *name, Buffer *why) {
    Control first = gamepad ? CONTROL_BUTTON : 1;
    Control end = gamepad ? CONTROL_COUNT : CONTROL_BUTTON;
    for (Control control = first; *name && control < end; control++)
        if (SDL_strcasecmp(name_of(control).text, name) == 0) return control;
    for (size_t i = 0; !gamepad && i < COUNT_OF(KEY_ALIASES); i++)
        if (SDL_strcasecmp(KEY_ALIASES[i].name, name) == 0) return KEY_ALIASES[i].control;

    Suggestion suggestion = {.wrong = name};
    for (Control control = first; control < end; control++)
        if (*naming_of(control).name) suggestion_offer(&suggestion, name_of(control).text);
    buffer_printf(why, "there is no %s '%s'%s", gamepad ? "gamepad button" : "key", name,
                  suggestion_text(&suggestion));
    return NO_CONTROL;
}

Control control_parse(const char *text, Buffer *why) {
    if (strncmp(text, "key:", 4) == 0) return find_control(false, text + 4, why);
    if (strncmp(text, "button:", 7) == 0) return find_control(true, text + 7, why);
    buffer_printf(why, "a control is written like 'key:Space' or 'button:a', not '%s'", text);
    return NO_CONTROL;
}

void control_format(Control control, Buffer *text) {
    buffer_append_text(text, control_is_gamepad(control) ? "button:" : "key:");
    buffer_append_text(text, name_of(control).text);
}

void control_label(Control control, const uint16_t layout[LAYOUT_KEYS], Buffer *text) {
    SDL_Keycode letter = control < LAYOUT_KEYS ? layout[control] : 0;
    buffer_append_text(text, letter ? SDL_GetKeyName(letter) : naming_of(control).label);
}

/* A keyboard for another alphabet has the US letters printed on it as well. */
void controls_read_layout(uint16_t layout[LAYOUT_KEYS]) {
    const SDL_Keycode last_latin = 0x24f;
    for (int key = 0; key < LAYOUT_KEYS; key++) {
        SDL_Keycode letter = SDL_GetKeyFromScancode(key);
        bool differs = strcmp(SDL_GetKeyName(letter), SDL_GetScancodeName(key)) != 0;
        layout[key] = differs && letter > ' ' && letter <= last_latin ? (uint16_t)letter : 0;
    }
}

bool binding_has(const Binding *binding, Control control) {
    for (size_t i = 0; i < binding->count; i++)
        if (binding->controls[i] == control) return true;
    return false;
}

void binding_add(Binding *binding, Control control) {
    if (binding_has(binding, control)) return;
    if (control && binding->count < MAX_BOUND_CONTROLS)
        binding->controls[binding->count++] = control;
}

static void add_named(Binding *binding, const ActionDef *action, const char *names, bool gamepad,
                      Diagnostics *diagnostics) {
    char *copy = memory_copy_text(names ? names : "");
    char *rest = NULL;
    const char *const blanks = " \t\r\n";
    for (char *name = strtok_r(copy, blanks, &rest); name; name = strtok_r(NULL, blanks, &rest)) {
        Buffer why = {0};
        binding_add(binding, find_control(gamepad, name, &why));
        if (why.size && diagnostics)
            report_error(diagnostics, action->source, "action '%s': %s", action->name, why.bytes);
        buffer_free(&why);
    }
    free(copy);
}

Binding binding_of_action(const ActionDef *action, int player, Diagnostics *diagnostics) {
    Binding binding = {0};
    add_named(&binding, action, action->keys[player], false, diagnostics);
    if (player == 0) add_named(&binding, action, action->buttons, true, diagnostics);
    return binding;
}

Binding binding_of_value(Value list) {
    Binding binding = {0};
    Buffer ignored = {0};
    for (size_t i = 0; i < value_count(list) && i < MAX_BOUND_CONTROLS; i++) {
        const char *text = value_text(value_item(list, i));
        if (text) binding_add(&binding, control_parse(text, &ignored));
    }
    buffer_free(&ignored);
    return binding;
}

Value binding_to_value(const Binding *binding) {
    Value list = value_list();
    for (size_t i = 0; i < binding->count; i++) {
        Buffer text = {0};
        control_format(binding->controls[i], &text);
        value_append(list, value_string(text.bytes));
        buffer_free(&text);
    }
    return list;
}

void controls_check(const Game *game, Diagnostics *diagnostics) {
    static const char topic[] = "controls";
    Name outer = diagnostics_begin(diagnostics, topic);
    for (size_t i = 0; i < game->actions.count; i++)
        for (int player = 0; player < MAX_PLAYERS; player++)
            binding_of_action(&game->actions.items[i], player, diagnostics);
    diagnostics_end(diagnostics, outer);
}
