#include "cli/commands.h"

#include "cli/answer.h"
#include "engine/rules.h"
#include "runtime/cluster/worker.h"

/* The stray word is not shown, since it may be a token, or a URL with a password. */
static bool check_no_operands(const ek_options *options, ek_error *error) {
    const ek_command *command = options->command;
    return options->operand_count == 0 ||
           ek_fail(error, EK_BAD_REQUEST, NULL, "%s takes only flags, each with its name. See \"evenkeel %s --help\".",
                   command->name, command->name);
}

static int run_serve(const ek_options *options, ek_error *error) {
    if (check_no_operands(options, error) && ek_serve(&options->server, error)) error->code = EK_OK;
    return EK_EXIT_ANSWERED;
}

static int run_worker(const ek_options *options, ek_error *error) {
    const ek_server_options *given = &options->server;
    ek_worker_options settings = {given->nats, given->workers, given->simd, given->max_memory};
    if (check_no_operands(options, error) && ek_worker_run(&settings, error)) error->code = EK_OK;
    return EK_EXIT_ANSWERED;
}

#define TASK_COMMAND(constant, name)                                                                                   \
    {#name, EK_TASK_COMMANDS, constant, "[FILE|-] [name=value ...]", NULL, NULL, ek_run_task},

const ek_command ek_commands[] = {
    {"serve", EK_SERVE_COMMAND, 0, "", "Serve the API and the dashboard over HTTP",
     "--port 8080\n--host 0.0.0.0 --data /var/lib/evenkeel", run_serve},
    EK_TASK_MAP(TASK_COMMAND) /* one for each task */
    {"games", EK_GAMES_COMMAND, 0, "[NAME|FILE] [name=value ...]", "List the games, or give one's rules and strategies",
     "\ngame.lua", ek_run_games},
    {"worker", EK_WORKER_COMMAND, 0, "", "Lend this machine's cores to servers, through NATS",
     "--nats nats://broker:4222", run_worker},
};

const size_t ek_command_count = EK_COUNT(ek_commands);
