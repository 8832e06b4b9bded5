#include "cli/commands.h"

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

static const char REQUEST[] = "[FILE|-] [name=value ...]";

const ek_command ek_commands[] = {
    {"serve", EK_SERVE_COMMAND, 0, "", "Serve the API and the dashboard over HTTP",
     "--port 8080\n--host 0.0.0.0 --data /var/lib/evenkeel", run_serve},
    {"simulate", EK_TASK_COMMANDS, EK_TASK_SIMULATE, REQUEST, "Play many games, and say whether the game is fair",
     "games=1e7\ngame.lua precision=0.001 seed=1\nrequest.json require.edge.max=0.03", ek_run_task},
    {"solve", EK_TASK_COMMANDS, EK_TASK_SOLVE, REQUEST, "Give the same report exactly, without playing",
     "strategy=best\ngame.lua method=auto\n--script game.lua request.json", ek_run_task},
    {"sweep", EK_TASK_COMMANDS, EK_TASK_SWEEP, REQUEST, "Report on every combination of some rules",
     "vary.strategy=random,best\ngame.lua vary.goal=10..20 format=csv > rows.csv", ek_run_task},
    {"tune", EK_TASK_COMMANDS, EK_TASK_TUNE, REQUEST, "Find the smallest rule changes that reach a target",
     "top=10 require.turns.p90.max=40\ngame.lua target.outcome=players target.probability=0.7", ek_run_task},
    {"replay", EK_TASK_COMMANDS, EK_TASK_REPLAY, REQUEST, "Show one game, move by move",
     "seed=7\ngame.lua explain=true", ek_run_task},
    {"symmetry", EK_TASK_COMMANDS, EK_TASK_SYMMETRY, REQUEST, "Check whether copying the opponent decides the game",
     "request.json", ek_run_task},
    {"profile", EK_TASK_COMMANDS, EK_TASK_PROFILE, REQUEST, "Tell luck from skill, and measure the drama",
     "game.lua\nrequest.json seed=1", ek_run_task},
    {"games", EK_GAMES_COMMAND, 0, "[NAME|FILE] [name=value ...]", "List the games, or give one's rules and strategies",
     "\ngame.lua", ek_run_games},
    {"worker", EK_WORKER_COMMAND, 0, "", "Lend this machine's cores to servers, through NATS",
     "--nats nats://broker:4222", run_worker},
};

const size_t ek_command_count = EK_COUNT(ek_commands);
