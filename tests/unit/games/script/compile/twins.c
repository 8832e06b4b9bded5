#include "unit/games/script/compile/twins.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/value/flat_forms.h"
#include "engine/handful/handful.h"

const ek_budget unhurried = {0};

/* Answers at random, and writes down whatever it is shown. The game's number decides how it behaves. */
typedef struct {
    ek_oracle oracle;
    ek_instance *instance;
    ek_random random;
    ek_bytes record;
    ek_flat flat;
    ek_error error;
    unsigned game;
} recorder;

static void write_flat(recorder *r) {
    for (size_t i = 0; i < r->flat.count; i += 1 + r->flat.nodes[i].span) ek_flat_write(&r->flat.nodes[i], &r->record);
    ek_flat_clear(&r->flat);
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    recorder *r = (recorder *)oracle;
    ek_bytes_format(&r->record, " roll %d %llu", stream, (unsigned long long)faces);
    return (ek_answer)ek_random_below(&r->random, faces);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    recorder *r = (recorder *)oracle;
    ek_bytes_format(&r->record, " spin %d", stream);
    for (size_t i = 0; i < count; i++) ek_bytes_format(&r->record, " %llu", (unsigned long long)weights[i]);
    return (ek_answer)ek_random_weighted(&r->random, weights, count);
}

static ek_count_result count(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    ek_bytes_format(&((recorder *)oracle)->record, " count %s %llx %lld", name->text, (unsigned long long)name->hash,
                    (long long)amount);
    return amount == 1313 ? EK_COUNT_OVERFLOWS : EK_COUNTED;
}

static bool offers(ek_oracle *oracle, size_t option) {
    ek_bytes_format(&((recorder *)oracle)->record, " offers %zu", option);
    return true;
}

static ek_answer confirm(ek_oracle *oracle, const ek_decision *decision, size_t option) {
    ek_bytes_format(&((recorder *)oracle)->record, " confirm %zu", option);
    return (ek_answer)(decision->option_count - 1 - option);
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    recorder *r = (recorder *)oracle;
    size_t strategies = r->instance->setup->game->strategy_count;
    ek_bytes_format(&r->record, " choose %zu of %zu ", decision->side, decision->option_count);
    if (r->game % 4 == 1) {
        if (!ek_decision_flatten(decision, &r->flat, &r->error)) return EK_STOP;
        write_flat(r);
    }
    if (r->game % 2 == 0 && strategies > 0) return ek_answer_own((r->game / 2 + decision->side) % strategies);
    return (ek_answer)ek_random_below(&r->random, decision->option_count);
}

/* As an explorer does before it goes back to the same state. */
static bool try_a_turn(recorder *r) {
    ek_ending ending;
    return r->instance->setup->game->turn(r->instance, &r->oracle, &ending, &r->error) != EK_STEP_FAILED;
}

/* Saves the state, sometimes loads it again, and sometimes asks for a view. */
static bool look_between_turns(recorder *r, ek_bytes *saved) {
    const ek_game *game = r->instance->setup->game;
    if (r->game % 5 > 1) return true;
    saved->size = 0;
    if (!game->save(r->instance, saved, &r->error)) return false;
    ek_bytes_add_text(&r->record, " state ");
    for (size_t i = 0; i < saved->size; i++) {
        ek_bytes_add_byte(&r->record, (uint8_t) "0123456789abcdef"[saved->data[i] >> 4]);
        ek_bytes_add_byte(&r->record, (uint8_t) "0123456789abcdef"[saved->data[i] & 15]);
    }
    if (r->game % 10 == 5 && !game->load(r->instance, saved->data, saved->size, &r->error)) return false;
    if (r->game % 10 == 5 && !try_a_turn(r)) return false;
    if (r->game % 5 == 0) return game->load(r->instance, saved->data, saved->size, &r->error);
    if (!game->view(r->instance, 0, &r->flat, &r->error)) return false;
    write_flat(r);
    return true;
}

static ek_step play_game(recorder *r, unsigned number, unsigned max_turns) {
    const ek_game *game = r->instance->setup->game;
    r->game = number;
    r->random = ek_random_stream(number, EK_STREAM_DICE, 0);
    r->record.size = 0;
    r->error = (ek_error){0};
    r->oracle.offers = number % 6 == 4 ? offers : NULL;
    r->oracle.confirm = number % 6 == 4 ? confirm : NULL;
    ek_flat_clear(&r->flat);
    ek_ending ending;
    ek_bytes saved = {0};
    ek_step step = game->begin(r->instance, &r->oracle, &ending, &r->error);
    for (unsigned turn = 1; step == EK_STEP_PLAYING && turn <= max_turns; turn++) {
        ek_bytes_format(&r->record, "\nturn %u", turn);
        step = look_between_turns(r, &saved) ? game->turn(r->instance, &r->oracle, &ending, &r->error) : EK_STEP_FAILED;
    }
    ek_bytes_free(&saved);
    ek_bytes_format(&r->record, "\nstep %d, notices %u, line %d: %s %s", step, r->instance->notices, r->error.line,
                    r->error.detail, r->error.state);
    if (step != EK_STEP_ENDED) return step;
    ek_bytes_format(&r->record, "outcome %zu, shared by %u", ending.outcome, ending.sharers);
    for (size_t i = 0; i < ending.measure_count; i++)
        ek_bytes_format(&r->record, " %s=%lld", ending.measures[i].name, (long long)ending.measures[i].value);
    return step;
}

