#include <stdlib.h>

#include "base/version.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "wire/wire.h"

static int run(const ek_options *options, ek_error *error) {
    bool asks_about_program = options->help || options->version;
    ek_compile_configure((ek_compile_settings){.mode = options->compile, .command = getenv("EVENKEEL_CC")});
    if (options->command != NULL && !asks_about_program) return options->command->run(options, error);

    ek_screen screen = ek_screen_open(asks_about_program ? stdout : stderr);
    if (options->version && !options->help)
        ek_paragraph(&screen, EK_PLAIN, "evenkeel " EK_VERSION, 0);
    else
        ek_draw_help(&screen, options->command);
    ek_screen_close(&screen, error);
    return asks_about_program ? EK_EXIT_ANSWERED : EK_EXIT_BAD_REQUEST;
}

/* A program that reads our JSON from a pipe gets the problem there, as it would from the server. */
static int report_failure(const ek_command *command, const ek_error *error) {
    ek_screen screen = ek_screen_open(stdout);
    ek_error ignored;
    bool answers_in_json = command != NULL && (command->group & (EK_TASK_COMMANDS | EK_GAMES_COMMAND)) != 0;
    if (answers_in_json && !screen.is_terminal) {
        ek_wire_problem(error, &screen.text);
        ek_end_line(&screen);
    }
    ek_screen_close(&screen, &ignored);
    ek_print_error(error);
    return ek_error_exit_status(error->code);
}

int main(int argc, char **argv) {
    ek_arena arena = {0};
    ek_options options;
    ek_error error = {.code = EK_OK};
    int status = EK_EXIT_BAD_REQUEST;
    if (ek_read_options(argc > 0 ? argc - 1 : 0, argv + 1, &arena, &options, &error)) status = run(&options, &error);
    if (error.code != EK_OK) status = report_failure(options.command, &error);
    ek_arena_free(&arena);
    return status;
}
