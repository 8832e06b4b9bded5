/* The program as a script or a CI job uses it. */
#include "base/version.h"
#include "cli/flags.h"
#include "cli/options.h"
#include "cli/running.h"
#include "engine/rules.h"

CLI_SUITE(pipe);

static void write_coin_game(void) {
    write_file(scratch_path("coin.lua"),
               "rules = { faces = 4 }\nsides = { 'low', 'high' }\nfunction setup() return {} end\n"
               "function turn() return roll(rules.faces) == 1 and 'low' or 'high' end\n");
}

static const char *answer_to(const char *command) {
    run finished = in_pipe(command);
    ASSERT_EXIT(finished, 0);
    cr_assert_str_empty(finished.errors);
    return without_meta(json_of(finished).json);
}

static void expect_refusal(const char *command, int status, const char *words) {
    run finished = in_pipe(command);
    ASSERT_EXIT(finished, status);
    ASSERT_CONTAINS(finished.errors, words);
}

Test(pipe, the_answer_is_the_routes_json) {
    start_server(WORDS(NULL));
    cr_expect_str_eq(answer_to("evenkeel simulate games=1e3 seed=1 fish_start=5,6,7,8"),
                     without_meta(get("/v1/simulate?games=1000&seed=1&fish_start=5,6,7,8").json));
    cr_expect_str_eq(answer_to("evenkeel games fish-race"), without_meta(get("/v1/games/fish-race").json));
    stop_server();
}

Test(pipe, workers_and_simd_change_nothing_but_meta) {
    cr_expect_str_eq(answer_to("evenkeel --workers=1 simulate games=20000 seed=1"),
                     answer_to("EVENKEEL_WORKERS=7 evenkeel simulate games=20000 --simd off seed=1"));
}

Test(pipe, a_request_comes_from_a_file_or_standard_input_with_arguments_beside_it) {
    write_file(scratch_path("a=b.json"), "{\"games\": 100}");
    const char *expected = answer_to("evenkeel simulate games=100 seed=1");
    cr_expect_str_eq(answer_to("evenkeel simulate ./a=b.json seed=1"), expected);
    cr_expect_str_eq(answer_to("evenkeel simulate seed=1 - < a=b.json"), expected);
    expect_refusal("evenkeel simulate ./a=b.json games=5", 2, "games is given twice");
}

Test(pipe, an_empty_file_is_not_taken_for_the_default_request) {
    write_file(scratch_path("check.json"), "\xef\xbb\xbf\r\n");
    expect_refusal("evenkeel solve check.json", 2, "check.json is empty");
    expect_refusal("true | evenkeel solve -", 2, "Standard input is empty");
}

Test(pipe, a_script_comes_as_a_lua_file_or_by_flag) {
    write_coin_game();
    write_file(scratch_path("check.json"), "{\"faces\": 5}");
    cr_expect_eq(number_at(json_of(in_pipe("evenkeel solve coin.lua")), "outcomes.low.probability"), 0.25);
    const char *expected = answer_to("evenkeel solve coin.lua faces=5");
    cr_expect_str_eq(answer_to("evenkeel solve --script coin.lua check.json"), expected);
    cr_expect_str_eq(answer_to("evenkeel solve --script - check.json < coin.lua"), expected);
    cr_expect_str_eq(answer_to("evenkeel solve - faces=5 < coin.lua"), expected);
    cr_expect_str_eq(answer_to("EVENKEEL_SCRIPT=coin.lua evenkeel solve check.json"), expected);
    cr_expect_eq(number_at(json_of(in_pipe("evenkeel games coin.lua")), "rules.faces.default"), 4);
}

Test(pipe, a_sweep_gives_csv_on_request) {
    write_coin_game();
    const char *csv = in_pipe("evenkeel sweep coin.lua vary.faces=2,4 format=csv").output;
    ASSERT_CONTAINS(csv, "faces,method,status,edge,low.probability,");
    ASSERT_CONTAINS(csv, "\r\n2,exact,fair,0,0.5,0.5,");
    ASSERT_CONTAINS(csv, "\r\n4,exact,unfair,0.5,0.25,0.75,");
}

