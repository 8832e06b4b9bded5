#include "engine/restrictions/unused.h"

#include <string.h>

#include "base/text/text.h"
#include "engine/restrictions/filter.h"
#include "engine/restrictions/offer.h"
#include "engine/restrictions/usage.h"

enum { MOST_GAMES = 500, MOST_TURNS = 5000 };

static bool is_in_doubt(const ek_restrictions *restrictions, size_t index, unsigned notices) {
    return restrictions->items[index].kind == EK_BAN && (notices & ek_restriction_notice(index)) == 0;
}

/* A bit for each side that is offered the option that the ban names, whichever sides it is for. */
static unsigned sides_offered(const ek_restriction *ban, const ek_census *census) {
    ek_restriction for_first = *ban;
    for_first.sides = 1;
    unsigned sides = 0;
    for (const ek_option_usage *option = census->options; option < census->options + census->count; option++) {
        const char *wanted = ek_restricted_name(&for_first, 0, option->tag);
        if (wanted != NULL && strcmp(wanted, option->name) == 0) sides |= option->sides;
    }
    return sides;
}

static bool is_listed(const char *const *names, size_t count, const char *name) {
    enum { MOST_COMPARED = 100 }; /* past that a repeat does no harm, since the list is not shown whole */
    for (size_t i = 0; i < count && i < MOST_COMPARED; i++)
        if (strcmp(names[i], name) == 0) return true;
    return false;
}

static void suggest(const ek_restriction *ban, const ek_census *census, ek_arena *arena, ek_error *advice) {
    const char **names = ek_arena_alloc(arena, census->count + 1, sizeof *names);
    if (names == NULL) return;
    size_t count = 0;
    for (const ek_option_usage *option = census->options; option < census->options + census->count; option++) {
        bool tagged = option->tag[0] != '\0' && strchr(ban->name, ':') != NULL;
        const char *name = tagged ? ek_arena_format(arena, "%s:%s", option->tag, option->name) : option->name;
        if ((option->sides & ban->sides) != 0 && !is_listed(names, count, name)) names[count++] = name;
    }
    if (count == 0) ek_error_append(advice, " No choice was met there at all, so leave the ban out.");
    ek_suggest_name(advice, ban->name, names, count);
}

static void warn(const ek_setup *setup, const ek_restriction *ban, const ek_census *census, ek_arena *arena,
                 ek_warnings *warnings) {
    unsigned sides = sides_offered(ban, census);
    if ((sides & ban->sides) != 0) return;
    ek_error advice = {0};
    if (sides != 0) ek_error_append(&advice, " It is offered to %s.", setup->outcomes[__builtin_ctz(sides)]);
    suggest(ban, census, arena, &advice);
    ek_warn(warnings, "ban-unused", "The ban on \"%.80s\" matched no option of %s, so it changed nothing.%s", ban->name,
            ek_restricted_side(setup, ban), advice.detail);
}

bool ek_warn_of_unused_bans(const ek_setup *setup, const ek_lineup *lineup, unsigned notices, ek_warnings *warnings,
                            const ek_budget *budget, ek_error *error) {
    const ek_restrictions *restrictions = lineup->restrictions;
    size_t first = 0;
    while (restrictions != NULL && first < restrictions->count && !is_in_doubt(restrictions, first, notices)) first++;
    if (restrictions == NULL || first == restrictions->count) return true;

    ek_lineup at_random = {0};
    ek_players players = {.setup = ek_unrestricted(setup), .lineup = &at_random};
    ek_census_request request = {{.games = MOST_GAMES, .max_turns = MOST_TURNS}, MOST_TURNS, 0.95};
    ek_arena arena = {0};
    ek_census census = {0};
    bool taken = ek_take_census(&players, &request, &arena, &census, budget, error);
    for (size_t i = first; taken && i < restrictions->count; i++)
        if (is_in_doubt(restrictions, i, notices)) warn(setup, &restrictions->items[i], &census, &arena, warnings);
    warnings->arena.failed |= arena.failed;
    ek_arena_free(&arena);
    /* Random play may meet a fault that the request's own strategies never do. */
    return taken || error->code == EK_BAD_SCRIPT;
}
