#include "study/report/judgement/verdict.h"

#include "base/text/text.h"
#include "study/report/judgement/unfinished.h"
#include "study/words.h"

typedef struct {
    const ek_evidence *evidence;
    ek_estimate edge;
    double tolerance;
    ek_fairness status;
    size_t ranking[EK_MAX_SIDES]; /* the sides, likeliest winner first */
    ek_bytes words;
} verdict;

static void judge(verdict *v) {
    const ek_setup *setup = v->evidence->setup;
    const double *outcomes = v->evidence->figures->outcomes;
    for (size_t side = 0; side < setup->side_count; side++) {
        size_t at = side;
        for (; at > 0 && outcomes[side] > outcomes[v->ranking[at - 1]]; at--) v->ranking[at] = v->ranking[at - 1];
        v->ranking[at] = side;
    }
    static const ek_fairness by_standing[] = {
        [EK_MET] = EK_FAIR, [EK_MISSED] = EK_UNFAIR, [EK_UNDECIDED] = EK_TOO_CLOSE};
    v->edge = ek_edge_range(v->evidence);
    v->tolerance = ek_tolerance(v->evidence->request, setup->side_count);
    v->status = setup->side_count < 2 || ek_is_mostly_unwon(v->evidence)
                    ? EK_NOT_A_CONTEST
                    : by_standing[ek_judge(v->evidence, v->edge, 0, v->tolerance)];
}

/* Whether more games could not settle it, since the unfinished ones could move the edge across the tolerance. */
static bool hangs_on_unfinished(const verdict *v) {
    return v->status == EK_TOO_CLOSE && v->evidence->figures->unfinished > fabs(v->edge.value - v->tolerance);
}

static void add_proven_outcome(verdict *v) {
    const ek_setup *setup = v->evidence->setup;
    const ek_proof *proof = v->evidence->proof;
    if (proof->outcome < setup->side_count) {
        ek_add_side_doing(&v->words, setup->outcomes[proof->outcome], "win");
        ek_bytes_add_text(&v->words, " every game");
    } else {
        ek_bytes_format(&v->words, "every game ends in a %s", setup->outcomes[proof->outcome]);
    }
    if (proof->reason != NULL) ek_bytes_format(&v->words, ", %s", proof->reason);
}

static void add_shares(verdict *v) {
    const ek_setup *setup = v->evidence->setup;
    const ek_figures *figures = v->evidence->figures;
    ek_add_side_doing(&v->words, setup->outcomes[v->ranking[0]], "win");
    for (size_t place = 0; place < setup->side_count; place++) {
        ek_add_separator(&v->words, place, setup->side_count);
        if (place > 0) ek_add_side(&v->words, setup->outcomes[v->ranking[place]]);
        ek_bytes_add_byte(&v->words, ' ');
        ek_add_percent(&v->words, figures->outcomes[v->ranking[place]]);
        if (place == 0) ek_bytes_add_text(&v->words, " of games");
    }
    size_t likeliest_own = setup->side_count + 1;
    for (size_t outcome = likeliest_own; outcome < setup->outcome_count; outcome++)
        if (figures->outcomes[outcome] > figures->outcomes[likeliest_own]) likeliest_own = outcome;
    for (size_t outcome = setup->side_count; outcome <= setup->outcome_count; outcome++) {
        bool is_draw = outcome == setup->side_count, is_unfinished = outcome == setup->outcome_count;
        double share = is_unfinished ? figures->unfinished : figures->outcomes[outcome];
        if (share == 0 || !(is_draw || is_unfinished || outcome == likeliest_own)) continue;
        ek_bytes_add_text(&v->words, "; ");
        ek_add_percent(&v->words, share);
        if (is_unfinished && ek_is_simulated(v->evidence)) {
            ek_bytes_format(&v->words, " are unfinished at turn %s", ek_grouped(v->evidence->max_turns).text);
        } else if (is_unfinished || is_draw) {
            ek_bytes_add_text(&v->words, is_draw ? " are drawn" : " never end");
        } else {
            ek_bytes_format(&v->words, " end in \"%s\"", setup->outcomes[outcome]);
        }
    }
}

static void add_judgement(verdict *v) {
    static const char *const openings[] = {"That is fair", "That is unfair", "That is too close to call"};
    static const char *const relations[] = {" is within", " is over", " could lie on either side of"};
    if (v->status == EK_NOT_A_CONTEST) {
        ek_bytes_add_text(&v->words, v->evidence->setup->side_count < 2
                                         ? " With one side, fairness does not apply."
                                         : " Most games have no winner, so fairness does not apply.");
        return;
    }
    if (hangs_on_unfinished(v)) {
        ek_bytes_add_text(&v->words, " That is too close to call: the unfinished games could make it fair or unfair.");
        return;
    }
    ek_bytes_format(&v->words, " %s: the edge of ", openings[v->status]);
    ek_add_points(&v->words, v->edge.value);
    ek_bytes_format(&v->words, "%s the tolerance of %.3g.%s", relations[v->status], v->tolerance * 100,
                    v->status != EK_TOO_CLOSE        ? ""
                    : v->evidence->replica_count > 0 ? " More games and longer training would narrow it."
                                                     : " More games would narrow it.");
}

