#include "engine/players/learned/cache.h"
#include "table.h"

TestSuite(training, .timeout = 120);

static const char *const race_to_four =
    "sides = {`a`, `b`} function setup() return {at = {0, 0}, mover = 1} end function view(s) return s end "
    "function turn(s) local stride = choose(sides[s.mover], {1, 2, 3}) "
    "if roll(4) > stride then s.at[s.mover] = s.at[s.mover] + stride end "
    "if s.at[s.mover] >= 4 then return sides[s.mover] end s.mover = 3 - s.mover end";

static ek_preparation *begin(table *t, const ek_preparation *neighbour) {
    ek_error error;
    ek_preparation *prepared = ek_preparation_new(&t->request, neighbour, &test_budget, &error);
    cr_assert_not_null(prepared, "%s", error.detail);
    return prepared;
}

/* A digest of all its weights once it is trained. It frees the preparation. */
static uint64_t finish(ek_preparation *prepared, bool in_reverse) {
    ek_bytes saved = {0};
    run_stages(prepared, SIZE_MAX, in_reverse);
    cr_assert(ek_preparation_save(prepared, &saved));
    uint64_t digest = ek_text_hash((const char *)saved.data, saved.size);
    ek_bytes_free(&saved);
    ek_preparation_free(prepared);
    return digest;
}

Test(training, the_order_of_parts_a_failed_part_and_a_checkpoint_change_nothing) {
    table t;
    open_table(&t, race_to_four, 40);
    uint64_t straight = finish(begin(&t, NULL), false);
    learned_cache_clear();

    ek_preparation *broken = begin(&t, NULL);
    run_stages(broken, 7, true);
    cr_expect_float_eq(ek_preparation_progress(broken), 0.75, 1e-9);
    ek_error error;
    atomic_bool cancelled = true;
    cr_expect_not(ek_preparation_run_part(broken, 1, &(ek_budget){.cancelled = &cancelled}, &error));
    cr_expect_eq(error.code, EK_CANCELLED);
    ek_bytes saved = {0};
    ek_preparation_save(broken, &saved);
    cr_expect_eq(finish(broken, true), straight);
    learned_cache_clear();

    ek_preparation *resumed = begin(&t, NULL);
    cr_assert(ek_preparation_restore(resumed, &(ek_reader){.data = saved.data, .left = saved.size}, &error));
    cr_expect_float_eq(ek_preparation_progress(resumed), 0.75, 1e-9);
    cr_expect_eq(finish(resumed, false), straight);
    ek_bytes_free(&saved);
    close_table(&t);
}

Test(training, a_damaged_checkpoint_or_another_seeds_is_refused_or_harmless) {
    table t;
    open_table(&t, race_to_four, 8);
    ek_preparation *prepared = begin(&t, NULL);
    run_stages(prepared, 8, false);
    ek_bytes saved = {0};
    ek_preparation_save(prepared, &saved);
    ek_preparation_free(prepared);
    ek_error error;
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    for (int trial = 0; trial < 60; trial++) {
        size_t at = ek_random_below(&random, trial % 2 == 0 ? 500 : saved.size);
        ek_preparation *cut = begin(&t, NULL), *flipped = begin(&t, NULL);
        cr_expect_not(ek_preparation_restore(cut, &(ek_reader){.data = saved.data, .left = at}, &error));
        saved.data[at] ^= 0x11;
        if (ek_preparation_restore(flipped, &(ek_reader){.data = saved.data, .left = saved.size}, &error) &&
            trial < 12 && ek_preparation_parts(flipped) > 0)
            cr_expect(ek_preparation_run_part(flipped, 0, &test_budget, &error));
        saved.data[at] ^= 0x11;
        ek_preparation_free(cut);
        ek_preparation_free(flipped);
    }
    t.request.seed++;
    t.prepared = begin(&t, NULL);
    cr_expect_not(ek_preparation_restore(t.prepared, &(ek_reader){.data = saved.data, .left = saved.size}, &error));
    ek_bytes_free(&saved);
    close_table(&t);
}