Test(pipe, a_broken_bound_gives_status_1_and_names_the_figure) {
    write_coin_game();
    ASSERT_EXIT(in_pipe("evenkeel solve coin.lua require.edge.max=0.6"), 0);
    run missed = in_pipe("evenkeel solve coin.lua require.edge.max=0.1 require.turns.max.max=5");
    ASSERT_EXIT(missed, 1);
    cr_expect_str_eq(missed.errors, "evenkeel: edge is 0.5, above the maximum of 0.1.\n");
    cr_expect_str_eq(text_at(json_of(missed), "checks.0.status"), "missed");
    expect_refusal("evenkeel sweep coin.lua vary.faces=2,4 require.edge.max=0.1", 1, "With faces: 4: edge is 0.5");
    expect_refusal("evenkeel tune coin.lua vary.faces=5,6 require.edge.max=0.1", 1, "No rules that were tried");
    expect_refusal("evenkeel simulate coin.lua games=10 seed=1 require.low.probability.max=0.3", 1,
                   "too close to call");
}

Test(pipe, a_failure_is_a_problem_on_output_and_a_sentence_on_errors) {
    run failed = in_pipe("evenkeel simulate fishers=0");
    ASSERT_EXIT(failed, 2);
    cr_expect_str_eq(text_at(json_of(failed), "field"), "rules.fishers");
    cr_expect_str_eq(failed.errors, "evenkeel: rules.fishers: fishers must be a whole number from 1 to 63, not 0.\n");
}

Test(pipe, a_scripts_fault_comes_with_its_state_and_seed) {
    write_file(scratch_path("bad.lua"),
               "sides = { 'a' }\nfunction setup() return { n = 1 } end\nfunction turn(s) return s.x.y end");
    run failed = in_pipe("evenkeel replay bad.lua seed=5");
    ASSERT_EXIT(failed, 2);
    ASSERT_CONTAINS(failed.errors, "n = 1");
    ASSERT_CONTAINS(failed.errors, "seed=5");
}

Test(pipe, a_limit_gives_status_3_and_the_limits_are_a_jobs) {
    expect_refusal("evenkeel sweep vary.board_length=1..1000 vary.fish_start=1..101", 3, "the limit is 100,000");
    expect_refusal("evenkeel simulate - < /dev/zero", 3, "over the limit of 16 MiB");
}

Test(pipe, an_answer_that_cannot_be_written_gives_status_4) {
    expect_refusal("evenkeel simulate games=1 > /dev/full", 4, "Cannot write the answer");
}

Test(pipe, a_wrong_operand_says_what_would_be_right) {
    expect_refusal("evenkeel simulat", 2, "Did you mean \"simulate\"?");
    expect_refusal("evenkeel simulate missing.json", 2, "Cannot read \"missing.json\"");
    expect_refusal("evenkeel simulate .", 2, "directory");
    expect_refusal("evenkeel simulate pig", 2, "write game=pig");
    expect_refusal("evenkeel simulate games 100", 2, "name=value");
    expect_refusal("evenkeel simulate a.lua b.lua", 2, "Give one");
    expect_refusal("evenkeel simulate - --script -", 2, "not both");
    expect_refusal("evenkeel games fish-rice", 2, "Did you mean \"fish-race\"?");
}

Test(pipe, a_wrong_flag_says_what_would_be_right) {
    expect_refusal("evenkeel simulate --games 5", 2, "write games=VALUE");
    expect_refusal("evenkeel serve --prot 1", 2, "Did you mean \"--port\"?");
    expect_refusal("evenkeel simulate --port 1", 2, "does not apply to simulate");
    expect_refusal("evenkeel simulate --workers", 2, "needs a value");
    expect_refusal("evenkeel simulate --workers 1 --workers 1", 2, "twice");
    expect_refusal("evenkeel simulate --workers 0", 2, "from 1 to 256");
    expect_refusal("evenkeel serve --port 65536", 2, "from 0 to 65535");
    expect_refusal("evenkeel serve --max-memory 2X", 2, "such as 512M");
    expect_refusal("evenkeel serve --max-seconds=0", 2, "above 0");
}

Test(pipe, a_flag_overrides_its_variable_and_other_commands_variables_are_left_alone) {
    expect_refusal("EVENKEEL_SIMD=sse evenkeel simulate", 2, "EVENKEEL_SIMD must be auto or off");
    expect_refusal("EVENKEEL_PUBLIC=maybe evenkeel serve --port 0", 2, "EVENKEEL_PUBLIC must be true or false");
    ASSERT_EXIT(in_pipe("EVENKEEL_SIMD=sse EVENKEEL_PORT=x EVENKEEL_WORKERS= evenkeel simulate --simd off games=1"), 0);
}

