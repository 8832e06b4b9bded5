#include "study/tasks/profile/summary.h"

#include "base/text/text.h"
#include "study/words.h"

/* Gains below which the dice decide, and luck outweighs skill; and from which skill decides. */
static const double small_gain = 0.02, fair_gain = 0.1, large_gain = 0.25;

static const double rough_error = 0.08;

static double gain_of(const ek_skill *skill) { return isnan(skill->gain.value) ? -INFINITY : skill->gain.value; }

/* Adding 0 turns a negative zero into a plain one. */
static double in_points(double gain) { return round(1000 * gain) / 10 + 0.0; }

/* A gain in a measure counts as the chance that it would add to beat a rival: 0.4 for each standard deviation. */
static double as_chance(const ek_skill *skill, double gain) {
    return skill->measure == NULL || fabs(gain) < EK_EXACT_BOUND ? gain : 0.4 * gain / skill->stddev;
}

/* Only perfect play can show that skill does not matter. A weaker top rung can only show that it does. */
static const char *conclusion(const ek_skill *skill, bool has_dice) {
    double least = as_chance(skill, skill->gain.low);
    bool perfect = skill->top_is_perfect;
    if (least >= large_gain) return "so skill decides";
    if (least >= fair_gain) return "so skill counts";
    if (!perfect && least >= small_gain) return "so skill plays a part";
    if (!perfect)
        return as_chance(skill, skill->gain.high) < fair_gain ? "which shows little or no skill"
                                                              : "in too few games to tell";
    if (least >= small_gain) return has_dice ? "so luck counts for more than skill" : "so skill plays a part";
    return has_dice ? "so the dice decide" : "so choices hardly matter";
}

static void add_gain(ek_bytes *words, const ek_skill *skill) {
    ek_estimate gain = skill->gain;
    if (skill->measure != NULL) {
        ek_bytes_format(words, "%.2f", fabs(gain.value));
        if (!skill->is_exact && !isnan(gain.low)) ek_bytes_format(words, " (%.2f to %.2f)", gain.low, gain.high);
        ek_bytes_format(words, " in %s", skill->measure);
        return;
    }
    ek_add_points(words, gain.value);
    if (!skill->is_exact) ek_bytes_format(words, " (%.1f to %.1f)", in_points(gain.low), in_points(gain.high));
}

static void add_skill(ek_bytes *words, const ek_skill *skill, bool has_dice) {
    if (skill->top_is_perfect) ek_bytes_add_text(words, "Perfect choices");
    if (!skill->top_is_perfect) ek_bytes_format(words, "The choices of %s", skill->top);
    bool loses = skill->gain.value < -EK_EXACT_BOUND;
    ek_bytes_add_text(words, loses ? " cost " : " gain ");
    ek_add_side(words, skill->side);
    ek_bytes_add_text(words, skill->is_exact ? " " : " an estimated ");
    add_gain(words, skill);
    ek_bytes_format(words, " %s random ones, %s.", loses ? "against" : "over", conclusion(skill, has_dice));
    if (!skill->top_is_perfect) ek_bytes_add_text(words, " That is a lower bound: better play may gain more.");
}

static void add_choices(ek_bytes *words, const ek_game *game, const ek_drama *drama, const ek_skill *skills,
                        size_t count) {
    bool has_dice = drama->survey.has_chance, is_known = !isnan(drama->decisions.value);
    if (count == 0 && drama->counts_decisions && is_known) {
        ek_bytes_format(words, "This game has no choices%s.", has_dice ? ", so the dice decide" : "");
        return;
    }
    if (count == 0) {
        ek_bytes_format(words, "No choices came up in the games played%s.",
                        has_dice ? ", so the dice decided them" : "");
        return;
    }
    const ek_skill *most_skilled = skills;
    for (size_t i = 1; i < count; i++)
        if (gain_of(&skills[i]) > gain_of(most_skilled) + EK_EXACT_BOUND) most_skilled = &skills[i];
    if (isfinite(gain_of(most_skilled))) {
        add_skill(words, most_skilled, has_dice);
    } else if (most_skilled->fault.code != EK_OK) {
        ek_bytes_format(words, "Skill is not measured. %s", most_skilled->fault.detail);
    } else {
        ek_bytes_format(words, "Skill is not measured: %s, and has no strategy of its own to try.",
                        game->traits.has_secrets ? "the game has hidden information"
                                                 : "the game is too long to search");
    }
    if (is_known)
        ek_bytes_format(words, " A game has %s%.1f real decisions.", drama->counts_decisions ? "" : "about ",
                        drama->decisions.value);
}

static void add_measures(ek_bytes *words, const ek_drama *drama) {
    const ek_drama_measure *measures = drama->measures;
    bool estimated = drama->playouts > 0, has_rivals = drama->conditions.side_count > 1;
    ek_bytes_add_text(words, drama->quality.games > 0 ? " By estimated chances, learned from its games, the"
                             : estimated              ? " By chances estimated from playouts, the"
                                                      : " The");
    if (has_rivals)
        ek_bytes_format(words, " lead %s %.1f times a game, the", estimated ? "clearly changes" : "changes",
                        measures[EK_DRAMA_LEAD_CHANGES].mean.value);
    ek_bytes_add_text(words, " winner has come from behind in ");
    ek_add_percent(words, measures[EK_DRAMA_COMEBACK].mean.value);
    double decided = round(100 * measures[EK_DRAMA_DECIDED_AT].mean.value);
    if (decided == 0 || decided == 100) {
        ek_bytes_format(words, " of wins, and the result is %s.",
                        decided == 0 ? "clear from the start" : "open until the end");
    } else {
        ek_bytes_format(words, " of wins, and a win is all but sure after %.0f%% of the turns.", decided);
    }
    if (measures[EK_DRAMA_COMEBACK].share < 0.5 && has_rivals) ek_bytes_add_text(words, " Most games have no winner.");
}

static void add_drama(ek_bytes *words, const ek_drama *drama) {
    if (drama->measures[EK_DRAMA_COMEBACK].share > 0) {
        add_measures(words, drama);
    } else {
        ek_bytes_format(words, " None of the %s games played %s, so there is no drama to measure.",
                        ek_grouped(drama->games).text, drama->unfinished >= 1 ? "came to an end" : "had a winner");
    }
    if (drama->unfinished <= 0 || drama->unfinished >= 1) return;
    ek_bytes_add_text(words, drama->unfinished > 0.75 ? " The game rarely ends: " : " Of the games played, ");
    ek_add_percent(words, drama->unfinished);
    ek_bytes_add_text(words, " were unfinished, and are left out.");
}

void ek_add_profile_summary(ek_bytes *words, const ek_request *request, const ek_drama *drama, const ek_skill *skills,
                            size_t skill_count) {
    add_choices(words, request->game, drama, skills, skill_count);
    add_drama(words, drama);
    if (drama->quality.error > rough_error && drama->measures[EK_DRAMA_COMEBACK].share > 0)
        ek_bytes_format(words, " Those chances often miss by %.0f points, so take the drama as rough.",
                        100 * drama->quality.error);
    if (drama->slow_player != NULL)
        ek_bytes_format(words, " Those chances are for %s play in place of %s, which is too slow to estimate them.",
                        drama->stand_in, drama->slow_player);
    if (drama->games < request->games)
        ek_bytes_format(words, " The budget for estimates allows %s of the games asked for.",
                        ek_grouped(drama->games).text);
    if (drama->forced_win != NULL) ek_add_forced_win(words, drama->forced_win, drama->forced_win_reason);
}
