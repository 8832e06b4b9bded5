/* Openings of Five colours. Three bytes choose the board and its rules, and the rest is moves, one a line. Whatever is
 * accepted must be echoed in a spelling that means the same, and must leave a game that can be described and played. */
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "engine/match.h"
#include "engine/proof.h"
#include "games/colours/colours.h"

/* Wide enough for two-letter files. More colours would spend the time on their pairings. */
enum { RULE_BYTES = 3, WIDEST = 30, HIGHEST = 8, MOST_COLOURS = 5 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition) abort();
}

static ek_value *rules_from(const uint8_t *data, size_t size, ek_arena *arena) {
    ek_value *rules = ek_put_object(arena, NULL, NULL);
    ek_put_integer(arena, rules, "width", 1 + data[0] % WIDEST);
    ek_put_integer(arena, rules, "height", 1 + data[1] % HIGHEST);
    ek_put_integer(arena, rules, "colours", 1 + data[2] % 8 % MOST_COLOURS);
    ek_put_boolean(arena, rules, "borders", data[2] / 8 % 2 == 0);
    ek_put_copy(arena, rules, "full_board", &ek_game_rule(&ek_colours_game, "full_board")->values[data[2] / 16 % 4]);
    ek_value *opening = ek_put_list(arena, rules, "opening");
    const char *line = ek_arena_text_n(arena, (const char *)data + RULE_BYTES, size - RULE_BYTES);
    while (*line != '\0') {
        size_t length = strcspn(line, "\n");
        ek_put_text(arena, opening, NULL, ek_arena_text_n(arena, line, length));
        line += length + (line[length] == '\n');
    }
    return rules;
}

static void use(const ek_setup *setup, ek_arena *arena, const ek_budget *budget) {
    ek_error error;
    ek_setup *again = ek_setup_open(&ek_colours_game, setup->rules, budget, &error);
    require(again != NULL && ek_value_equal(again->rules, setup->rules));
    ek_setup_free(again);
    require(ek_report_copying(setup, arena, ek_put_object(arena, NULL, NULL), budget, &error));

    ek_lineup mirrors = {.sides = {ek_own_strategy_at(0), ek_own_strategy_at(0)}};
    ek_match *match = ek_match_new(&(ek_players){.setup = setup, .lineup = &mirrors}, UINT64_MAX, budget, &error);
    require(match != NULL);
    ek_ending ending;
    ek_step step = ek_match_begin(match, 1, &ending, &error);
    if (step == EK_STEP_PLAYING) step = ek_match_finish(match, &ending, &error);
    require(step == EK_STEP_ENDED);
    ek_match_free(match);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < RULE_BYTES) return 0;
    ek_arena arena = {0};
    ek_budget budget = {.limits = ek_direct_limits};
    ek_error error;
    ek_setup *setup = ek_setup_open(&ek_colours_game, rules_from(data, size, &arena), &budget, &error);
    if (setup != NULL) {
        use(setup, &arena, &budget);
    } else {
        require(error.code == EK_BAD_REQUEST && strncmp(error.field, "rules.opening[", strlen("rules.opening[")) == 0);
        require(ek_utf8_valid(error.detail, strlen(error.detail)));
    }
    ek_setup_free(setup);
    ek_arena_free(&arena);
    return 0;
}