bool optimises;

void use_compile_mode(ek_compile_mode mode) {
#ifdef __SANITIZE_ADDRESS__
    const char *command = "cc -O0 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all";
#else
    const char *command = optimises ? "cc" : "cc -O0";
#endif
    if (getenv("EVENKEEL_CC") != NULL) command = getenv("EVENKEEL_CC");
    ek_compile_configure((ek_compile_settings){.mode = mode, .command = command});
}

char *read_source(const char *path) {
    FILE *file = fopen(path, "r");
    char *source = NULL;
    size_t size = 0;
    cr_assert(file != NULL && getdelim(&source, &size, '\0', file) > 0, "cannot read %s", path);
    fclose(file);
    return source;
}

const ek_game *load_script(const char *source) {
    ek_error error = {0};
    const ek_game *game = ek_script_load("test", source, strlen(source), &unhurried, &error);
    cr_assert_not_null(game, "%s\n%s", error.detail, source);
    return game;
}

ek_setup *open_setup_in(ek_compile_mode mode, const ek_game *game, const ek_value *rules) {
    ek_error error = {0};
    use_compile_mode(mode);
    ek_setup *setup = ek_setup_open(game, rules, &unhurried, &error);
    cr_assert_not_null(setup, "%s", error.detail);
    return setup;
}

static recorder open_recorder(const ek_setup *setup) {
    static const ek_lineup lineup = {0};
    recorder r = {.oracle = {.roll = roll, .spin = spin, .choose = choose, .count = count}};
    r.instance = setup->game->open_instance(setup, &lineup, &unhurried, &r.error);
    cr_assert_not_null(r.instance, "%s", r.error.detail);
    return r;
}

static void close_recorder(recorder *r) {
    r->instance->setup->game->close_instance(r->instance);
    ek_bytes_free(&r->record);
    ek_flat_free(&r->flat);
}

static void expect_same_record(const twin_request *request, recorder *lua, recorder *compiled) {
    const char *expected = ek_bytes_text(&lua->record), *found = ek_bytes_text(&compiled->record);
    size_t same = 0;
    while (expected[same] != '\0' && expected[same] == found[same]) same++;
    size_t shown = same > 150 ? same - 150 : 0;
    cr_assert(expected[same] == found[same], "%s, game %u:\nLua:      %.400s\ncompiled: %.400s", request->name,
              lua->game, expected + shown, found + shown);
}

twin_result play_twins(twin_request request) {
    const ek_game *game = load_script(request.source);
    ek_arena arena = {0};
    ek_value *rules = ek_put_object(&arena, NULL, NULL);
    if (request.which != 0) ek_put_integer(&arena, rules, "which", request.which);
    ek_setup *plain = open_setup_in(EK_COMPILE_OFF, game, rules), *fast = open_setup_in(EK_COMPILE_ALWAYS, game, rules);
    ek_arena_free(&arena);
    recorder lua = open_recorder(plain), compiled = open_recorder(fast);
    twin_result result = {0};
    for (unsigned number = 0; number < (request.games > 0 ? request.games : 20); number++) {
        unsigned max_turns = request.max_turns > 0 ? request.max_turns : 300;
        ek_step step = play_game(&lua, number, max_turns);
        play_game(&compiled, number, max_turns);
        expect_same_record(&request, &lua, &compiled);
        result.ended += step == EK_STEP_ENDED;
        if (lua.error.code != EK_OK && result.failed++ == 0) result.fault = lua.error;
    }
    close_recorder(&lua);
    close_recorder(&compiled);
    cr_assert_not(game->compilation(plain).compiled);
    result.compilation = game->compilation(fast);
    ek_setup_free(plain);
    ek_setup_free(fast);
    ek_game_release(game);
    return result;
}

void expect_compiled_alike(twin_request request) {
    twin_result result = play_twins(request);
    cr_expect_eq(result.failed, 0, "%s: %s", request.name, result.fault.detail);
    cr_expect_null(result.compilation.reason, "%s, line %d: %s", request.name, result.compilation.line,
                   result.compilation.reason);
    cr_expect(result.compilation.compiled, "%s was not compiled", request.name);
}
