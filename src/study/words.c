#include "study/words.h"

#include <math.h>
#include <string.h>

#include "engine/players/player.h"
#include "engine/restrictions/restrictions.h"

/* Scripts name their own sides, so the grammar is guessed from the name. Only plurals, ordinals and a few roles get an
 * article, since any other word may be somebody's name. */
static const char *const ordinals[] = {"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"};
static const char *const roles[] = {"player", "dealer", "house", "bank", "shooter", "team"};
static const char *const odd_plurals[] = {"fish", "sheep", "deer", "children", "people", "mice", "geese", "police"};

static bool is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0) return true;
    return false;
}

static bool is_plural(const char *side) {
    size_t length = strlen(side);
    if (length < 4 || strspn(side, "abcdefghijklmnopqrstuvwxyz") != length) return false;
    return (side[length - 1] == 's' && strchr("siu", side[length - 2]) == NULL) ||
           is_among(side, odd_plurals, EK_COUNT(odd_plurals));
}

void ek_add_side(ek_bytes *words, const char *side) {
    bool is_ordinal = is_among(side, ordinals, EK_COUNT(ordinals));
    if (is_ordinal || is_plural(side) || is_among(side, roles, EK_COUNT(roles))) ek_bytes_add_text(words, "the ");
    ek_bytes_add_text(words, side);
    if (is_ordinal) ek_bytes_add_text(words, " player");
}

void ek_add_side_doing(ek_bytes *words, const char *side, const char *verb) {
    ek_add_side(words, side);
    ek_bytes_add_byte(words, ' ');
    ek_bytes_add_text(words, verb);
    if (!is_plural(side)) ek_bytes_add_byte(words, 's');
}

/* Whole numbers print several times quicker than reals, which shows in a small request. */
static void add_tenths(ek_bytes *words, double share, const char *unit) {
    long tenths = lround(share * 1000);
    ek_bytes_format(words, "%ld.%ld%s", tenths / 10, tenths % 10, unit);
}

void ek_add_percent(ek_bytes *words, double probability) {
    if (probability <= 0 || probability >= 1) {
        ek_bytes_add_text(words, probability <= 0 ? "0%" : "100%");
    } else if (probability < 0.0005 || probability >= 0.9995) {
        ek_bytes_add_text(words, probability < 0.5 ? "under 0.1%" : "over 99.9%");
    } else {
        add_tenths(words, probability, "%");
    }
}

void ek_add_points(ek_bytes *words, double difference) {
    double size = fabs(difference);
    if (size < 1e-12) {
        ek_bytes_add_text(words, "0 points");
    } else if (size < 0.00095) {
        ek_bytes_format(words, "%.*f points", (int)ceil(-log10(size * 100)), size * 100);
    } else {
        add_tenths(words, size, " points");
    }
}

void ek_add_separator(ek_bytes *words, size_t index, size_t count) {
    if (index > 0) ek_bytes_add_text(words, index + 1 < count ? ", " : " and ");
}

void ek_end_first_sentence(ek_bytes *words) {
    static const char *const openings[] = {"the ", "every ", "change ", "keep "};
    ek_bytes_add_byte(words, '.');
    for (size_t i = 0; i < EK_COUNT(openings); i++)
        if (strncmp(ek_bytes_text(words), openings[i], strlen(openings[i])) == 0) words->data[0] -= 'a' - 'A';
}

/* The strategy of the most sides, where those are too many to name; else NULL. */
static const char *crowd_strategy(const char *const *names, size_t count, size_t *crowd) {
    enum { MOST_NAMED_ALIKE = 3 };
    const char *commonest = NULL;
    *crowd = 0;
    for (size_t i = 0; i < count; i++) {
        size_t alike = 0;
        for (size_t other = 0; other < count; other++) alike += strcmp(names[other], names[i]) == 0;
        if (alike <= MOST_NAMED_ALIKE || alike <= *crowd) continue;
        commonest = names[i];
        *crowd = alike;
    }
    return commonest;
}

static void add_strategies(ek_bytes *words, const ek_setup *setup, const ek_lineup *lineup, unsigned choosers) {
    ek_arena arena = {0};
    const char *names[EK_MAX_SIDES] = {"random"}, *sides[EK_MAX_SIDES] = {""};
    size_t count = 0;
    bool alike = true;
    for (size_t side = 0; side < setup->side_count; side++) {
        if (!(choosers >> side & 1)) continue;
        sides[count] = setup->outcomes[side];
        names[count] = ek_strategy_name(setup->game, &lineup->sides[side], &arena);
        alike = alike && strcmp(names[count], names[0]) == 0;
        count++;
    }
    if (alike && count > 1) {
        ek_bytes_format(words, "%s play by %s", names[0],
                        setup->side_count == 2 && setup->game->source == NULL ? "both sides"
                                                                              : "every side that chooses");
        count = 0;
    }
    size_t crowd, said = 0;
    const char *common = crowd_strategy(names, count, &crowd);
    for (size_t i = 0; i < count; i++) {
        if (common != NULL && strcmp(names[i], common) == 0) continue;
        ek_add_separator(words, said++, count - crowd + (common != NULL));
        ek_bytes_format(words, "%s play by ", names[i]);
        ek_add_side(words, sides[i]);
    }
    if (common != NULL) ek_bytes_format(words, " and %s play by the other %zu sides", common, crowd);
    ek_arena_free(&arena);
}

static void add_aims(ek_bytes *words, const ek_setup *setup, const ek_lineup *lineup) {
    const ek_objective *objective = &lineup->objective;
    if (objective->measure == NULL) return;
    ek_bytes_format(words, " The aim is not the win but the mean of %s: ", objective->measure);
    for (size_t side = 0; side < setup->side_count; side++) {
        bool is_reversed = ek_player_of(&lineup->sides[side])->ambition < 0;
        ek_add_separator(words, side, setup->side_count);
        const ek_strategy *strategy = &lineup->sides[side];
        bool raises = (ek_objective_sign(objective, side) > 0) != is_reversed;
        ek_add_side_doing(words, setup->outcomes[side], "play");
        ek_bytes_add_text(words, ek_strategy_is_random(strategy) || ek_strategy_is_own(strategy)
                                     ? " without regard to it"
                                 : raises ? " to raise it"
                                          : " to lower it");
    }
    ek_bytes_add_byte(words, '.');
}

void ek_add_assumed_play(ek_bytes *words, const ek_setup *setup, const ek_lineup *lineup, unsigned choosers) {
    if (choosers == 0) {
        ek_bytes_add_text(words, " No side has a choice to make, so this holds for random play and any other.");
        return;
    }
    ek_bytes_add_text(words, " This assumes ");
    add_strategies(words, setup, lineup, choosers);
    ek_bytes_add_byte(words, '.');
    add_aims(words, setup, lineup);
    ek_lineup_describe(setup, lineup, words);
    ek_restrictions_describe(setup, lineup->restrictions, words);
}

void ek_add_forced_win(ek_bytes *words, const char *side, const char *reason) {
    ek_bytes_add_text(words, " Warning: ");
    ek_add_side(words, side);
    ek_bytes_format(words, " has a forced win, %s. These rules are unfair to anyone who faces it.", reason);
}

const char *ek_keep_words(ek_arena *arena, ek_bytes *words) {
    const char *kept = ek_arena_text(arena, ek_bytes_text(words));
    if (words->failed) arena->failed = true;
    ek_bytes_free(words);
    return kept;
}

void ek_put_words(ek_arena *arena, ek_value *parent, const char *name, ek_bytes *words) {
    ek_put_text(arena, parent, name, ek_keep_words(arena, words));
}
