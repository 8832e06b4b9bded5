/* The scripts that come with the program. script.mk rebuilds this when one of them changes. */
#include "base/embed.h"
#include "games/script/script.h"

EK_EMBED(ek_first_orchard_lua, "src/games/script/bundled/first-orchard.lua");
EK_EMBED(ek_chutes_and_ladders_lua, "src/games/script/bundled/chutes-and-ladders.lua");
EK_EMBED(ek_hi_ho_cherry_o_lua, "src/games/script/bundled/hi-ho-cherry-o.lua");
EK_EMBED(ek_pig_lua, "src/games/script/bundled/pig.lua");
EK_EMBED(ek_craps_lua, "src/games/script/bundled/craps.lua");
EK_EMBED(ek_shut_the_box_lua, "src/games/script/bundled/shut-the-box.lua");
EK_EMBED(ek_five_dice_lua, "src/games/script/bundled/five-dice.lua");
EK_EMBED(ek_fish_race_script_lua, "src/games/script/bundled/fish-race-script.lua");
EK_EMBED(ek_kuhn_poker_lua, "src/games/script/bundled/kuhn-poker.lua");
EK_EMBED(ek_liars_dice_lua, "src/games/script/bundled/liars-dice.lua");
EK_EMBED(ek_sealed_bids_lua, "src/games/script/bundled/sealed-bids.lua");
EK_EMBED(ek_sixteen_spies_lua, "src/games/script/bundled/sixteen-spies.lua");
EK_EMBED(ek_deck_builder_lua, "src/games/script/bundled/deck-builder.lua");
EK_EMBED(ek_summit_lua, "src/games/script/bundled/summit.lua");
EK_EMBED(ek_clans_lua, "src/games/script/bundled/clans.lua");

static const struct {
    const char *name, *source;
} bundled[] = {
    {"first-orchard", ek_first_orchard_lua},
    {"chutes-and-ladders", ek_chutes_and_ladders_lua},
    {"hi-ho-cherry-o", ek_hi_ho_cherry_o_lua},
    {"pig", ek_pig_lua},
    {"craps", ek_craps_lua},
    {"shut-the-box", ek_shut_the_box_lua},
    {"fish-race-script", ek_fish_race_script_lua},
    {"five-dice", ek_five_dice_lua},
    {"kuhn-poker", ek_kuhn_poker_lua},
    {"liars-dice", ek_liars_dice_lua},
    {"sealed-bids", ek_sealed_bids_lua},
    {"sixteen-spies", ek_sixteen_spies_lua},
    {"deck-builder", ek_deck_builder_lua},
    {"summit", ek_summit_lua},
    {"clans", ek_clans_lua},
};

size_t ek_bundled_count(void) { return EK_COUNT(bundled); }
const char *ek_bundled_name(size_t index) { return bundled[index].name; }
const char *ek_bundled_source(size_t index) { return bundled[index].source; }
