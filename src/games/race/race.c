/* The race's declaration: its rules, presets and strategies, as data. */
#include "games/race/race.h"

#include <math.h>

#include "games/race/instance.h"
#include "games/race/kernel/kernel.h"
#include "games/race/setup.h"
#include "games/race/states.h"

static const ek_value caught_rolls[] = {{.kind = EK_TEXT, .text = "boat"}, {.kind = EK_TEXT, .text = "nothing"}};
static const ek_value safe_rolls[] = {{.kind = EK_TEXT, .text = "nothing"}, {.kind = EK_TEXT, .text = "any_fish"}};
static const ek_value ties[] = {
    {.kind = EK_TEXT, .text = "fish"}, {.kind = EK_TEXT, .text = "fishers"}, {.kind = EK_TEXT, .text = "draw"}};

#define ONE_OF(keywords)                                                                                               \
    .type = EK_RULE_TEXT, .min = -INFINITY, .max = INFINITY, .values = (keywords), .value_count = EK_COUNT(keywords)

static const ek_rule rules[] = {
    {.name = "board_length",
     .meaning = "strips of river between the boat and the sea",
     .type = EK_RULE_INTEGER,
     .initial = {.kind = EK_INTEGER, .integer = 11},
     .min = 1,
     .max = RACE_MAX_LENGTH},
    {.name = "colours",
     .meaning = "faces of the die, one for each fisher and each fish; or their names, the fishers' first",
     .type = EK_RULE_INTEGER,
     .items = EK_TEXT_ITEMS,
     .initial = {.kind = EK_INTEGER, .integer = 6},
     .min = 2,
     .max = RACE_MAX_COLOURS},
    {.name = "fishers",
     .meaning = "colours that move the boat; each of the others is a fish",
     .type = EK_RULE_INTEGER,
     .initial = {.kind = EK_INTEGER, .integer = 2},
     .min = 1,
     .max = RACE_MAX_COLOURS - 1},
    {.name = "fish_start",
     .meaning = "the strip where the fish start, or a list with one strip for each fish",
     .type = EK_RULE_INTEGER,
     .items = EK_INTEGER_ITEMS,
     .derived = "the middle strip",
     .min = 1,
     .max = RACE_MAX_LENGTH},
    {.name = "caught_roll",
     .meaning = "what a caught fish's colour does: move the boat, or nothing",
     .initial = {.kind = EK_TEXT, .text = "boat"},
     ONE_OF(caught_rolls)},
    {.name = "safe_roll",
     .meaning = "what a safe fish's colour does: nothing, or move any fish that the fish side picks",
     .initial = {.kind = EK_TEXT, .text = "nothing"},
     ONE_OF(safe_rolls)},
    {.name = "tie",
     .meaning = "who wins when exactly half of the fish are caught",
     .initial = {.kind = EK_TEXT, .text = "fish"},
     ONE_OF(ties)},
};

static const ek_value box_rules[] = {{.kind = EK_TEXT, .name = "safe_roll", .text = "any_fish"},
                                     {.kind = EK_TEXT, .name = "tie", .text = "draw"}};

static const ek_preset presets[] = {
    {.name = "simple", .meaning = "the defaults: the die decides everything"},
    {.name = "box",
     .meaning = "the published game: a safe fish's colour moves any fish, and an even split is a draw",
     .rules = box_rules,
     .rule_count = EK_COUNT(box_rules)},
};

static const ek_own_strategy strategies[] = {
    [RACE_FRONT] = {.name = "front", .meaning = "move the fish nearest to the sea"},
    [RACE_BACK] = {.name = "back", .meaning = "move the fish farthest from the sea"},
};

const ek_game ek_race_game = {
    .name = "fish-race",
    .title = "Fish race",
    .description = "After \"Tempo, kleine Fische!\". A colour die moves the fish towards the sea, and a boat after "
                   "them. The fishers win if they catch more than half of the fish.",
    .picture = "river",
    .rules = rules,
    .rule_count = EK_COUNT(rules),
    .presets = presets,
    .preset_count = EK_COUNT(presets),
    .strategies = strategies,
    .strategy_count = EK_COUNT(strategies),
    .max_turns = 1000000,
    .traits = {.has_chance = true, .declares_open = true},
    .setup_size = sizeof(race_setup),
    .open = race_open,
    .open_instance = race_open_instance,
    .close_instance = race_close_instance,
    .begin = race_begin,
    .turn = race_turn,
    .save = race_save,
    .load = race_load,
    .show_state = race_show_state,
    .kernel = &race_kernel,
    .expander = &ek_race_expander,
};
