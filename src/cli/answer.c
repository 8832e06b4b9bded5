#include "cli/answer.h"

#include "base/text/text.h"
#include "cli/draw/games.h"
#include "cli/draw/tasks.h"
#include "cli/input.h"
#include "cli/messages.h"
#include "cli/progress.h"
#include "wire/games.h"

static ek_limits command_line_limits(void) {
    ek_limits limits = ek_job_limits;
    limits.reply_bytes = SIZE_MAX;
    return limits;
}

static bool decode(const ek_options *options, ek_decoded *decoded, ek_error *error) {
    ek_arena arena = {0};
    ek_wire_input input;
    ek_budget budget = {.limits = command_line_limits()};
    bool read = ek_read_input(options, NULL, &arena, &input, error) &&
                ek_wire_decode(options->command->task, &input, &budget, decoded, error);
    ek_arena_free(&arena);
    return read;
}

static bool print_reply(ek_task task, const ek_result *result, const ek_decoded *decoded, ek_error *error) {
    ek_screen screen = ek_screen_open(stdout);
    if (screen.is_terminal && !decoded->format_given) {
        ek_draw_reply(&screen, task, result->document);
    } else if (ek_wire_encode_result(result, decoded->format, &(ek_budget){.limits = command_line_limits()},
                                     &screen.text, error) &&
               decoded->format == EK_FORMAT_JSON) {
        ek_end_line(&screen);
    }
    return ek_screen_close(&screen, error);
}

int ek_run_task(const ek_options *options, ek_error *error) {
    ek_decoded decoded;
    if (!decode(options, &decoded, error)) return EK_EXIT_BAD_REQUEST;
    ek_study_options settings = {.limits = command_line_limits(),
                                 .started = ek_now(),
                                 .workers = options->server.workers,
                                 .simd = options->server.simd};
    ek_study *study = ek_study_new(decoded.request, &settings, error);
    bool ran = study != NULL &&
               ek_run_watched(study, settings.workers, decoded.format_given && decoded.format == EK_FORMAT_JSON, error);
    const ek_result *result = ran ? ek_study_result(study, error) : NULL;
    int status = EK_EXIT_ANSWERED;
    if (result != NULL && print_reply(options->command->task, result, &decoded, error)) {
        error->code = EK_OK;
        if (result->misses_checks) {
            ek_print_unmet(result);
            status = EK_EXIT_NOT_MET;
        }
    }
    ek_study_free(study);
    return status;
}

/* `format=json` is about this command's output, and is no part of the game to describe. */
static bool take_format(ek_options *options) {
    size_t kept = 0, given = options->operand_count;
    for (size_t i = 0; i < given; i++)
        if (!ek_name_matches(options->operands[i], "format=json")) options->operands[kept++] = options->operands[i];
    options->operand_count = kept;
    return kept < given;
}

static const ek_value *find_games(const ek_options *options, ek_arena *arena, ek_error *error) {
    ek_budget budget = {.limits = command_line_limits()};
    ek_wire_input input;
    const char *name = NULL;
    if (options->operand_count == 0 && options->script == NULL) return ek_list_games(&budget, arena, error);
    return ek_read_input(options, &name, arena, &input, error) ? ek_describe_game(name, &input, &budget, arena, error)
                                                               : NULL;
}

int ek_run_games(const ek_options *options, ek_error *error) {
    ek_screen screen = ek_screen_open(stdout);
    ek_options rest = *options;
    bool draws = !take_format(&rest) && screen.is_terminal;
    const ek_value *reply = find_games(&rest, &screen.arena, error);
    if (reply != NULL) error->code = EK_OK;
    if (reply != NULL && draws) {
        (ek_get(reply, "games") != NULL ? ek_draw_games : ek_draw_game)(&screen, reply);
    } else if (reply != NULL) {
        ek_wire_json(reply, &screen.text);
        ek_end_line(&screen);
    }
    ek_screen_close(&screen, error);
    return EK_EXIT_ANSWERED;
}
