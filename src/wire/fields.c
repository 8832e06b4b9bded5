#include "wire/fields.h"

#include "wire/changes.h"
#include "wire/goals.h"
#include "wire/scalar.h"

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

static bool read_method(ek_decoder *decoder, const ek_value *value) {
    static const char *const names[] = {
        [EK_METHOD_AUTO] = "auto", [EK_METHOD_EXACT] = "exact", [EK_METHOD_SIMULATION] = "simulation"};
    int index = ek_read_keyword(decoder, value, "method", names, EK_COUNT(names));
    if (index >= 0 && index != EK_METHOD_SIMULATION && decoder->request->task == EK_TASK_SIMULATE)
        return ek_fail(decoder->error, EK_BAD_REQUEST, "method",
                       "simulate always simulates. For the method %s, use solve.", names[index]);
    if (index >= 0) decoder->request->method = (ek_method)index;
    return index >= 0;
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
                   "Only sweep and tune have rows to give as CSV. Use one of those, or format=json.");
}

const char *const ek_field_names[EK_FIELD_COUNT] = {
    [EK_FIELD_TASK] = "task",
    [EK_FIELD_GAME] = "game",
    [EK_FIELD_SCRIPT] = "script",
    [EK_FIELD_PRESET] = "preset",
    [EK_FIELD_RULES] = "rules",
    [EK_FIELD_STRATEGY] = "strategy",
    [EK_FIELD_METHOD] = "method",
    [EK_FIELD_GAMES] = "games",
    [EK_FIELD_PRECISION] = "precision",
    [EK_FIELD_SEED] = "seed",
    [EK_FIELD_CONFIDENCE] = "confidence",
    [EK_FIELD_MAX_TURNS] = "max_turns",
    [EK_FIELD_TOLERANCE] = "tolerance",
    [EK_FIELD_TARGET] = "target",
    [EK_FIELD_REQUIRE] = "require",
    [EK_FIELD_VARIANTS] = "variants",
    [EK_FIELD_VARY] = "vary",
    [EK_FIELD_TOP] = "top",
    [EK_FIELD_DISTRIBUTIONS] = "distributions",
    [EK_FIELD_EXPLAIN] = "explain",
    [EK_FIELD_PROOF] = "proof",
    [EK_FIELD_FORMAT] = "format",
};

enum {
    SIMULATE = 1 << EK_TASK_SIMULATE,
    SOLVE = 1 << EK_TASK_SOLVE,
    TUNE = 1 << EK_TASK_TUNE,
    REPLAY = 1 << EK_TASK_REPLAY,
    PROFILE = 1 << EK_TASK_PROFILE,
    ROWS = 1 << EK_TASK_SWEEP | TUNE,
    REPORTS = SIMULATE | SOLVE | ROWS,
    SAMPLES = REPORTS | PROFILE, /* a solve only where its method lets it simulate */
    TASKS = (1 << EK_TASK_COUNT) - 1,
    ALL = TASKS | 1 << EK_ROUTE_GAMES
};

const ek_field ek_fields[EK_FIELD_COUNT] = {
    [EK_FIELD_TASK] = {TASKS, 0, EK_YIELDS_ELSEWHERE, NULL},
    [EK_FIELD_GAME] = {ALL, 0, EK_NEVER_YIELDS, NULL},
    [EK_FIELD_SCRIPT] = {ALL, 0, EK_NEVER_YIELDS, NULL},
    [EK_FIELD_PRESET] = {ALL, 0, EK_NEVER_YIELDS, read_preset},
    [EK_FIELD_RULES] = {ALL, 0, EK_NEVER_YIELDS, ek_read_given_rules},
    [EK_FIELD_STRATEGY] = {SAMPLES | REPLAY, ALL, EK_NEVER_YIELDS, read_strategy},
    [EK_FIELD_METHOD] = {SAMPLES | REPLAY, 0, EK_YIELDS_ELSEWHERE, read_method},
    [EK_FIELD_GAMES] = {SAMPLES, ALL, EK_NEVER_YIELDS, read_games},
    [EK_FIELD_PRECISION] = {REPORTS, ALL, EK_NEVER_YIELDS, read_precision},
    [EK_FIELD_SEED] = {SAMPLES | REPLAY, ALL, EK_NEVER_YIELDS, read_seed},
    [EK_FIELD_CONFIDENCE] = {SAMPLES | REPLAY, ALL, EK_NEVER_YIELDS, read_confidence},
    [EK_FIELD_MAX_TURNS] = {SAMPLES | REPLAY, ALL, EK_NEVER_YIELDS, read_max_turns},
    [EK_FIELD_TOLERANCE] = {REPORTS, ALL, EK_NEVER_YIELDS, read_tolerance},
    [EK_FIELD_TARGET] = {REPORTS, 0, EK_NEVER_YIELDS, ek_read_target},
    [EK_FIELD_REQUIRE] = {REPORTS, 0, EK_NEVER_YIELDS, ek_read_require},
    [EK_FIELD_VARIANTS] = {ROWS, 0, EK_YIELDS_ELSEWHERE, NULL},
    [EK_FIELD_VARY] = {ROWS, 0, EK_YIELDS_ELSEWHERE, NULL},
    [EK_FIELD_TOP] = {TUNE, 0, EK_YIELDS_ELSEWHERE, read_top},
    [EK_FIELD_DISTRIBUTIONS] = {ROWS, 0, EK_YIELDS_ELSEWHERE, read_distributions},
    [EK_FIELD_EXPLAIN] = {SOLVE | REPLAY, 0, EK_YIELDS_ELSEWHERE, read_explain},
    [EK_FIELD_PROOF] = {SOLVE | ROWS, 0, EK_ALWAYS_YIELDS, read_proof},
    [EK_FIELD_FORMAT] = {ROWS, ALL, EK_YIELDS_ELSEWHERE, read_format},
};
