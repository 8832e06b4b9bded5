#include "engine/restrictions/restrictions.h"

#include <stdio.h>
#include <string.h>

#include "base/text/text.h"

typedef struct {
    const ek_setup *setup;
    ek_arena *arena;
    ek_restriction *items;
    size_t count;
    char field[sizeof((ek_error *)0)->field];
} ban_list;

static bool find_sides(const ban_list *list, const char *typed, unsigned *sides, ek_error *error) {
    const ek_setup *setup = list->setup;
    *sides = (1U << setup->side_count) - 1;
    if (ek_name_matches(typed, "*")) return true;
    int side = ek_name_find(typed, setup->outcomes, setup->side_count);
    if (side < 0) {
        ek_fail(error, EK_BAD_REQUEST, list->field, "This game has no side \"%.80s\".", typed);
        return ek_suggest_name(error, typed, setup->outcomes, setup->side_count);
    }
    *sides = 1U << side;
    return (setup->choosers & *sides) != 0 ||
           ek_fail(error, EK_BAD_REQUEST, list->field,
                   "The side \"%s\" never makes a choice in this game, so it has no option to ban. Leave it out.",
                   setup->outcomes[side]);
}

static bool add_ban(ban_list *list, unsigned sides, const ek_value *name, ek_error *error) {
    if (name->kind == EK_NULL || name->kind >= EK_LIST)
        return ek_fail(error, EK_BAD_REQUEST, list->field,
                       "A ban names an option by its text, such as \"witch\" or \"buy:witch\". For a table, give its "
                       "name, or write it out in quotes, as in \"{1, 2}\".");
    if (list->count == EK_MAX_BANS)
        return ek_fail(error, EK_BAD_REQUEST, list->field, "A request may ban up to %d options.", EK_MAX_BANS);
    ek_bytes text = {0};
    if (name->kind == EK_TEXT) {
        ek_bytes_add_text(&text, name->text);
    } else {
        ek_value_describe(name, &text);
    }
    list->items[list->count++] =
        (ek_restriction){EK_BAN, sides, NULL, ek_arena_text(list->arena, ek_bytes_text(&text))};
    list->arena->failed |= text.failed;
    ek_bytes_free(&text);
    return true;
}

static bool add_bans(ban_list *list, const ek_value *entry, ek_error *error) {
    unsigned sides = 0;
    if (!find_sides(list, entry->name, &sides, error)) return false;
    if (entry->kind != EK_LIST) return add_ban(list, sides, entry, error);
    EK_EACH (name, entry)
        if (!add_ban(list, sides, name, error)) return false;
    return true;
}

bool ek_bans_resolve(const ek_setup *setup, const ek_value *ban, const char *field, ek_arena *arena,
                     const ek_restrictions **bans, ek_error *error) {
    *bans = NULL;
    if (ban == NULL || ban->kind == EK_NULL) return true;
    if (ban->kind != EK_OBJECT)
        return ek_fail(error, EK_BAD_REQUEST, field, "%s lists options by side, as in {\"%s\": [\"witch\"]}.", field,
                       setup->outcomes[0]);
    ban_list list = {.setup = setup, .arena = arena, .items = ek_arena_alloc(arena, EK_MAX_BANS, sizeof *list.items)};
    ek_restrictions *resolved = ek_arena_alloc(arena, 1, sizeof *resolved);
    if (list.items == NULL || resolved == NULL) return ek_fail_memory(error);
    EK_EACH (entry, ban) {
        snprintf(list.field, sizeof list.field, "%s.%s", field, entry->name);
        if (entry->kind != EK_NULL && !add_bans(&list, entry, error)) return false;
    }
    *resolved = (ek_restrictions){list.items, list.count};
    if (list.count > 0) *bans = resolved;
    return !arena->failed || ek_fail_memory(error);
}

const ek_restrictions *ek_restrictions_with(const ek_restrictions *base, ek_restriction more, ek_arena *arena) {
    size_t count = base != NULL ? base->count : 0;
    ek_restriction *items = ek_arena_alloc(arena, count + 1, sizeof *items);
    ek_restrictions *extended = ek_arena_alloc(arena, 1, sizeof *extended);
    if (more.tag != NULL) more.tag = ek_arena_text(arena, more.tag);
    more.name = ek_arena_text(arena, more.name);
    if (items == NULL || extended == NULL || arena->failed) return NULL;
    for (size_t i = 0; i < count; i++) items[i] = base->items[i];
    items[count] = more;
    *extended = (ek_restrictions){items, count + 1};
    return extended;
}

const char *ek_restricted_name(const ek_restriction *restriction, size_t side, const char *tag) {
    if ((restriction->sides >> side & 1) == 0) return NULL;
    if (restriction->tag != NULL) return strcmp(restriction->tag, tag) == 0 ? restriction->name : NULL;
    size_t length = strlen(tag);
    bool tagged = length > 0 && strncmp(restriction->name, tag, length) == 0 && restriction->name[length] == ':';
    return restriction->name + (tagged ? length + 1 : 0);
}

const char *ek_restricted_side(const ek_setup *setup, const ek_restriction *restriction) {
    return __builtin_popcount(restriction->sides) > 1 ? "any side" : setup->outcomes[__builtin_ctz(restriction->sides)];
}

static bool are_told_together(const ek_restriction *a, const ek_restriction *b) {
    return a->kind == b->kind && a->sides == b->sides;
}

static void describe_run(const ek_setup *setup, const ek_restriction *run, size_t count, ek_bytes *words) {
    enum { MOST_NAMED = 6 };
    bool several = __builtin_popcount(run->sides) > 1, banned = run->kind == EK_BAN;
    if (several) {
        ek_bytes_add_text(words, banned ? " No side may take" : " Every side must always take");
    } else {
        ek_bytes_format(words, " The side %s %s take", ek_restricted_side(setup, run),
                        banned ? "may not" : "must always");
    }
    size_t named = count <= MOST_NAMED ? count : MOST_NAMED - 1;
    for (size_t i = 0; i < named; i++)
        ek_bytes_format(words, "%s \"%.80s\"", i == 0 ? "" : i + 1 < count ? "," : " or", run[i].name);
    if (named < count) ek_bytes_format(words, " or %zu more", count - named);
    ek_bytes_add_byte(words, '.');
}

void ek_restrictions_describe(const ek_setup *setup, const ek_restrictions *restrictions, ek_bytes *words) {
    for (size_t start = 0, end = 0; restrictions != NULL && start < restrictions->count; start = end) {
        const ek_restriction *run = &restrictions->items[start];
        while (end < restrictions->count && are_told_together(run, &restrictions->items[end])) end++;
        if (run->kind != EK_WATCH) describe_run(setup, run, end - start, words);
    }
}

void ek_restrictions_pack(const ek_restrictions *restrictions, ek_bytes *out) {
    size_t count = restrictions != NULL ? restrictions->count : 0;
    ek_pack_unsigned(out, count);
    for (size_t i = 0; i < count; i++) {
        const ek_restriction *item = &restrictions->items[i];
        ek_pack_unsigned(out, item->kind);
        ek_pack_unsigned(out, item->sides);
        ek_pack_unsigned(out, item->tag != NULL);
        ek_pack_text(out, item->tag != NULL ? item->tag : "");
        ek_pack_text(out, item->name);
    }
}
