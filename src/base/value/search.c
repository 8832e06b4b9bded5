#include "base/value/search.h"

#include <string.h>

#include "base/text/text.h"
#include "base/value/path.h"

enum { LONGEST_PATH = 400 };

typedef struct {
    const ek_value *value;
    const char *step;             /* its name if no other has that, else its position */
    bool shares_name, shares_key; /* with a later one: exactly, or once spelling is forgiven */
} entry;

typedef struct {
    entry *entries;
    ek_text_map by_name, by_key; /* positions count as names */
} table_index;

typedef struct {
    ek_path_finder *finder;
    ek_bytes path; /* to the table being searched, with a dot after it */
    const ek_path_match *first, **end;
    struct {
        const ek_value *table;
        const char *rest; /* of the pattern */
        bool is_ambiguous;
    } miss; /* the first of those that got furthest */
} search;

static void index_name(ek_arena *arena, table_index *index, entry *child) {
    const char *name = ek_path_name(child->value);
    if (name == NULL) return;
    const entry *namesake = ek_text_map_add(&index->by_name, arena, NULL, name, child);
    const entry *alike = ek_text_map_add(&index->by_key, arena, NULL, ek_name_key(arena, name), child);
    if (namesake != NULL) child->shares_name = index->entries[namesake - index->entries].shares_name = true;
    if (alike != NULL) index->entries[alike - index->entries].shares_key = true;
    child->step = name;
}

static const table_index *index_of(ek_path_finder *finder, const ek_value *table) {
    const table_index *known = ek_text_map_get(&finder->index, table, "");
    if (known != NULL) return known;
    ek_arena *arena = finder->arena;
    table_index *index = ek_arena_alloc(arena, 1, sizeof *index);
    entry *entries = ek_arena_alloc(arena, table->count, sizeof *entries), *next = entries;
    if (index == NULL || entries == NULL) return NULL;
    index->entries = entries;
    EK_EACH (child, table) {
        next->value = child;
        index_name(arena, index, next++);
    }
    for (size_t i = 0; table->kind == EK_LIST && i < table->count; i++) {
        entry *by_position = ek_arena_alloc(arena, 1, sizeof *by_position);
        if (by_position == NULL) return NULL;
        *by_position = (entry){.value = entries[i].value, .step = ek_arena_format(arena, "%zu", i + 1)};
        /* A leading zero tells a position from an item that has that number for its name. */
        while (!arena->failed && ek_text_map_add(&index->by_name, arena, NULL, by_position->step, by_position) != NULL)
            by_position->step = ek_arena_format(arena, "0%s", by_position->step);
        if (entries[i].step == NULL || entries[i].shares_name) entries[i].step = by_position->step;
    }
    ek_text_map_add(&finder->index, arena, table, "", index);
    return index;
}

static void note_miss(search *state, const ek_value *table, const char *rest, bool is_ambiguous) {
    if (state->miss.rest != NULL && rest <= state->miss.rest) return;
    state->miss.table = table;
    state->miss.rest = rest;
    state->miss.is_ambiguous = is_ambiguous;
}

static void add_match(search *state, const ek_value *value) {
    ek_arena *arena = state->finder->arena;
    ek_path_match *match = ek_arena_alloc(arena, 1, sizeof *match);
    if (match == NULL) return;
    *match = (ek_path_match){.path = ek_arena_text(arena, ek_bytes_text(&state->path)), .value = value};
    *state->end = match;
    state->end = &match->next;
}

static bool search_table(search *state, const ek_value *table, const char *pattern);

/* `rest` is empty, or starts with a dot. */
static bool search_child(search *state, const entry *child, const char *rest) {
    size_t before = state->path.size;
    ek_bytes_add_text(&state->path, child->step);
    if (*rest == '\0')
        add_match(state, child->value);
    else
        ek_bytes_add_byte(&state->path, '.');
    bool found = *rest == '\0' || search_table(state, child->value, rest + 1);
    state->path.size = before;
    return found;
}

static const entry *find_child(const table_index *index, const char *step, bool *is_ambiguous) {
    const entry *child = ek_text_map_get(&index->by_name, NULL, step);
    bool is_shared = child != NULL && child->shares_name;
    if (child == NULL) {
        ek_arena brief = {0};
        child = ek_text_map_get(&index->by_key, NULL, ek_name_key(&brief, step));
        is_shared = child != NULL && child->shares_key;
        ek_arena_free(&brief);
    }
    *is_ambiguous |= is_shared;
    return is_shared ? NULL : child;
}

