#include "wire/read/fields/fields.h"

#include "wire/read/fields/goals.h"
#include "wire/read/fields/rules.h"
#include "wire/read/fields/set.h"
#include "wire/read/fields/strategy.h"
#include "wire/read/task_list.h"
#include "wire/read/values/scalar.h"

static bool read_preset(ek_decoder *decoder, const ek_value *value) {
    decoder->request->preset = ek_read_preset(decoder, value, "preset");
    return decoder->request->preset != NULL;
}

static bool read_strategy(ek_decoder *decoder, const ek_value *value) {
    const ek_value *strategy = ek_read_strategy(decoder, value, "strategy");
    /* An object that names no side leaves the default, which for a solve may be best play. */
    if (strategy != NULL && (strategy->kind == EK_TEXT || strategy->count > 0)) decoder->request->strategy = strategy;
    return strategy != NULL;
}

static const char *task_with_any_method(void) {
    size_t task = 0;
    while (task + 1 < EK_TASK_COUNT && ek_tasks[task]->has_one_method) task++;
    return ek_task_names[task];
}

static bool read_method(ek_decoder *decoder, const ek_value *value) {
    static const char *const names[] = {
        [EK_METHOD_AUTO] = "auto", [EK_METHOD_EXACT] = "exact", [EK_METHOD_SIMULATION] = "simulation"};
    ek_request *request = decoder->request;
    const ek_task_descriptor *task = ek_tasks[request->task];
    int index = ek_read_keyword(decoder, value, "method", names, EK_COUNT(names));
    if (index < 0) return false;
    request->method = (ek_method)index;
    return !task->has_one_method || request->method == task->method ||
           ek_fail(decoder->error, EK_BAD_REQUEST, "method", "%s always %s. For the method %s, use %s.",
                   ek_task_names[request->task],
                   task->method == EK_METHOD_SIMULATION ? "simulates" : "picks its own method", names[index],
                   task_with_any_method());
}

static bool read_games(ek_decoder *decoder, const ek_value *value) {
    return ek_read_whole(decoder, value, "games", 1, EK_MAX_GAMES, &decoder->request->games);
}

static bool read_precision(ek_decoder *decoder, const ek_value *value) {
    ek_real_range range = {EK_FINEST_PRECISION, 0.5, false, "a number from 0.000001 to 0.5, such as 0.001"};
    return ek_read_real(decoder, value, "precision", range, &decoder->request->precision);
}

static bool read_seed(ek_decoder *decoder, const ek_value *value) {
    return ek_read_whole(decoder, value, "seed", 0, EK_MAX_SEED, &decoder->request->seed);
}

static bool read_confidence(ek_decoder *decoder, const ek_value *value) {
    ek_real_range range = {0, 1, true, "a number above 0 and below 1, such as 0.95 for 95%"};
    return ek_read_real(decoder, value, "confidence", range, &decoder->request->confidence);
}

static bool read_max_turns(ek_decoder *decoder, const ek_value *value) {
    return ek_read_whole(decoder, value, "max_turns", 1, EK_MAX_TURNS, &decoder->request->max_turns);
}

static bool read_tolerance(ek_decoder *decoder, const ek_value *value) {
    ek_real_range range = {0, 1, false, "a number from 0 to 1, such as 0.02 for two points"};
    return ek_read_real(decoder, value, "tolerance", range, &decoder->request->tolerance);
}

static bool read_top(ek_decoder *decoder, const ek_value *value) {
    uint64_t top;
    if (!ek_read_whole(decoder, value, "top", 1, ek_job_limits.rows, &top)) return false;
    decoder->request->top = (size_t)top;
    return true;
}

static bool read_distributions(ek_decoder *decoder, const ek_value *value) {
    return ek_read_boolean(decoder, value, "distributions", &decoder->request->distributions);
}

static bool read_explain(ek_decoder *decoder, const ek_value *value) {
    return ek_read_boolean(decoder, value, "explain", &decoder->request->explain);
}

static bool read_proof(ek_decoder *decoder, const ek_value *value) {
    static const char *const names[] = {
        [EK_PROOF_AUTO] = "auto", [EK_PROOF_SEARCH] = "search", [EK_PROOF_SYMMETRY] = "symmetry"};
    int index = ek_read_keyword(decoder, value, "proof", names, EK_COUNT(names));
    if (index >= 0) decoder->request->proof = (ek_proof_method)index;
    return index >= 0;
}

static bool read_format(ek_decoder *decoder, const ek_value *value) {
    static const char *const names[] = {[EK_FORMAT_JSON] = "json", [EK_FORMAT_CSV] = "csv"};
    int index = ek_read_keyword(decoder, value, "format", names, EK_COUNT(names));
    if (index < 0) return false;
    decoder->format = (ek_format)index;
    decoder->format_given = true;
    return decoder->format == EK_FORMAT_JSON || ek_wire_offers_csv(decoder->request->task) ||
           ek_fail(decoder->error, EK_BAD_REQUEST, "format",
                   "Only %s have rows to give as CSV. Use one of those, or format=json.",
                   ek_tasks_using(&decoder->scratch, EK_FIELD_FORMAT, "and"));
}

