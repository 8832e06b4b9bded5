#include "games/race/setup.h"

#include <string.h>

#include "base/text/text.h"

static const char *const outcomes[] = {[RACE_FISH_WIN] = "fish", [RACE_FISHERS_WIN] = "fishers", [RACE_DRAW] = "draw"};
static const char *const measures[] = {[RACE_CAUGHT_MEASURE] = "caught", [RACE_SAVED_MEASURE] = "saved"};

/* The first six are those of the published game. */
static const char *const hues[] = {"red",  "green", "blue",  "yellow", "orange",  "pink", "purple", "brown",
                                   "teal", "grey",  "olive", "cyan",   "magenta", "lime", "indigo", "gold"};
static const char *const shades[] = {"light", "dark", "pale"};
_Static_assert(EK_COUNT(hues) * (1 + EK_COUNT(shades)) >= RACE_MAX_COLOURS, "every colour needs a name");

static const char *default_name(ek_arena *arena, size_t face) {
    if (face < EK_COUNT(hues)) return hues[face];
    return ek_arena_format(arena, "%s %s", shades[face / EK_COUNT(hues) - 1], hues[face % EK_COUNT(hues)]);
}

static bool add_name(race_setup *race, const char *name, ek_error *error) {
    unsigned place = race->colours + 1;
    if (name[strspn(name, " \t\r\n")] == '\0') {
        return ek_fail(error, EK_BAD_REQUEST, "rules.colours",
                       "Colour %u has an empty name. Give every colour a name, such as \"red\".", place);
    }
    if (strlen(name) > RACE_MAX_NAME) {
        return ek_fail(error, EK_BAD_REQUEST, "rules.colours",
                       "The name of colour %u takes %zu bytes. Shorten it to at most %d.", place, strlen(name),
                       RACE_MAX_NAME);
    }
    for (unsigned face = 0; face < race->colours; face++) {
        if (!ek_name_matches(name, race->colour_names[face])) continue;
        return ek_fail(error, EK_BAD_REQUEST, "rules.colours",
                       "Colours %u and %u are both named \"%s\". Give every colour a name of its own.", face + 1, place,
                       name);
    }
    race->colour_names[race->colours++] = name;
    return true;
}

static bool read_colours(race_setup *race, const ek_value *colours, ek_error *error) {
    if (colours->kind != EK_LIST) {
        race->colours = (unsigned)colours->integer;
        for (size_t face = 0; face < race->colours; face++) {
            race->colour_names[face] = default_name(&race->base.arena, face);
        }
        return !race->base.arena.failed || ek_fail_memory(error);
    }
    if (colours->count < 2 || colours->count > RACE_MAX_COLOURS) {
        return ek_fail(error, EK_BAD_REQUEST, "rules.colours",
                       "A list of colours needs 2 to %d names, the fishers' first, but this one has %u.",
                       RACE_MAX_COLOURS, colours->count);
    }
    EK_EACH (name, colours) {
        if (!add_name(race, name->text, error)) return false;
    }
    return true;
}

static bool read_fishers(race_setup *race, const ek_value *fishers, ek_error *error) {
    race->fishers = (unsigned)fishers->integer;
    if (race->fishers < race->colours) {
        race->fish = race->colours - race->fishers;
        return true;
    }
    ek_fail(error, EK_BAD_REQUEST, "rules.fishers",
            "With %u fishers and %u colours, no colour is left for a fish. Set fishers to %s%u", race->fishers,
            race->colours, race->colours > 2 ? "at most " : "", race->colours - 1);
    if (race->fishers < RACE_MAX_COLOURS) ek_error_append(error, ", or colours to at least %u", race->fishers + 1);
    return ek_error_append(error, ".");
}

static bool place_fish(race_setup *race, unsigned number, int64_t strip, ek_error *error) {
    race->starts[number] = (uint16_t)strip;
    if (strip <= race->length) return true;
    return ek_fail(error, EK_BAD_REQUEST, "rules.fish_start",
                   "Strip %u is beyond the river, whose last strip is %u. Start every fish on a strip from 1 to %u, or "
                   "raise board_length.",
                   (unsigned)strip, race->length, race->length);
}

static bool read_starts(race_setup *race, ek_value *start, ek_error *error) {
    if (start->kind == EK_NULL) {
        start->kind = EK_INTEGER;
        start->integer = (race->length + 1) / 2;
    }
    if (start->kind == EK_LIST && start->count != race->fish) {
        return ek_fail(error, EK_BAD_REQUEST, "rules.fish_start",
                       "There %s %u fish (%u colours less %u for the fishers), but fish_start lists %u %s. Give one "
                       "strip for each fish, or a single number for them all.",
                       race->fish == 1 ? "is" : "are", race->fish, race->colours, race->fishers, start->count,
                       start->count == 1 ? "strip" : "strips");
    }
    for (unsigned number = 0; number < race->fish; number++) {
        const ek_value *strip = start->kind == EK_LIST ? ek_at(start, number) : start;
        if (!place_fish(race, number, strip->integer, error)) return false;
    }
    return true;
}

static bool rule_is(const ek_value *rules, const char *name, const char *keyword) {
    return strcmp(ek_text(ek_get(rules, name), ""), keyword) == 0;
}

static void describe_to_engine(race_setup *race) {
    ek_setup *setup = &race->base;
    setup->side_count = 2;
    setup->outcome_count = RACE_OUTCOME_COUNT;
    memcpy(setup->outcomes, outcomes, sizeof outcomes);
    setup->measures = measures;
    setup->measure_count = RACE_MEASURE_COUNT;
    setup->choosers = 1U << RACE_FISH_WIN;
    /* A choice takes one safe fish and two that swim. */
    setup->choiceless = !race->safe_moves_fish || race->fish < 3;
}

bool race_open(ek_setup *setup, ek_value *rules, const ek_budget *budget, ek_error *error) {
    (void)budget;
    race_setup *race = (race_setup *)setup;
    race->length = (unsigned)ek_get(rules, "board_length")->integer;
    if (!read_colours(race, ek_get(rules, "colours"), error) || !read_fishers(race, ek_get(rules, "fishers"), error) ||
        !read_starts(race, ek_get_mutable(rules, "fish_start"), error)) {
        return false;
    }
    race->caught_moves_boat = rule_is(rules, "caught_roll", "boat");
    race->safe_moves_fish = rule_is(rules, "safe_roll", "any_fish");
    for (size_t outcome = 0; outcome < RACE_OUTCOME_COUNT; outcome++) {
        if (rule_is(rules, "tie", outcomes[outcome])) race->tie_outcome = outcome;
    }
    describe_to_engine(race);
    return true;
}
