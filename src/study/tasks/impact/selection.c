#include "study/tasks/impact/selection.h"

#include <math.h>
#include <string.h>

#include "base/text/map.h"
#include "base/text/text.h"
#include "engine/restrictions/restrictions.h"

bool ek_names_option(const char *typed, const ek_option_usage *option) {
    const char *wanted = ek_restricted_name(&(ek_restriction){.sides = 1, .name = typed}, 0, option->tag);
    return strcmp(wanted, option->name) == 0;
}

static const char *key_of(const ek_option_usage *option, ek_arena *arena) {
    return ek_arena_format(arena, "%s\n%s", option->tag, option->name); /* no name has a line break */
}

/* A side that play never offered it to counts in the mean of the offers. */
static void add_sides(ek_option_usage *option, const ek_option_usage *more) {
    double share = (double)__builtin_popcount(option->sides) / __builtin_popcount(option->sides | more->sides);
    ek_usage_figure *offered = &option->usage.offered;
    *offered =
        (ek_usage_figure){share * offered->mean, {share * offered->interval.low, share * offered->interval.high}};
    option->sides |= more->sides;
    option->had_rival |= more->had_rival;
}

static ek_census merge(const ek_census *played, const ek_census *at_random, ek_arena *arena) {
    const ek_usage_figure unknown = {NAN, {NAN, NAN}};
    ek_census all = {.options = ek_arena_alloc(arena, played->count + at_random->count + 1, sizeof *all.options)};
    ek_text_map known = {0};
    for (size_t i = 0; all.options != NULL && i < played->count + at_random->count; i++) {
        bool was_played = i < played->count;
        const ek_option_usage *option = was_played ? &played->options[i] : &at_random->options[i - played->count];
        ek_option_usage *added = &all.options[all.count];
        const ek_option_usage *earlier = ek_text_map_add(&known, arena, NULL, key_of(option, arena), added);
        if (earlier != NULL) {
            add_sides(&all.options[earlier - all.options], option);
            continue;
        }
        *added = *option;
        if (!was_played) added->usage = (ek_usage){{0, {0, 3 / (double)played->games}}, unknown, unknown};
        all.count++;
    }
    return all;
}

static bool has_tag(const ek_request *request, const ek_option_usage *option) {
    return request->tag == NULL || strcmp(request->tag, option->tag) == 0;
}

static bool is_asked_for(const ek_request *request, const ek_option_usage *option) {
    if (request->options == NULL) return option->had_rival && has_tag(request, option);
    EK_EACH (name, request->options)
        if (has_tag(request, option) && ek_names_option(name->text, option)) return true;
    return false;
}

/* Lists the tags where `typed` is the request's tag, and otherwise the options under that tag. */
static bool suggest(const ek_request *request, const ek_census *all, const char *typed, ek_arena *arena,
                    ek_error *error) {
    const char **names = ek_arena_alloc(arena, all->count + 1, sizeof *names);
    ek_text_map listed = {0};
    size_t count = 0;
    for (const ek_option_usage *option = all->options; names != NULL && option < all->options + all->count; option++) {
        const char *name = typed == request->tag ? option->tag : has_tag(request, option) ? option->name : "";
        if (*name != '\0' && ek_text_map_add(&listed, arena, NULL, name, name) == NULL) names[count++] = name;
    }
    if (count == 0 && typed == request->tag)
        return ek_error_append(error, " Its choices have no tags, so leave it out.");
    return ek_suggest_name(error, typed, names, count);
}

static bool vet_names(const ek_request *request, const ek_census *all, ek_arena *arena, ek_error *error) {
    size_t tagged = 0;
    for (size_t i = 0; i < all->count; i++) tagged += has_tag(request, &all->options[i]);
    if (tagged == 0 && request->tag != NULL) {
        ek_fail(error, EK_BAD_REQUEST, "tag", "No choice in this game had the tag \"%.80s\".", request->tag);
        return suggest(request, all, request->tag, arena, error);
    }
    EK_EACH (name, request->options) {
        size_t i = 0;
        while (i < all->count && !(has_tag(request, &all->options[i]) && ek_names_option(name->text, &all->options[i])))
            i++;
        if (i < all->count) continue;
        ek_fail(error, EK_BAD_REQUEST, "options", "No side was offered an option \"%.80s\".", name->text);
        return suggest(request, all, name->text, arena, error);
    }
    return true;
}

bool ek_select_options(const ek_request *request, const ek_census *played, const ek_census *at_random, ek_arena *arena,
                       ek_selection *selection, ek_error *error) {
    ek_census all = merge(played, at_random, arena);
    if (arena->failed) return ek_fail_memory(error);
    *selection = (ek_selection){.options = ek_arena_alloc(arena, all.count + 1, sizeof *selection->options)};
    if (selection->options == NULL) return ek_fail_memory(error);
    for (const ek_option_usage *option = all.options; option < all.options + all.count; option++) {
        if (!is_asked_for(request, option)) continue;
        if (request->options == NULL && selection->count == EK_MOST_OPTIONS_TRIED) {
            selection->left_out++;
        } else {
            selection->options[selection->count++] = *option;
        }
    }
    return request->axis_count > 0 || vet_names(request, &all, arena, error);
}