static bool read_aim(ek_decoder *decoder, const ek_value *value, const char *field) {
    if (decoder->request->aim != NULL)
        return ek_fail(decoder->error, EK_BAD_REQUEST, field,
                       "A request can maximise or minimise, not both. Leave one out.");
    decoder->request->aim = ek_read_name(decoder, value, field, "the name of a measure, such as \"turns\"");
    return decoder->request->aim != NULL;
}

static bool read_maximise(ek_decoder *decoder, const ek_value *value) { return read_aim(decoder, value, "maximise"); }

static bool read_minimise(ek_decoder *decoder, const ek_value *value) {
    decoder->request->minimises = true;
    return read_aim(decoder, value, "minimise");
}

static bool read_seconds(ek_decoder *decoder, const ek_value *value) {
    ek_real_range range = {0, 1e9, true, "a number of seconds above 0, such as 5"};
    return ek_read_real(decoder, value, "seconds", range, &decoder->request->seconds);
}

static bool read_by(ek_decoder *decoder, const ek_value *value) {
    decoder->request->by = ek_read_name(decoder, value, "by", "\"outcome\", or the name of a measure");
    return decoder->request->by != NULL;
}

static bool read_seen_by(ek_decoder *decoder, const ek_value *value) {
    decoder->request->seen_by = ek_read_name(decoder, value, "seen_by", "the name of a side");
    return decoder->request->seen_by != NULL;
}

static bool read_dotted_keys(ek_decoder *decoder, const ek_value *value) {
    static const char *const names[] = {"paths", "nested"};
    int index = ek_read_keyword(decoder, value, "dotted_keys", names, EK_COUNT(names));
    decoder->nests_dotted_keys = index == 1;
    return index >= 0;
}

static bool read_budget(ek_decoder *decoder, const ek_value *value) {
    return ek_read_whole(decoder, value, "budget", 1, ek_job_limits.rows, &decoder->request->budget);
}

static bool read_tag(ek_decoder *decoder, const ek_value *value) {
    decoder->request->tag = ek_read_name(decoder, value, "tag", "the tag of a choice, such as \"buy\"");
    return decoder->request->tag != NULL;
}

static bool read_some_names(ek_decoder *decoder, const ek_value *value, const char *field, const ek_value **names) {
    static const char wanted[] = "a list of one or more names";
    *names = ek_read_names(decoder, value, field, wanted);
    return *names != NULL && ((*names)->count > 0 || ek_fail_value(decoder, value, field, wanted));
}

static bool read_options(ek_decoder *decoder, const ek_value *value) {
    return read_some_names(decoder, value, "options", &decoder->request->options);
}

static bool read_strategies(ek_decoder *decoder, const ek_value *value) {
    return read_some_names(decoder, value, "strategies", &decoder->request->strategies);
}

