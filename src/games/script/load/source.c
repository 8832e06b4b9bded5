#include "games/script/load/source.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "games/script/load/tokens.h"

enum { LONGEST_STRING_MENTION = 32 };

typedef struct {
    bool after_dot;   /* the next name is a field */
    bool after_local; /* the next name is a new variable */
    bool after_function;
    bool in_declaration, before_parameters;
    ek_bytes mentions, targets;
} scanner;

static void scan_token(scanner *scan, const script_token *token, const script_token *next) {
    script_mention found = {.text = token->text, .length = token->length, .line = token->line};
    bool is_local = script_token_is(token, "local"), is_function = script_token_is(token, "function");
    if (token->kind == SCRIPT_TOKEN_NAME && !is_local && !is_function) {
        found.declares_local = scan->in_declaration;
        ek_bytes_add(&scan->mentions, &found, sizeof found);
        bool target = *next->text == ',' || (next->text[0] == '=' && next->text[1] != '=') || scan->after_function;
        if (target && !scan->after_dot && !scan->after_local) ek_bytes_add(&scan->targets, &found, sizeof found);
    } else if (token->kind == SCRIPT_TOKEN_STRING && token->length - 2 <= LONGEST_STRING_MENTION) {
        found.text++;
        found.length -= 2;
        found.is_string = true;
        ek_bytes_add(&scan->mentions, &found, sizeof found);
    }
    scan->after_local = is_local || (is_function && scan->after_local);
    bool list_goes_on = is_function || *token->text == ',' || (token->kind == SCRIPT_TOKEN_NAME && *next->text == ',');
    bool opens_parameters = scan->before_parameters && *token->text == '(';
    scan->before_parameters = is_function || (scan->before_parameters && !opens_parameters);
    scan->in_declaration =
        opens_parameters || is_local || script_token_is(token, "for") || (scan->in_declaration && list_goes_on);
    scan->after_function = is_function;
    scan->after_dot = script_token_is(token, ".");
}

static int compare_names(const script_mention *a, const script_mention *b) {
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    return memcmp(a->text, b->text, a->length);
}

static int compare_mentions(const void *left, const void *right) {
    const script_mention *a = left, *b = right;
    int order = compare_names(a, b);
    return order != 0 ? order : (a->text > b->text) - (a->text < b->text);
}

/* Frees `found`. */
static const script_mention *keep_sorted(ek_bytes *found, ek_arena *arena, size_t *count) {
    script_mention *mentions = ek_arena_alloc(arena, found->size / sizeof *mentions + 1, sizeof *mentions);
    arena->failed |= found->failed;
    *count = arena->failed ? 0 : found->size / sizeof *mentions;
    if (*count > 0) qsort(memcpy(mentions, found->data, found->size), *count, sizeof *mentions, compare_mentions);
    ek_bytes_free(found);
    return mentions;
}

void script_source_scan(const char *text, ek_arena *arena, script_source *source, ek_bytes *rewritten) {
    scanner scan = {0};
    const char *copied = text;
    for (script_token token = script_first_token(text), next; token.kind != SCRIPT_TOKEN_END; token = next) {
        next = script_next_token(&token);
        scan_token(&scan, &token, &next);
        if (*token.text != '#') continue;
        ek_bytes_add(rewritten, copied, (size_t)(token.text - copied));
        ek_bytes_add_text(rewritten, " true^");
        copied = token.text + 1;
    }
    ek_bytes_add_text(rewritten, copied);
    source->mentions = keep_sorted(&scan.mentions, arena, &source->mention_count);
    source->targets = keep_sorted(&scan.targets, arena, &source->target_count);
}

/* How many of the mentions come before those of `name` below `line`. */
static size_t count_through(const script_mention *mentions, size_t count, const char *name, int line) {
    script_mention wanted = {.text = name, .length = strlen(name)};
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = compare_names(&mentions[middle], &wanted);
        if (order < 0 || (order == 0 && mentions[middle].line <= line))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const script_mention *script_source_find(const script_source *source, const char *name, int line, size_t *count) {
    size_t first = count_through(source->mentions, source->mention_count, name, line - 1);
    *count = count_through(source->mentions, source->mention_count, name, INT_MAX) - first;
    return *count > 0 ? &source->mentions[first] : NULL;
}

bool script_source_mentions(const script_source *source, const char *name) {
    size_t count = 0;
    return script_source_find(source, name, 1, &count) != NULL;
}

script_lines script_source_assignments(const script_source *source, const char *name, int from_line, int to_line) {
    size_t first = count_through(source->targets, source->target_count, name, from_line - 1);
    size_t end = count_through(source->targets, source->target_count, name, to_line);
    return first < end ? (script_lines){source->targets[first].line, source->targets[end - 1].line} : (script_lines){0};
}

bool script_source_reaches_globals(const script_source *source) {
    return script_source_mentions(source, "_G") || script_source_mentions(source, "_ENV");
}
