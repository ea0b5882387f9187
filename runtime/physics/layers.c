#include "physics/internal.h"

#include <string.h>

/* Each query names its layers, and for so few letters a call of the C library is slower. */
static bool spelt(const char *name, const char *text, size_t length) {
    size_t same = 0;
    while (same < length && name[same] == text[same])
        same++;
    return same == length && name[length] == '\0';
}

static int find_layer(const Physics *physics, const char *text, size_t length) {
    for (int i = 0; i < physics->layer_count; i++)
        if (spelt(physics->layers[i].name, text, length)) return i;
    return -1;
}

int layers_index(Physics *physics, const char *name) {
    if (!name || !*name) return DEFAULT_LAYER_INDEX;
    int index = find_layer(physics, name, strlen(name));
    if (index >= 0) return index;
    Name kept = names_admit(physics->world->names, name, strlen(name));
    if (physics->layer_count == MAX_LAYERS || !kept) {
        report_error(physics->world->diagnostics, NO_SOURCE,
                     "there is no room for the layer '%.80s': a game can have %d", name,
                     MAX_LAYERS);
        return DEFAULT_LAYER_INDEX;
    }
    physics->layers[physics->layer_count].name = kept;
    return physics->layer_count++;
}

LayerSet layers_of_list(Physics *physics, Value names) {
    LayerSet set = 0;
    for (size_t i = 0; i < value_count(names); i++) {
        const char *name = value_text(value_item(names, i));
        if (!name || strcmp(name, "none") == 0) continue;
        set |= strcmp(name, "all") == 0 ? ALL_LAYERS : (LayerSet)1 << layers_index(physics, name);
    }
    return set;
}

LayerSet layers_find(const Physics *physics, const char *names) {
    LayerSet set = 0;
    while (*names) {
        size_t length = 0;
        while (names[length] && names[length] != ' ' && names[length] != ',')
            length++;
        if (spelt("all", names, length)) return ALL_LAYERS;
        int index = find_layer(physics, names, length);
        if (index >= 0) set |= (LayerSet)1 << index;
        names += length + (names[length] != '\0');
    }
    return set;
}