static void add_lapses(verdict *v) {
    const ek_game *game = v->evidence->setup->game;
    for (size_t i = 0; i < game->strategy_count; i++) {
        const ek_own_strategy *strategy = &game->strategies[i];
        if (strategy->lapse_measure == NULL) continue;
        const ek_measure_figures *lapses = ek_find_measure(v->evidence->figures, strategy->lapse_measure);
        if (lapses != NULL && lapses->mean > 0)
            ek_bytes_format(&v->words, " Where %s had no move of its own it played at random, %.3g times a game.",
                            strategy->name, lapses->mean);
    }
}

/* Where the sides play for a measure, its mean is the answer. */
static void add_mean_played_for(verdict *v) {
    const char *name = v->evidence->lineup->objective.measure;
    const ek_measure_figures *measure = name != NULL ? ek_find_measure(v->evidence->figures, name) : NULL;
    if (measure == NULL) return;
    ek_estimate mean = ek_part_estimate(v->evidence, measure, EK_PART_MEAN);
    ek_bytes_format(&v->words, "The mean of %s is %.*g", name, ek_is_simulated(v->evidence) ? 4 : 6, mean.value);
    if (mean.low < mean.high && isfinite(mean.high)) ek_bytes_format(&v->words, " (%.4g to %.4g)", mean.low, mean.high);
    ek_bytes_add_text(&v->words, ". ");
}

static void add_result(verdict *v) {
    ek_bytes opening = v->words;
    v->words = (ek_bytes){0};
    (v->evidence->proof != NULL ? add_proven_outcome : add_shares)(v);
    ek_end_first_sentence(&v->words);
    if (opening.size == 0) return;
    ek_bytes_add_text(&opening, ek_bytes_text(&v->words));
    ek_bytes_free(&v->words);
    v->words = opening;
}

static void add_grouping(verdict *v) {
    int64_t width = v->evidence->figures->group_width;
    if (v->evidence->by != NULL && width > 1)
        ek_bytes_format(&v->words, " %s has so many values that each group holds %s of them.", v->evidence->by,
                        ek_grouped((uint64_t)width).text);
}

static void add_overruled_picks(verdict *v) {
    const ek_measure_figures *picks = ek_find_measure(v->evidence->figures, EK_OVERRULED_PICKS);
    if (v->evidence->lineup->restrictions != NULL && picks != NULL && picks->mean > 0)
        ek_bytes_format(&v->words,
                        " A strategy asked for a banned option %.3g time%s a game, and got another at random.",
                        picks->mean, picks->mean == 1 ? "" : "s");
}

/* A proof that already shows the same side winning every game needs no warning. */
static const ek_proof *warning_of(const ek_evidence *evidence) {
    const ek_proof *forced = evidence->forced_win;
    return forced != NULL && evidence->proof != NULL && evidence->proof->outcome == forced->outcome ? NULL : forced;
}

ek_verdict ek_judge_fairness(const ek_evidence *evidence, ek_arena *arena) {
    verdict v = {.evidence = evidence};
    judge(&v);
    const ek_proof *forced = warning_of(evidence);
    bool overruled = forced != NULL && evidence->spec->heeds_forced_wins;
    add_mean_played_for(&v);
    add_result(&v);
    if (!overruled) add_judgement(&v);
    ek_add_assumed_play(&v.words, evidence->setup, evidence->lineup, evidence->choosers);
    ek_preparation_describe(evidence->players, &v.words);
    add_lapses(&v);
    add_overruled_picks(&v);
    add_grouping(&v);
    if (forced != NULL) ek_add_forced_win(&v.words, evidence->setup->outcomes[forced->outcome], forced->reason);

    const char *const *sides = evidence->setup->outcomes;
    bool has_favourite = v.status != EK_NOT_A_CONTEST && v.edge.value > 2 * evidence->figures->error_bound;
    return (ek_verdict){
        .status = overruled ? EK_UNFAIR : v.status,
        .favours = overruled       ? sides[forced->outcome]
                   : has_favourite ? sides[v.ranking[0]]
                                   : NULL,
        .edge = v.edge,
        .forced_win = forced != NULL ? sides[forced->outcome] : NULL,
        .summary = ek_keep_words(arena, &v.words),
    };
}
