#include "base/text.h"

#include "base/hash.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { ID_MAX_LENGTH = 64 };

size_t text_bom_size(const char *text, size_t length) {
    return length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

Span text_trim(const char *text, size_t length) {
    for (; length && isspace((unsigned char)*text); length--)
        text++;
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return (Span){text, length};
}

Name text_name(Names *names, const char *text) {
    if (!text || text_is_blank(text)) return NULL;
    Span trimmed = text_trim(text, strlen(text));
    return names_intern_bytes(names, trimmed.start, trimmed.length);
}

bool text_is_blank(const char *text) {
    return !text[strspn(text, WHITESPACE)];
}

bool text_next(const char **text, const char *separators, Span *word) {
    while (**text) {
        size_t length = strcspn(*text, separators);
        *word = text_trim(*text, length);
        *text += length + ((*text)[length] != '\0');
        if (word->length) return true;
    }
    return false;
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(text + length - suffix_length, suffix) == 0;
}

const char *text_until(const char *text, char letter) {
    return text + strcspn(text, (const char[]){letter, '\0'});
}

const char *text_find(Span text, const char *wanted) {
    size_t length = strlen(wanted);
    for (size_t at = 0; at + length <= text.length; at++)
        if (memcmp(text.start + at, wanted, length) == 0) return text.start + at;
    return NULL;
}

const char *text_find_any_case(const char *text, const char *wanted) {
    for (; !text_starts_with(text, wanted); text++)
        if (!*text) return NULL;
    return text;
}

bool text_matches(const char *text, Span pattern) {
    size_t at = 0;
    size_t after_star = 0;
    const char *retry = NULL; /* the end of what the last star has taken */
    while (*text || at < pattern.length) {
        int wanted = at < pattern.length ? tolower((unsigned char)pattern.start[at]) : '\0';
        if (wanted == '*') {
            after_star = ++at;
            retry = text;
        } else if (*text && (wanted == '?' || wanted == tolower((unsigned char)*text))) {
            at++;
            text++;
        } else if (retry && *retry) {
            at = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return true;
}

static uint64_t key_without(Span text, char ignored) {
    uint64_t key = 0xcbf29ce484222325U; /* FNV-1a */
    for (size_t i = 0; i < text.length; i++) {
        unsigned letter = (unsigned char)text.start[i];
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
        if (text.start[i] != ignored) key = (key ^ letter) * 0x100000001b3U;
    }
    return hash_integer(key) | 1;
}

static bool is_ascii(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (text[i] & 0x80) return false;
    return true;
}

static utf8proc_int32_t to_lower_case(utf8proc_int32_t letter, void *unused) {
    (void)unused;
    return utf8proc_tolower(letter);
}

uint64_t text_key(const char *text, size_t length) {
    utf8proc_uint8_t *plain = NULL;
    utf8proc_ssize_t size = -1;
    if (!is_ascii(text, length))
        size = utf8proc_map_custom((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &plain,
                                   UTF8PROC_STABLE | UTF8PROC_COMPOSE, to_lower_case, NULL);
    uint64_t key = key_without(size < 0 ? (Span){text, length} : (Span){(char *)plain, size}, '\0');
    free(plain);
    return key;
}

bool text_is_same(const char *a, const char *b) {
    return text_key(a, strlen(a)) == text_key(b, strlen(b));
}

uint64_t text_key_alike(Span text) {
    return key_without(text, '_');
}

int text_compare_naturally(const char *a, const char *b) {
    while (*a && *b) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            char *a_end, *b_end;
            unsigned long long left = strtoull(a, &a_end, 10);
            unsigned long long right = strtoull(b, &b_end, 10);
            if (left != right) return left < right ? -1 : 1;
            a = a_end;
            b = b_end;
        } else if (tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
            a++;
            b++;
        } else {
            break;
        }
    }
    return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

bool text_is_id(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("-_.", text[length])))
        length++;
    bool is_reserved = *text == '.' || strcasecmp(text, "std") == 0;
    return length && length <= ID_MAX_LENGTH && !text[length] && !is_reserved;
}
