#include "cli/check_mods.h"

#include "media/input/controls.h"

typedef struct {
    const Mod *mod;
    const ActionDef *action;
    Binding binding;
} Claim;

typedef ARRAY(Claim) Claims;

static Control shared_control(const Binding *a, const Binding *b) {
    for (size_t i = 0; i < a->count; i++)
        for (size_t k = 0; k < b->count; k++)
            if (a->controls[i] == b->controls[k]) return a->controls[i];
    return NO_CONTROL;
}

static bool differ(Name a, Name b) {
    return a && b && !names_alike(a, b);
}

static void compare_claims(Diagnostics *diagnostics, const Claim *earlier, const Claim *later) {
    const ActionDef *first = earlier->action, *second = later->action;
    Name first_id = earlier->mod->manifest.id, second_id = later->mod->manifest.id;
    if (names_alike(first->name, second->name)) {
        bool overwrites = differ(first->buttons, second->buttons);
        for (size_t i = 0; i < MAX_PLAYERS; i++)
            overwrites = overwrites || differ(first->keys[i], second->keys[i]);
        if (overwrites)
            report_warning(diagnostics, second->source,
                           "the unrelated mods '%s' and '%s' both bind '%s'; this overwrites %s:%d",
                           first_id, second_id, second->name, first->source.file,
                           first->source.line);
        return;
    }
    Control shared = shared_control(&earlier->binding, &later->binding);
    if (shared == NO_CONTROL) return;
    Buffer control = {0};
    control_format(shared, &control);
    report_warning(diagnostics, second->source,
                   "the unrelated mods '%s' and '%s' both use %s, for '%s' and '%s'", first_id,
                   second_id, control.bytes, first->name, second->name);
    buffer_free(&control);
}

static void add_claim(Content *content, Claims *claims, const Mod *mod, const ActionDef *action) {
    Claim claim = {mod, action, binding_of_action(action, 0, NULL)};
    array_each (earlier, claims)
        if (earlier->mod != mod && !package_builds_on(mod->package, earlier->mod->package))
            compare_claims(content->diagnostics, earlier, &claim);
    array_push(claims, claim);
}

void check_rival_bindings(Content *content) {
    Claims claims = {0};
    for (size_t layer = LAYER_FIRST_MOD; layer < files_package_count(content->files); layer++) {
        const Mod *mod = mods_find(content->mods, files_package(content->files, layer)->id);
        array_each (action, &mod->manifest.additions.actions)
            add_claim(content, &claims, mod, action);
    }
    array_free(&claims);
}
