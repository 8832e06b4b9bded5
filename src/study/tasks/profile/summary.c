/* A profile in a few sentences. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "study/report/words.h"
#include "study/tasks/profile/profile.h"

/* Gains below which the dice decide, and luck outweighs skill; and from which skill decides. */
static const double small_gain = 0.02, fair_gain = 0.1, large_gain = 0.25;

static double gain_of(const ek_value *side) { return ek_number(ek_get(side, "gain"), -INFINITY); }

static double gain_end(const ek_value *side, size_t end) {
    return ek_number(ek_at(ek_get(side, "gain_interval"), end), gain_of(side));
}

/* Adding 0 turns a negative zero into a plain one. */
static double in_points(double gain) { return round(1000 * gain) / 10 + 0.0; }

/* Only perfect play can show that skill does not matter. A weaker top rung can only show that it does. */
static const char *conclusion(const ek_value *side, bool perfect, bool has_dice) {
    double least = gain_end(side, 0);
    if (least >= large_gain) return "so skill decides";
    if (least >= fair_gain) return "so skill counts";
    if (!perfect && least >= small_gain) return "so skill plays a part";
    if (!perfect) return gain_end(side, 1) < fair_gain ? "which shows little or no skill" : "in too few games to tell";
    if (least >= small_gain) return has_dice ? "so luck counts for more than skill" : "so skill plays a part";
    return has_dice ? "so the dice decide" : "so choices hardly matter";
}

static void add_skill(ek_bytes *words, const ek_value *side, bool has_dice) {
    const char *top = ek_text(ek_get(side, "top"), "");
    bool perfect = strcmp(top, "best") == 0, estimated = ek_get(side, "gain_interval") != NULL;
    if (perfect) ek_bytes_add_text(words, "Perfect choices");
    if (!perfect) ek_bytes_format(words, "The choices of %s", top);
    bool loses = gain_of(side) < -EK_EXACT_BOUND;
    ek_bytes_add_text(words, loses ? " cost " : " gain ");
    ek_add_side(words, side->name);
    ek_bytes_add_text(words, estimated ? " an estimated " : " ");
    ek_add_points(words, gain_of(side));
    if (estimated)
        ek_bytes_format(words, " (%.1f to %.1f)", in_points(gain_end(side, 0)), in_points(gain_end(side, 1)));
    ek_bytes_format(words, " %s random ones, %s.", loses ? "against" : "over", conclusion(side, perfect, has_dice));
}

static bool may_have_dice(const ek_game *game) {
    if (game->source == NULL) return game->traits.has_chance;
    return strstr(game->source, "roll") != NULL || strstr(game->source, "spin") != NULL ||
           strstr(game->source, "take") != NULL;
}

static void add_choices(ek_bytes *words, const ek_game *game, const ek_value *reply) {
    const ek_value *most_skilled = ek_first(ek_get(reply, "skill"));
    EK_EACH (side, ek_get(reply, "skill")) {
        if (gain_of(side) > gain_of(most_skilled) + EK_EXACT_BOUND) most_skilled = side;
    }
    bool has_dice = may_have_dice(game), counted = ek_get(reply, "decisions_interval") == NULL;
    double decisions = ek_number(ek_get(reply, "decisions"), NAN);
    if (most_skilled == NULL && counted && !isnan(decisions)) {
        ek_bytes_format(words, "This game has no choices%s.", has_dice ? ", so the dice decide" : "");
        return;
    }
    if (most_skilled == NULL) {
        ek_bytes_add_text(words, "No choices came up in the games played, so the dice decided them.");
        return;
    }
    if (isfinite(gain_of(most_skilled))) {
        add_skill(words, most_skilled, has_dice);
    } else if (ek_get(most_skilled, "error") != NULL) {
        ek_bytes_format(words, "Skill is not measured. %s",
                        ek_text(ek_get(ek_get(most_skilled, "error"), "detail"), ""));
    } else {
        ek_bytes_format(words, "Skill is not measured: %s, and has no strategy of its own to try.",
                        game->traits.has_secrets ? "the game has hidden information"
                                                 : "the game is too long to search");
    }
    if (!isnan(decisions))
        ek_bytes_format(words, " A game has %s%.1f real decisions.", counted ? "" : "about ", decisions);
}

static double mean_of(const ek_value *drama, const char *measure) {
    return ek_number(ek_get(ek_get(drama, measure), "mean"), NAN);
}

static void add_drama(ek_bytes *words, const ek_value *drama, size_t sides) {
    double unfinished = ek_number(ek_get(drama, "unfinished"), 0);
    ek_grouped_text games = ek_grouped((uint64_t)ek_integer(ek_get(drama, "games"), 0));
    if (unfinished >= 1 || isnan(mean_of(drama, "comeback"))) {
        ek_bytes_format(words, " None of the %s games played %s, so there is no drama to measure.", games.text,
                        unfinished >= 1 ? "came to an end" : "had a winner");
    } else {
        bool estimated = ek_get(drama, "playouts") != NULL;
        ek_bytes_add_text(words, estimated ? " By chances estimated from playouts, the" : " The");
        if (sides > 1)
            ek_bytes_format(words, " lead %s %.1f times a game, the", estimated ? "clearly changes" : "changes",
                            mean_of(drama, "lead_changes"));
        ek_bytes_add_text(words, " winner has come from behind in ");
        ek_add_percent(words, mean_of(drama, "comeback"));
        double decided = round(100 * mean_of(drama, "decided_at"));
        if (decided == 0 || decided == 100) {
            ek_bytes_format(words, " of wins, and the result is %s.",
                            decided == 0 ? "clear from the start" : "open until the end");
        } else {
            ek_bytes_format(words, " of wins, and a win is all but sure after %.0f%% of the turns.", decided);
        }
        if (ek_number(ek_get(ek_get(drama, "comeback"), "share"), 1) < 0.5 && sides > 1)
            ek_bytes_add_text(words, " Most games have no winner.");
    }
    if (unfinished <= 0 || unfinished >= 1) return;
    ek_bytes_add_text(words, unfinished > 0.75 ? " The game rarely ends: " : " Of the games played, ");
    ek_add_percent(words, unfinished);
    ek_bytes_add_text(words, " were unfinished, and are left out.");
}

void ek_add_profile_summary(ek_bytes *words, const ek_plan *plan, const ek_value *reply, const char *forced_win) {
    add_choices(words, plan->request->game, reply);
    add_drama(words, ek_get(reply, "drama"), ((const ek_profile *)plan->state)->side_count);
    const ek_value *drama = ek_get(reply, "drama");
    uint64_t games = (uint64_t)ek_integer(ek_get(drama, "games"), 0);
    if (ek_get(drama, "chances_assume") != NULL)
        ek_bytes_add_text(words,
                          " Those chances are for random play in place of mcts, which is too slow to estimate them.");
    if (games < plan->request->games)
        ek_bytes_format(words, " The budget for estimates allows %s of the games asked for.", ek_grouped(games).text);
    if (plan->request->game->source != NULL && !plan->request->game->traits.has_secrets &&
        ek_first(ek_get(reply, "skill")) != NULL)
        ek_bytes_add_text(words, " Skilled play here sees the whole state and every earlier choice.");
    if (forced_win != NULL)
        ek_add_forced_win(words, ek_text(ek_get(ek_get(reply, "warning"), "forced_win"), ""), forced_win);
}
