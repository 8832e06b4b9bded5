/* Everything in a decoded request as one line of JSON, so that two requests can be compared. The fuzzers use it too. */
#ifndef TESTS_UNIT_WIRE_DIGEST_H
#define TESTS_UNIT_WIRE_DIGEST_H

#include "wire/wire.h"
#include "wire/write/json_writer.h"

/* A game with a rule of every kind, and some that are named like fields. */
static const char EVERY_KIND_OF_RULE[] =
    "rules = { goal = 20, odds = 0.5, wild = false, motto = 'go', mood = 'calm', weights = { 3, 1 },\n"
    "          ladders = { a = 1 }, extra = {}, games = 3, top = 1, proof = 2, strategy = 4 }\n"
    "rule_info = { goal = { min = -5000, max = 5000 }, mood = { values = { 'calm', 'wild_west' } } }\n"
    "presets = { short = { goal = 5 } }\n"
    "sides = { 'a', 'b' }\n"
    "function setup() return {} end\n"
    "function turn() return 'a' end\n";

static inline ek_value *digest_axes(const ek_request *request, ek_arena *arena, ek_value *parent) {
    ek_value *axes = ek_put_list(arena, parent, parent != NULL ? "axes" : NULL);
    for (const ek_axis *axis = request->axes; axis != NULL && axis < request->axes + request->axis_count; axis++) {
        ek_value *variants = ek_put_list(arena, axes, NULL);
        for (const ek_variant *variant = axis->variants; variant < axis->variants + axis->count; variant++) {
            ek_value *changes = ek_put_object(arena, variants, NULL);
            for (size_t i = 0; i < variant->count; i++)
                ek_put_copy(arena, changes, variant->changes[i].label, variant->changes[i].value);
        }
    }
    return axes;
}

static inline ek_value *digest_bounds(const ek_request *request, ek_arena *arena, ek_value *parent) {
    ek_value *bounds = ek_put_object(arena, parent, parent != NULL ? "require" : NULL);
    for (size_t i = 0; i < request->bound_count; i++) {
        ek_value *ends = ek_put_list(arena, bounds, request->bounds[i].column);
        ek_put_real(arena, ends, NULL, request->bounds[i].min);
        ek_put_real(arena, ends, NULL, request->bounds[i].max);
    }
    return bounds;
}

static inline const char *exact_json(const ek_value *value, ek_arena *arena) {
    ek_bytes json = {0};
    ek_write_exact_json(value, &json);
    const char *text = ek_arena_text(arena, ek_bytes_text(&json));
    ek_bytes_free(&json);
    return text;
}

/* The seed is left out, since it is fresh unless given. */
static inline const char *digest(const ek_request *request, ek_arena *arena) {
    ek_value *all = ek_put_object(arena, NULL, NULL);
    ek_put_format(arena, all, "settings", "%s %s preset=%s method=%d games=%llu turns=%llu top=%zu %d %d %d",
                  ek_task_names[request->task], request->game->name, request->preset ? request->preset->name : "",
                  request->method, (unsigned long long)request->games, (unsigned long long)request->max_turns,
                  request->top, request->distributions, request->explain, request->proof);
    ek_put_format(arena, all, "reals", "%.17g %.17g %.17g", request->precision, request->confidence,
                  request->tolerance);
    ek_put_format(arena, all, "target", "%d %s %.17g", request->target.kind,
                  request->target.outcome ? request->target.outcome : "", request->target.probability);
    ek_put_text(arena, all, "source", request->game->source ? request->game->source : "");
    ek_put_copy(arena, all, "rules", ek_first(request->rules) ? request->rules : NULL);
    ek_put_copy(arena, all, "strategy", request->strategy);
    ek_put_copy(arena, all, "unused", request->unused);
    ek_put_copy(arena, all, "ban", request->ban);
    ek_put_copy(arena, all, "options", request->options);
    ek_put_format(arena, all, "aims", "%s %d %s %.17g %llu %zu %zu", request->aim ? request->aim : "",
                  request->minimises, request->by ? request->by : "", request->seconds,
                  (unsigned long long)request->budget, request->case_axis_count, request->sheet_count);
    for (size_t i = 0; i < request->adjust_count; i++)
        ek_put_format(arena, all, "adjust", "%s %.17g %.17g", request->adjust[i].change.label,
                      request->adjust[i].rule.min, request->adjust[i].rule.max);
    digest_bounds(request, arena, all);
    digest_axes(request, arena, all);
    return exact_json(all, arena);
}

#endif
