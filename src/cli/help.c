#include "cli/help.h"

#include <string.h>

#include "cli/flags.h"
#include "wire/read/fields/fields.h"

enum { INDENT = 2, MEANING_COLUMN = 22 };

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
    for (int id = 0; id < EK_FIELD_COUNT; id++)
        if (ek_fields[id].help != NULL && ek_has_field(ek_tasks[task]->fields, id))
            entry(screen, ek_fields[id].name, ek_fields[id].help, MEANING_COLUMN);
}

static const char *summary_of(const ek_command *command) {
    return command->group == EK_TASK_COMMANDS ? ek_tasks[command->task]->summary : command->summary;
}

static void draw_examples(ek_screen *screen, const ek_command *command) {
    heading(screen, "Examples:");
    const char *examples = command->group == EK_TASK_COMMANDS ? ek_tasks[command->task]->examples : command->examples;
    for (const char *line = examples; *line != '\0';) {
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
    size_t longest = 0;
    for (size_t i = 0; i < ek_command_count; i++)
        if (strlen(ek_commands[i].name) > longest) longest = strlen(ek_commands[i].name);
    heading(screen, "Commands:");
    for (size_t i = 0; i < ek_command_count; i++)
        entry(screen, ek_commands[i].name, summary_of(&ek_commands[i]), INDENT + longest + 2);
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
    draw_usage(screen, ek_compose(screen, "%s.", summary_of(command)),
               ek_compose(screen, "evenkeel %s [flags] %s", command->name, command->operands));
    if (command->group == EK_TASK_COMMANDS) draw_fields(screen, command->task);
    draw_flags(screen, command->group);
    draw_examples(screen, command);
}
