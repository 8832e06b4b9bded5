#include "study/trial/spec.h"

#include <limits.h>

ek_trial_spec ek_trial_spec_of(const ek_request *request) {
    uint64_t default_games = request->precision > 0 ? EK_MAX_GAMES : EK_DEFAULT_GAMES;
    return (ek_trial_spec){
        .method = request->method,
        .seed = request->seed,
        .training_seed = request->seed,
        .games = request->games > 0 ? request->games : default_games,
        .precision = request->precision,
        .distributions = true,
    };
}

static ek_change code_change(ek_codec *codec, ek_change change) {
    change.kind = ek_code_below(codec, change.kind, EK_CHANGE_SIDE_STRATEGY + 1);
    change.label = ek_code_text(codec, change.label);
    change.name = ek_code_optional_text(codec, change.name);
    change.value = ek_code_value(codec, change.value);
    change.path = ek_code_optional_text(codec, change.path);
    return change;
}

static const ek_restriction *code_restriction(ek_codec *codec, const ek_restriction *restriction) {
    if (!ek_code_flag(codec, restriction != NULL)) return NULL;
    ek_restriction coded = restriction != NULL ? *restriction : (ek_restriction){0};
    coded.kind = ek_code_below(codec, coded.kind, EK_WATCH + 1);
    coded.sides = ek_code_below(codec, coded.sides, (size_t)1 << EK_MAX_SIDES);
    coded.tag = ek_code_optional_text(codec, coded.tag);
    coded.name = ek_code_text(codec, coded.name);
    ek_restriction *read = codec->in != NULL ? ek_arena_alloc(codec->arena, 1, sizeof *read) : NULL;
    if (read == NULL) return restriction;
    *read = coded;
    return read;
}

static void code_spec(ek_codec *codec, ek_trial_spec *spec) {
    spec->type = ek_code_below(codec, spec->type, UINT_MAX);
    ek_change *changes = ek_code_array(codec, spec->changes, &spec->change_count, sizeof *changes);
    for (size_t i = 0; i < spec->change_count; i++) {
        ek_change change = code_change(codec, changes[i]);
        if (codec->in != NULL) changes[i] = change;
    }
    spec->changes = changes;
    spec->method = ek_code_below(codec, spec->method, EK_METHOD_SIMULATION + 1);
    spec->seed = ek_code_count(codec, spec->seed);
    spec->training_seed = ek_code_count(codec, spec->training_seed);
    spec->games = ek_code_count(codec, spec->games);
    spec->precision = ek_code_real(codec, spec->precision);
    spec->confidence = ek_code_real(codec, spec->confidence);
    spec->seconds = ek_code_real(codec, spec->seconds);
    spec->paying_games = ek_code_count(codec, spec->paying_games);
    spec->restriction = code_restriction(codec, spec->restriction);
    spec->distributions = ek_code_flag(codec, spec->distributions);
    spec->is_brief = ek_code_flag(codec, spec->is_brief);
    spec->skips_leak_check = ek_code_flag(codec, spec->skips_leak_check);
    spec->gives_up = ek_code_flag(codec, spec->gives_up);
    spec->heeds_forced_wins = ek_code_flag(codec, spec->heeds_forced_wins);
}

void ek_trial_spec_pack(const ek_trial_spec *spec, ek_bytes *out) {
    ek_trial_spec copy = *spec;
    code_spec(&(ek_codec){.out = out}, &copy);
}

static bool is_valid_change(const ek_game *game, const ek_change *change) {
    if (change->value == NULL || (change->path != NULL && change->kind != EK_CHANGE_RULE)) return false;
    if (change->kind == EK_CHANGE_PRESET || change->kind == EK_CHANGE_STRATEGY) return true;
    if (change->name == NULL) return false;
    if (change->kind == EK_CHANGE_SIDE_STRATEGY) return true;
    const ek_rule *rule = ek_game_rule(game, change->name);
    ek_error unused;
    return rule != NULL && (change->path != NULL || change->value->kind == EK_NULL ||
                            ek_rule_check(rule, change->value, NULL, &unused));
}

bool ek_trial_spec_unpack(const ek_request *request, const uint8_t *description, size_t size, ek_arena *arena,
                          ek_trial_spec *spec) {
    *spec = ek_trial_spec_of(request);
    if (size == 0) return true;
    ek_reader reader = {description, size, false};
    code_spec(&(ek_codec){.in = &reader, .arena = arena}, spec);
    bool valid = !reader.failed && reader.left == 0 && !arena->failed && spec->games > 0 &&
                 spec->games <= EK_MAX_GAMES && spec->seed <= EK_MAX_SEED && spec->precision >= 0 &&
                 spec->confidence >= 0 && spec->confidence < 1 &&
                 (spec->seconds == 0 || (spec->paying_games > 0 && spec->paying_games <= EK_MAX_GAMES));
    for (size_t i = 0; valid && i < spec->change_count; i++) valid = is_valid_change(request->game, &spec->changes[i]);
    return valid;
}
