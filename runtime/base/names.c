#include "base/names.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"

#include <string.h>

typedef struct Entry {
    struct Entry *same_hash;
    uint32_t length;
    uint32_t index; /* `name_index` reads the four bytes before the text */
    char text[];
} Entry;

struct Names {
    Arena arena;
    Map by_hash;
    uint32_t count;
};

Names *names_create(void) {
    return memory_zeroed(1, sizeof(Names));
}

void names_destroy(Names *names) {
    arena_free(&names->arena);
    map_free(&names->by_hash);
    free(names);
}

static uint64_t key_of(const char *text, size_t length) {
    return hash_bytes(text, length, 0) | 1;
}

Name names_find(const Names *names, const char *text, size_t length) {
    const Entry *entry = map_get(&names->by_hash, key_of(text, length));
    for (; entry; entry = entry->same_hash)
        if (entry->length == length && memcmp(entry->text, text, length) == 0) return entry->text;
    return NULL;
}

Name names_intern_bytes(Names *names, const char *text, size_t length) {
    Name known = names_find(names, text, length);
    if (known) return known;
    MapSlot *slot = map_insert(&names->by_hash, key_of(text, length));
    Entry *entry = arena_zeroed(&names->arena, 1, sizeof *entry + length + 1);
    entry->same_hash = slot->pointer;
    entry->length = length;
    entry->index = names->count++;
    memcpy(entry->text, text, length);
    slot->pointer = entry;
    return entry->text;
}

Name names_intern(Names *names, const char *text) {
    return names_intern_bytes(names, text, strlen(text));
}

Name names_admit(Names *names, const char *text, size_t length) {
    if (length > NAME_MAX_LENGTH || memchr(text, '\0', length)) return NULL;
    if (names->count >= NAME_MAX_COUNT) return names_find(names, text, length);
    return names_intern_bytes(names, text, length);
}

static inline char folded(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool names_alike(const char *a, const char *b) {
    for (;; a++, b++) {
        if (*a != *b) {
            while (*a == '_')
                a++;
            while (*b == '_')
                b++;
            if (folded(*a) != folded(*b)) return false;
        }
        if (!*a) return true;
    }
}

Name names_fold(Names *names, const char *text) {
    char letters[NAME_MAX_LENGTH];
    size_t length = 0;
    for (; *text && length < sizeof letters; text++)
        if (*text != '_') letters[length++] = folded(*text);
    return names_intern_bytes(names, letters, length);
}

int compare_names(const void *a, const void *b) {
    return strcmp(*(const Name *)a, *(const Name *)b);
}

void buffer_put_name(Buffer *buffer, Name name) {
    buffer_put_bytes(buffer, name, name ? strlen(name) : 0);
}

Name reader_name(Reader *reader, Names *names) {
    Reader text = reader_bytes(reader);
    if (!reader_left(&text)) return NULL;
    Name name = names_admit(names, text.next, reader_left(&text));
    if (!name) reader->failed = true;
    return name;
}
