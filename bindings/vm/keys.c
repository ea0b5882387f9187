#include "bindings/vm/keys.h"

#include <math.h>
#include <string.h>

#include "base/bytes.h"
#include "base/sort.h"
#include "bindings/vm/vm.h"

static const uint64_t SIGN_BIT = UINT64_C(1) << 63;

static Key key_of_string(Raw string) {
    Key key = {.kind = KEY_STRING};
    key.text = raw_text(string, &key.size);
    const uint8_t *bytes = (const uint8_t *)key.text;
    if (key.size >= sizeof key.rank) {
        key.rank = __builtin_bswap64(little_endian(bytes, sizeof key.rank));
        return key;
    }
    for (size_t i = 0; i < key.size; i++)
        key.rank |= (uint64_t)bytes[i] << (56 - 8 * i);
    return key;
}

static Key key_of_object(lua_State *L, Raw object) {
    raw_push(L, object);
    uint64_t serial = vm_serial(L, -1);
    lua_pop(L, 1);
    if (serial) return (Key){.kind = KEY_OBJECT, .rank = serial};
    /* The program's own functions move together, so their order holds in every process. */
    return (Key){.kind = KEY_BUILTIN, .rank = object.bits};
}

Key key_of(lua_State *L, Raw value) {
    switch (value.tag) {
    case RAW_INTEGER: return (Key){.kind = KEY_INTEGER, .rank = value.bits ^ SIGN_BIT};
    case RAW_FLOAT: {
        Key key = {.kind = KEY_FLOAT};
        memcpy(&key.number, &value.bits, sizeof key.number);
        return key;
    }
    case RAW_SHORT_STRING:
    case RAW_LONG_STRING: return key_of_string(value);
    case RAW_FALSE:
    case RAW_TRUE: return (Key){.kind = KEY_BOOLEAN, .rank = value.tag == RAW_TRUE};
    case RAW_ID: return (Key){.kind = KEY_ID, .rank = value.bits};
    default: return key_of_object(L, value);
    }
}

/* Exact, also for integers that no float holds. Negative if the integer is the smaller. */
static int compare_integer_with_float(const Key *integer, lua_Number number) {
    lua_Integer value = (lua_Integer)(integer->rank ^ SIGN_BIT);
    lua_Integer whole;
    if (!lua_numbertointeger(floor(number), &whole)) return number > 0 ? -1 : 1;
    if (value != whole) return value < whole ? -1 : 1;
    return floor(number) < number ? -1 : 0;
}

static bool unlike_before(const Key *a, const Key *b) {
    if (a->kind > KEY_FLOAT || b->kind > KEY_FLOAT) return a->kind < b->kind;
    if (a->kind == KEY_INTEGER) return compare_integer_with_float(a, b->number) < 0;
    return compare_integer_with_float(b, a->number) > 0;
}

static bool text_before(const Key *a, const Key *b) {
    int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
    return order ? order < 0 : a->size < b->size;
}

static inline bool before(const Key *a, const Key *b) {
    if (a->kind != b->kind) return unlike_before(a, b);
    if (a->rank != b->rank) return a->rank < b->rank;
    if (a->kind == KEY_STRING) return text_before(a, b);
    return a->kind == KEY_FLOAT && a->number < b->number;
}

bool key_before(const Key *a, const Key *b) {
    return before(a, b);
}

static inline bool sorts_before(const void *a, const void *b, const void *context) {
    (void)context;
    return before(a, b);
}

void keys_sort(Key *keys, size_t count, Key *scratch) {
    merge_sort(keys, count, (SortOrder){sizeof *keys, sorts_before, NULL, scratch});
}