const ek_field ek_fields[EK_FIELD_COUNT] = {
    [EK_FIELD_TASK] = {"task", NULL, .help = NULL, .yielding = EK_YIELDS_ELSEWHERE},
    [EK_FIELD_GAME] = {"game", NULL, .help = "One of those that \"evenkeel games\" lists (default: the first).",
                       .yielding = EK_NEVER_YIELDS},
    [EK_FIELD_SCRIPT] = {"script", NULL, .help = NULL, .yielding = EK_NEVER_YIELDS},
    [EK_FIELD_PRESET] = {"preset", read_preset, .help = "A named set of the game's rules.",
                         .yielding = EK_NEVER_YIELDS},
    [EK_FIELD_RULES] = {"rules", ek_read_given_rules, .help = NULL, .yielding = EK_NEVER_YIELDS},
    [EK_FIELD_TABLES] = {"tables", ek_read_tables,
                         .help = "A table rule from a spreadsheet: tables.RULE=@FILE.csv, or just RULE=@FILE.csv."},
    [EK_FIELD_SET] = {"set", ek_read_set,
                      .help = "Changes one value in a table rule, and keeps the rest: set.cards.smithy.cost=5."},
    [EK_FIELD_STRATEGY] =
        {"strategy", read_strategy,
         .help = "One that \"evenkeel games NAME\" lists, such as best or best:90; strategy.SIDE sets one side.",
         .yielding = EK_NEVER_YIELDS, .is_tolerated = true},
    [EK_FIELD_MAXIMISE] = {"maximise", read_maximise,
                           .help = "A measure whose mean skilled players raise, in place of playing for the win.",
                           .is_tolerated = true},
    [EK_FIELD_MINIMISE] = {"minimise", read_minimise, .help = "A measure whose mean they lower.", .is_tolerated = true},
    [EK_FIELD_BAN] = {"ban", ek_read_ban,
                      .help = "Options that a side is not offered: ban.SIDE=witch, or ban.SIDE=buy:witch for one tag.",
                      .is_tolerated = true},
    [EK_FIELD_METHOD] = {"method", read_method, .help = "exact, simulation, or auto: exact where that is cheap.",
                         .yielding = EK_YIELDS_ELSEWHERE},
    [EK_FIELD_GAMES] = {"games", read_games, .help = "How many games a simulation plays, such as 1e6.",
                        .yielding = EK_NEVER_YIELDS, .is_tolerated = true},
    [EK_FIELD_PRECISION] = {"precision", read_precision,
                            .help = "Play until every outcome's interval is within this, such as 0.001.",
                            .yielding = EK_NEVER_YIELDS, .is_tolerated = true},
    [EK_FIELD_SECONDS] = {"seconds", read_seconds,
                          .help = "Stop simulating after about this long, and report on the games so far.",
                          .is_tolerated = true},
    [EK_FIELD_SEED] = {"seed", read_seed, .help = "Gives the same games again (default: a fresh one, which is shown).",
                       .yielding = EK_NEVER_YIELDS, .is_tolerated = true},
    [EK_FIELD_CONFIDENCE] = {"confidence", read_confidence, .help = "The level of the intervals (default 0.95).",
                             .yielding = EK_NEVER_YIELDS, .is_tolerated = true},
    [EK_FIELD_MAX_TURNS] = {"max_turns", read_max_turns,
                            .help = "A game that is still running after this many turns ends as unfinished.",
                            .yielding = EK_NEVER_YIELDS, .is_tolerated = true},
    [EK_FIELD_TOLERANCE] = {"tolerance", read_tolerance,
                            .help = "The largest edge that counts as fair (default 0.02 with two sides).",
                            .yielding = EK_NEVER_YIELDS, .is_tolerated = true},
    [EK_FIELD_TARGET] = {"target", ek_read_target, .help = "fair; or target.outcome=NAME with target.probability=0.7.",
                         .yielding = EK_NEVER_YIELDS},
    [EK_FIELD_REQUIRE] = {"require", ek_read_require, .help = "Bounds on any figure, such as require.turns.p90.max=40.",
                          .yielding = EK_NEVER_YIELDS},
    [EK_FIELD_BY] = {"by", read_by, .help = "outcome or a measure: adds the figures for each of its values."},
    [EK_FIELD_DOTTED_KEYS] = {"dotted_keys", read_dotted_keys, .help = NULL},
    [EK_FIELD_VARIANTS] = {"variants", NULL,
                           .help = "Whole sets of changes to compare, as a JSON list or as variants.0.RULE=VALUE.",
                           .yielding = EK_YIELDS_ELSEWHERE},
    [EK_FIELD_VARY] = {"vary", NULL,
                       .help = "The values to try: vary.RULE=7..15, vary.RULE=a,b, vary.strategy or vary.preset.",
                       .yielding = EK_YIELDS_ELSEWHERE},
    [EK_FIELD_ACROSS] = {"across", NULL,
                         .help = "Cases that must all meet the target, written as vary or as variants is."},
    [EK_FIELD_ADJUST] = {"adjust", NULL,
                         .help =
                             "What a tune may move: adjust=goal,cards.*.cost, or with a range, adjust.goal=10..30."},
    [EK_FIELD_BUDGET] = {"budget", read_budget, .help = "The most rule sets that a tune may try."},
    [EK_FIELD_TAG] = {"tag", read_tag, .help = "Weigh only the options of choices with this tag."},
    [EK_FIELD_OPTIONS] = {"options", read_options, .help = "Weigh only these options, such as options=witch,smithy."},
    [EK_FIELD_STRATEGIES] = {"strategies", read_strategies,
                             .help =
                                 "Who plays (default: random, those of the game, and the strongest built-in player)."},
    [EK_FIELD_TOP] = {"top", read_top, .help = "How many candidates to give (default 5).",
                      .yielding = EK_YIELDS_ELSEWHERE},
    [EK_FIELD_DISTRIBUTIONS] = {"distributions", read_distributions,
                                .help = "true keeps each row's distributions in the JSON.",
                                .yielding = EK_YIELDS_ELSEWHERE},
    [EK_FIELD_EXPLAIN] =
        {"explain", read_explain,
         .help = "true adds the chances after each move of a replay, or the result of each move of a proof.",
         .yielding = EK_YIELDS_ELSEWHERE},
    [EK_FIELD_SEEN_BY] = {"seen_by", read_seen_by, .help = "A side: show only what it sees."},
    [EK_FIELD_PROOF] = {"proof", read_proof, .help = "auto, search or symmetry: how to prove who wins."},
    [EK_FIELD_FORMAT] = {"format", read_format, .help = "json or csv, even on a terminal.",
                         .yielding = EK_YIELDS_ELSEWHERE, .is_tolerated = true},
};