Test(pipe, a_complaint_never_repeats_what_may_be_a_secret) {
    const char *slips[] = {"worker nats://ann:secret@127.0.0.1:1", "serve secret",
                           "worker --nat=nats://ann:secret@127.0.0.1:1", "simulate --token secret"};
    for (size_t i = 0; i < EK_COUNT(slips); i++) {
        run failed = in_pipe(formatted("evenkeel %s 2>&1", slips[i]));
        ASSERT_EXIT(failed, 2);
        ASSERT_LACKS(failed.output, "secret");
    }
}

Test(pipe, sizes_are_powers_of_1024) {
    const char *spellings[] = {"1.5G", "1536m", "1536 MiB", "1572864KB", "1610612736"};
    for (size_t i = 0; i < EK_COUNT(spellings); i++) {
        ek_arena arena = {0};
        ek_options options;
        ek_error error;
        cr_assert(
            ek_read_options(3, (char *[]){"serve", "--max-memory", (char *)spellings[i]}, &arena, &options, &error));
        cr_expect_eq(options.server.max_memory, 1536 * EK_MIB);
        ek_arena_free(&arena);
    }
}

Test(pipe, the_help_has_every_command_and_each_commands_own_flags) {
    const char *overview = in_pipe("evenkeel --help").output;
    for (const ek_command *command = ek_commands; command < ek_commands + ek_command_count; command++) {
        const char *help = in_pipe(formatted("evenkeel %s --help", command->name)).output;
        ASSERT_CONTAINS(overview, formatted("\n  %s ", command->name));
        for (const ek_flag *flag = ek_flags; flag < ek_flags + ek_flag_count; flag++) {
            const char *entry = formatted("\n  --%s ", flag->name);
            ASSERT_CONTAINS(overview, entry);
            cr_expect_eq(strstr(help, entry) != NULL, (flag->groups & command->group) != 0, "%s%s", command->name,
                         entry);
        }
    }
    ASSERT_CONTAINS(in_pipe("evenkeel help tune").output, "\n  top ");
    expect_refusal("evenkeel", 2, "Usage: evenkeel COMMAND");
}

Test(pipe, the_version_is_one_line) {
    cr_expect_str_eq(in_pipe("evenkeel --version").output, "evenkeel " EK_VERSION "\n");
}

Test(pipe, a_kubernetes_service_link_is_not_taken_for_the_port) {
    run finished = in_pipe("EVENKEEL_PORT=tcp://127.0.0.1:80 evenkeel serve --workers 0");
    ASSERT_CONTAINS(finished.errors, "the default port is used");
    ASSERT_CONTAINS(finished.errors, "--workers must be");
    expect_refusal("evenkeel serve --port tcp://127.0.0.1:80", 2, "--port must be");
}

Test(pipe, compiling_can_be_turned_off) {
    cr_expect_str_eq(answer_to("evenkeel simulate game=pig games=100 seed=1 --compile off"),
                     answer_to("evenkeel simulate game=pig games=100 seed=1"));
    expect_refusal("EVENKEEL_COMPILE=never evenkeel solve", 2, "auto, always or off");
}

Test(pipe, a_table_comes_from_a_file_only_for_a_rule_that_takes_one) {
    write_file(scratch_path("deck.lua"),
               "rules = { motto = 'a', cards = { { name = 'a', cost = 1 } } } sides = { 'a' }\n"
               "function setup() return {} end function turn() return 'a' end");
    write_file(scratch_path("cards.csv"), "Name;Cost\r\ncaf\xe9;3\r\n");
    reply answer = json_of(in_pipe("evenkeel solve deck.lua cards=@cards.csv motto=@cards.csv"));
    cr_expect_str_eq(text_at(answer, "rules.cards.0.name"), "café");
    cr_expect_str_eq(text_at(answer, "rules.motto"), "@cards.csv");
    expect_refusal("evenkeel solve deck.lua cards=@none.csv", 2, "Cannot read \"none.csv\"");
    expect_refusal("evenkeel solve deck.lua cards.csv", 2, "as in cards=@cards.csv");
}