static bool is_cached(table *t, const ek_preparation *neighbour) {
    ek_preparation *prepared = begin(t, neighbour);
    bool found = ek_preparation_parts(prepared) == 0;
    ek_preparation_free(prepared);
    return found;
}

Test(training, a_player_is_kept_for_the_same_request_whoever_it_then_meets) {
    table t;
    open_table(&t, race_to_four, 8);
    uint64_t trained = finish(begin(&t, NULL), false);
    t.lineup.sides[1] = (ek_strategy){0};
    cr_expect(is_cached(&t, NULL));
    learned_cache_clear();
    cr_expect_eq(finish(begin(&t, NULL), false), trained);
    t.request.seed++;
    cr_expect_not(is_cached(&t, NULL));
    t.request.seed--;
    t.lineup.objective.measure = EK_TURNS;
    cr_expect_not(is_cached(&t, NULL));
    close_table(&t);
}

static learned_model *model_numbered(uint64_t number) {
    learned_model *model = learned_model_new();
    ek_pack_unsigned(&model->key, number);
    return model;
}

static bool has_model(uint64_t number) {
    learned_model *asked = model_numbered(number), *found = learned_cache_find(&asked->key);
    learned_model_release(asked);
    learned_model_release(found);
    return found != NULL;
}

Test(training, the_cache_drops_the_least_recently_used) {
    for (uint64_t number = 0; number <= LEARNED_CACHE_MODELS; number++) {
        learned_model *model = model_numbered(number);
        learned_cache_keep(model);
        learned_model_release(model);
        cr_expect(has_model(0));
    }
    cr_expect(!has_model(1) && has_model(2));
    learned_cache_clear();
}

static const ek_value *report_of(const ek_preparation *prepared, ek_arena *arena, ek_warnings *warnings) {
    ek_error error;
    ek_value *report = ek_put_object(arena, NULL, NULL);
    cr_assert(ek_preparation_report(prepared, false, arena, report, warnings, &test_budget, &error));
    return ek_get(report, "learning");
}

static double against_random(const ek_value *point) { return ek_number(ek_get(point, "against_random"), -1); }

Test(training, the_curve_rises_and_a_neighbour_starts_where_it_ended) {
    table t;
    open_table(&t,
               "sides = {`a`} function setup() return {} end "
               "function turn() return choose(`a`, {1, 2, 3, 4}) == 3 and `a` or `draw` end",
               400);
    play_games(&t, 1);
    ek_arena arena = {0};
    ek_warnings warnings = {0};
    const ek_value *curve = ek_get(report_of(t.prepared, &arena, &warnings), "curve");
    cr_expect(against_random(curve->first) < 0.5 && against_random(curve->last) > 0.95);
    cr_expect_eq(ek_integer(ek_get(curve->last, "games"), 0), 400);

    cr_expect_not(is_cached(&t, t.prepared));
    ek_preparation *next = begin(&t, t.prepared);
    run_stages(next, SIZE_MAX, false);
    const ek_value *learning = report_of(next, &arena, &warnings);
    cr_expect(ek_integer(ek_get(learning, "games"), 0) == 67 && ek_integer(ek_get(learning, "games_before"), 0) == 400);
    cr_expect_gt(against_random(ek_get(learning, "curve")->first), 0.95);
    cr_expect_null(warnings.first);
    ek_preparation_free(next);
    ek_arena_free(&arena);
    close_table(&t);
}

Test(training, a_player_that_is_still_improving_says_so) {
    table t;
    open_table(&t,
               "sides = {`a`} local faces = {} for i = 1, 12 do faces[i] = `f` .. i end "
               "function setup() return {face = faces[roll(12)]} end "
               "function turn(s) return choose(`a`, faces) == s.face and `a` or `draw` end",
               400);
    play_games(&t, 1);
    ek_arena arena = {0};
    ek_warnings warnings = {0};
    report_of(t.prepared, &arena, &warnings);
    cr_expect(ek_warnings_have(&warnings, "still-learning"));
    ek_warnings_free(&warnings);
    ek_arena_free(&arena);
    close_table(&t);
}