/* A name may hold dots of its own, so the step grows until it leads somewhere. */
static bool search_table(search *state, const ek_value *table, const char *pattern) {
    const table_index *index = ek_first(table) != NULL ? index_of(state->finder, table) : NULL;
    char step[LONGEST_PATH + 1];
    bool is_ambiguous = false, found = false;
    for (const char *end = strchrnul(pattern, '.'); index != NULL; end = strchrnul(end + 1, '.')) {
        *(char *)mempcpy(step, pattern, (size_t)(end - pattern)) = '\0';
        const entry *child = find_child(index, step, &is_ambiguous);
        if (child != NULL && search_child(state, child, end)) return true;
        if (*end == '\0') break;
    }
    size_t length = strcspn(pattern, ".");
    *(char *)mempcpy(step, pattern, length) = '\0';
    for (size_t i = 0; index != NULL && strchr(step, '*') != NULL && i < table->count; i++) {
        const entry *child = &index->entries[i];
        const char *name = ek_path_name(child->value);
        if (ek_pattern_matches(step, name != NULL ? name : child->step))
            found |= search_child(state, child, pattern + length);
    }
    if (!found) note_miss(state, table, pattern, is_ambiguous);
    return found;
}

static void suggest_child(ek_arena *arena, const ek_value *table, const char *step, ek_error *error) {
    const char **names = ek_arena_alloc(arena, table->count, sizeof *names);
    size_t count = 0;
    EK_EACH (child, table)
        if (names != NULL && ek_path_name(child) != NULL) names[count++] = ek_path_name(child);
    ek_suggest_name(error, step, names, count);
    if (table->kind == EK_LIST) ek_error_append(error, " Its positions run from 1 to %u.", table->count);
}

static void explain_miss(const search *state, const char *rule, const char *pattern, const char *field,
                         ek_error *error) {
    ek_arena *arena = state->finder->arena;
    const ek_value *table = state->miss.table;
    const char *rest = state->miss.rest, *step = ek_arena_text_n(arena, rest, strcspn(rest, "."));
    const char *place =
        rest == pattern ? rule : ek_arena_format(arena, "%s.%.*s", rule, (int)(rest - pattern - 1), pattern);
    if (state->miss.is_ambiguous) {
        ek_fail(error, EK_BAD_REQUEST, field, "More than one entry of %s is named \"%.80s\". Use its %s.", place, step,
                table->kind == EK_LIST ? "position, from 1" : "exact spelling");
    } else if (ek_first(table) == NULL) {
        ek_fail(error, EK_BAD_REQUEST, field, "%s is %s, so it has no \"%.80s\".", place,
                table->kind < EK_LIST ? "a single value" : "empty", step);
    } else {
        ek_fail(error, EK_BAD_REQUEST, field, "%s has no \"%.80s\".", place, step);
        suggest_child(arena, table, step, error);
    }
}

static const ek_path_match *run(search *state, const ek_value *table, const char *pattern) {
    state->end = &state->first;
    if (strlen(pattern) <= LONGEST_PATH) search_table(state, table, pattern);
    state->finder->arena->failed |= state->path.failed;
    ek_bytes_free(&state->path);
    return state->finder->arena->failed ? NULL : state->first;
}

const ek_path_match *ek_path_find(ek_path_finder *finder, const ek_value *table, const char *pattern) {
    return run(&(search){.finder = finder}, table, pattern);
}

const ek_path_match *ek_path_expand(ek_path_finder *finder, const char *rule, const ek_value *table,
                                    const char *pattern, const char *field, ek_error *error) {
    search state = {.finder = finder};
    const ek_path_match *matches = run(&state, table, pattern);
    if (finder->arena->failed)
        ek_fail_memory(error);
    else if (strlen(pattern) > LONGEST_PATH)
        ek_fail(error, EK_BAD_REQUEST, field, "A path may have %d characters, and this one has more.", LONGEST_PATH);
    else if (matches == NULL)
        explain_miss(&state, rule, pattern, field, error);
    return matches;
}
