#include "content/locale/plural.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *at;
    uint64_t n;
    int depth;
    bool failed;
} Parser;

enum { OR, AND, EQUAL, UNEQUAL, AT_MOST, AT_LEAST, LESS, MORE, ADD, SUBTRACT, TIMES, OVER, MODULO };

static const struct {
    const char *sign;
    int precedence;
} OPERATORS[] = {
    [OR] = {"||", 1},      [AND] = {"&&", 2},      [EQUAL] = {"==", 3}, [UNEQUAL] = {"!=", 3},
    [AT_MOST] = {"<=", 4}, [AT_LEAST] = {">=", 4}, [LESS] = {"<", 4},   [MORE] = {">", 4},
    [ADD] = {"+", 5},      [SUBTRACT] = {"-", 5},  [TIMES] = {"*", 6},  [OVER] = {"/", 6},
    [MODULO] = {"%", 6},
};

static uint64_t apply(size_t operation, uint64_t a, uint64_t b) {
    switch (operation) {
    case OR: return a || b;
    case AND: return a && b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case LESS: return a < b;
    case MORE: return a > b;
    case ADD: return a + b;
    case SUBTRACT: return a - b;
    case TIMES: return a * b;
    case OVER: return b ? a / b : 0;
    default: return b ? a % b : 0;
    }
}

static bool take(Parser *parser, const char *sign) {
    parser->at += strspn(parser->at, WHITESPACE);
    if (parser->failed || strncmp(parser->at, sign, strlen(sign)) != 0) return false;
    parser->at += strlen(sign);
    return true;
}

static uint64_t read_choice(Parser *parser);

static uint64_t read_operand(Parser *parser) {
    int negations = 0;
    while (take(parser, "!"))
        negations++;
    uint64_t value = 0;
    if (take(parser, "n")) {
        value = parser->n;
    } else if (take(parser, "(")) {
        value = read_choice(parser);
        if (!take(parser, ")")) parser->failed = true;
    } else if (isdigit((unsigned char)*parser->at)) {
        char *end;
        value = strtoull(parser->at, &end, 10);
        parser->at = end;
    } else {
        parser->failed = true;
    }
    while (negations--)
        value = !value;
    return value;
}

/* Takes the operators that bind more tightly than `precedence`. */
static uint64_t read_operations(Parser *parser, int precedence) {
    uint64_t value = read_operand(parser);
    for (size_t i = 0; i < COUNT_OF(OPERATORS);) {
        if (OPERATORS[i].precedence > precedence && take(parser, OPERATORS[i].sign)) {
            value = apply(i, value, read_operations(parser, OPERATORS[i].precedence));
            i = 0;
        } else {
            i++;
        }
    }
    return value;
}

static uint64_t read_choice(Parser *parser) {
    if (++parser->depth > PLURAL_MAX_DEPTH) parser->failed = true;
    uint64_t value = read_operations(parser, 0);
    if (take(parser, "?")) {
        uint64_t if_true = read_choice(parser);
        if (!take(parser, ":")) parser->failed = true;
        uint64_t if_false = read_choice(parser);
        value = value ? if_true : if_false;
    }
    parser->depth--;
    return value;
}

bool plural_form(const char *rule, uint64_t n, uint64_t *form) {
    Parser parser = {rule, n, .failed = strlen(rule) > PLURAL_MAX_LENGTH};
    *form = read_choice(&parser);
    return take(&parser, ";") || (!parser.failed && !*parser.at);
}
