#include "cli/help.h"

#include <string.h>

#include "wire/fields.h"

enum { INDENT = 2, MEANING_COLUMN = 22 };

static const char *const FIELD_HELP[EK_FIELD_COUNT] = {
    [EK_FIELD_GAME] = "One of those that \"evenkeel games\" lists (default: the first).",
    [EK_FIELD_PRESET] = "A named set of the game's rules.",
    [EK_FIELD_STRATEGY] =
        "random, best, best:90, worst, mcts, mcts:200 or the game's own; strategy.SIDE sets one side.",
    [EK_FIELD_METHOD] = "exact, simulation, or auto: exact where that is cheap.",
    [EK_FIELD_GAMES] = "How many games a simulation plays, such as 1e6.",
    [EK_FIELD_PRECISION] = "Play until every outcome's interval is within this, such as 0.001.",
    [EK_FIELD_SEED] = "Gives the same games again (default: a fresh one, which is shown).",
    [EK_FIELD_CONFIDENCE] = "The level of the intervals (default 0.95).",
    [EK_FIELD_MAX_TURNS] = "A game that is still running after this many turns ends as unfinished.",
    [EK_FIELD_TOLERANCE] = "The largest edge that counts as fair (default 0.02 with two sides).",
    [EK_FIELD_TARGET] = "fair; or target.outcome=NAME with target.probability=0.7.",
    [EK_FIELD_REQUIRE] = "Bounds on any figure, such as require.turns.p90.max=40.",
    [EK_FIELD_VARIANTS] = "Whole sets of changes to compare, as a JSON list or as variants.0.RULE=VALUE.",
    [EK_FIELD_VARY] = "The values to try: vary.RULE=7..15, vary.RULE=a,b, vary.strategy or vary.preset.",
    [EK_FIELD_TOP] = "How many candidates to give (default 5).",
    [EK_FIELD_DISTRIBUTIONS] = "true keeps each row's distributions in the JSON.",
    [EK_FIELD_EXPLAIN] = "true adds the chances after each move of a replay, or the result of each move of a proof.",
    [EK_FIELD_PROOF] = "auto, search or symmetry: how to prove who wins.",
    [EK_FIELD_FORMAT] = "json or csv, even on a terminal.",
};

static void heading(ek_screen *screen, const char *text) {
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD, text, 0);
}

static void entry(ek_screen *screen, const char *term, const char *meaning, size_t column) {
    ek_pad_to(screen, INDENT);
    ek_print(screen, EK_ACCENT, term);
    if (screen->width < 2 * column + 10) column = 3 * INDENT;
    if (screen->column + 2 > column) ek_end_line(screen);
    ek_paragraph(screen, EK_PLAIN, meaning, column);
}

static void draw_flags(ek_screen *screen, unsigned groups) {
    heading(screen, "Flags:");
    for (const ek_flag *flag = ek_flags; flag < ek_flags + ek_flag_count; flag++) {
        if ((flag->groups & groups) == 0) continue;
        const char *value = flag->value != NULL ? ek_compose(screen, " %s", flag->value) : "";
        entry(screen, ek_compose(screen, "--%s%s", flag->name, value), flag->help, MEANING_COLUMN);
    }
    entry(screen, "--help", "Show the help for the program, or for a command.", MEANING_COLUMN);
    entry(screen, "--version", "Show the version.", MEANING_COLUMN);
    ek_gap(screen);
    ek_paragraph(screen, EK_PLAIN, "A flag can also be set in the environment: --workers is EVENKEEL_WORKERS.", 0);
}

static void draw_fields(ek_screen *screen, ek_task task) {
    ek_gap(screen);
    ek_paragraph(screen, EK_PLAIN,
                 "FILE is a JSON request or a game in a .lua file, and - reads either from standard input. In a "
                 "name a dot nests, and in a value a comma lists. The answer is drawn on a terminal, and is JSON in a "
                 "pipe.",
                 0);
    heading(screen, "Names:");
    entry(screen, "RULE", "Any rule of the game; \"evenkeel games NAME\" lists them.", MEANING_COLUMN);
    for (size_t id = 0; id < EK_FIELD_COUNT; id++)
        if (FIELD_HELP[id] != NULL && (ek_fields[id].used_by >> task & 1) != 0)
            entry(screen, ek_field_names[id], FIELD_HELP[id], MEANING_COLUMN);
}

static void draw_examples(ek_screen *screen, const ek_command *command) {
    heading(screen, "Examples:");
    for (const char *line = command->examples; *line != '\0';) {
        int length = (int)strcspn(line, "\n");
        ek_paragraph(screen, EK_PLAIN, ek_compose(screen, "evenkeel %s %.*s", command->name, length, line), INDENT);
        line += length + (line[length] == '\n');
    }
}

static void draw_usage(ek_screen *screen, const char *summary, const char *usage) {
    ek_paragraph(screen, EK_PLAIN, summary, 0);
    ek_gap(screen);
    ek_print(screen, EK_BOLD, "Usage: ");
    ek_print_wrapped(screen, EK_PLAIN, usage, screen->column);
}

static void draw_overview(ek_screen *screen) {
    draw_usage(screen, "Evenkeel tells whether a board game is fair, and which change of rules would make it so.",
               "evenkeel COMMAND [flags] [FILE|-] [name=value ...]");
    heading(screen, "Commands:");
    for (size_t i = 0; i < ek_command_count; i++) entry(screen, ek_commands[i].name, ek_commands[i].summary, 12);
    draw_flags(screen, EK_ALL_COMMANDS);
    ek_paragraph(screen, EK_PLAIN, "\"evenkeel COMMAND --help\" gives the flags and names that a command takes.", 0);
    heading(screen, "Exit status:");
    ek_paragraph(screen, EK_PLAIN,
                 "0 answered, 1 a require not met, 2 a bad request, 3 beyond a limit, 4 any other failure.", INDENT);
}

void ek_draw_help(ek_screen *screen, const ek_command *command) {
    if (command == NULL) {
        draw_overview(screen);
        return;
    }
    draw_usage(screen, ek_compose(screen, "%s.", command->summary),
               ek_compose(screen, "evenkeel %s [flags] %s", command->name, command->operands));
    if (command->group == EK_TASK_COMMANDS) draw_fields(screen, command->task);
    draw_flags(screen, command->group);
    draw_examples(screen, command);
}
