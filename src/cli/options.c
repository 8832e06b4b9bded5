#include "cli/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "cli/flags.h"
#include "cli/messages.h"

typedef struct {
    char *const *next, *const *end;
    const char **values; /* for each flag: its text, or NULL */
    const char **names;  /* room for every flag's or every command's name */
    ek_arena *arena;
    ek_options *options;
    ek_error *error;
} parser;

static bool take_command(parser *line, const char *typed) {
    if (ek_name_matches(typed, "help")) {
        line->options->help = true;
        return true;
    }
    for (size_t i = 0; i < ek_command_count; i++) line->names[i] = ek_commands[i].name;
    int index = ek_name_find(typed, line->names, ek_command_count);
    if (index >= 0) {
        line->options->command = &ek_commands[index];
        return true;
    }
    ek_fail(line->error, EK_BAD_REQUEST, NULL, "There is no command \"%.80s\".", typed);
    return ek_suggest_name(line->error, typed, line->names, ek_command_count);
}

static bool fail_unknown_flag(parser *line, const char *typed) {
    const ek_command *command = line->options->command;
    size_t count = 0;
    for (size_t i = 0; i < ek_flag_count; i++)
        if (command == NULL || (ek_flags[i].groups & command->group) != 0)
            line->names[count++] = ek_arena_format(line->arena, "--%s", ek_flags[i].name);
    ek_fail(line->error, EK_BAD_REQUEST, typed, "There is no flag %.80s.", typed);
    ek_suggest_name(line->error, typed, line->names, count);
    if (command != NULL && command->group == EK_TASK_COMMANDS)
        ek_error_append(line->error, " A field or a rule has no dashes: write %.80s=VALUE.",
                        typed + strspn(typed, "-"));
    return false;
}

static bool take_flag(parser *line, const char *argument) {
    const char *equals = strchrnul(argument, '=');
    const char *typed = ek_arena_text_n(line->arena, argument, (size_t)(equals - argument));
    for (size_t i = 0; i < ek_flag_count; i++) line->names[i] = ek_flags[i].name;
    int index = strncmp(typed, "--", 2) == 0 ? ek_name_find(typed + 2, line->names, ek_flag_count) : -1;
    if (index < 0) return fail_unknown_flag(line, typed);
    if (line->values[index] != NULL)
        return ek_fail(line->error, EK_BAD_REQUEST, typed, "%s is given twice. Give it once.", typed);

    if (*equals == '=')
        line->values[index] = equals + 1;
    else if (ek_flags[index].value == NULL)
        line->values[index] = "true";
    else if (line->next < line->end && strncmp(*line->next, "--", 2) != 0)
        line->values[index] = *line->next++;
    else
        return ek_fail(line->error, EK_BAD_REQUEST, typed, "%s needs a value: %s.", typed, ek_flags[index].wanted);
    return true;
}

static bool take_operand(parser *line, const char *argument) {
    ek_options *options = line->options;
    if (options->command == NULL) return take_command(line, argument);
    options->operands[options->operand_count++] = argument;
    return true;
}

static bool take_arguments(parser *line) {
    for (bool flags_ended = false; line->next < line->end;) {
        const char *argument = *line->next++;
        if (flags_ended || argument[0] != '-' || argument[1] == '\0') {
            if (!take_operand(line, argument)) return false;
        } else if (strcmp(argument, "--") == 0) {
            flags_ended = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            line->options->help = true;
        } else if (strcmp(argument, "--version") == 0) {
            line->options->version = true;
        } else if (!take_flag(line, argument)) {
            return false;
        }
    }
    return true;
}

static const char *variable_for(const ek_flag *flag, ek_arena *arena) {
    char *name = ek_arena_alloc(arena, sizeof "EVENKEEL_" + strlen(flag->name), 1);
    if (name == NULL) return "";
    char *end = stpcpy(name, "EVENKEEL_");
    for (const char *letter = flag->name; *letter != '\0'; letter++)
        *end++ = (char)(*letter == '-' ? '_' : toupper((uint8_t)*letter));
    return name;
}

/* For a Service named evenkeel, Kubernetes sets EVENKEEL_PORT=tcp://HOST:PORT in every pod. */
static bool is_service_link(const char *variable, const char *text) {
    bool is_link =
        strncmp(text, "tcp://", 6) == 0 || strncmp(text, "udp://", 6) == 0 || strncmp(text, "sctp://", 7) == 0;
    return is_link && strcmp(variable, "EVENKEEL_PORT") == 0;
}

/* A variable that is empty, or that belongs to another command, is no error: one environment serves them all. */
static bool apply(parser *line, const ek_flag *flag, const char *text) {
    const ek_command *command = line->options->command;
    const char *source =
        text != NULL ? ek_arena_format(line->arena, "--%s", flag->name) : variable_for(flag, line->arena);
    if ((flag->groups & command->group) == 0)
        return text == NULL ||
               ek_fail(line->error, EK_BAD_REQUEST, source, "%s does not apply to %s. See \"evenkeel %s --help\".",
                       source, command->name, command->name);
    if (text == NULL) {
        text = getenv(source);
        if (text == NULL || *text == '\0') return true;
    }
    if (is_service_link(source, text)) {
        ek_print_notice("EVENKEEL_PORT holds a link to a Kubernetes Service, not a port, so the default port is used.");
        return true;
    }
    return flag->read(text, (char *)line->options + flag->offset) ||
           ek_fail(line->error, EK_BAD_REQUEST, source, "%s must be %s, not \"%.80s\".", source, flag->wanted, text);
}

bool ek_read_options(int count, char *const *arguments, ek_arena *arena, ek_options *options, ek_error *error) {
    *options = (ek_options){.server = ek_server_defaults()};
    options->operands = ek_arena_alloc(arena, (size_t)count + 1, sizeof *options->operands);
    parser line = {.next = arguments, .end = arguments + count, .arena = arena, .options = options, .error = error};
    line.values = ek_arena_alloc(arena, ek_flag_count, sizeof *line.values);
    line.names = ek_arena_alloc(arena, ek_flag_count + ek_command_count, sizeof *line.names);
    if (options->operands == NULL || line.values == NULL || line.names == NULL) return ek_fail_memory(error);
    if (!take_arguments(&line)) return false;
    if (options->command == NULL || options->help || options->version) return true;
    for (size_t i = 0; i < ek_flag_count; i++)
        if (!apply(&line, &ek_flags[i], line.values[i])) return false;
    return true;
}
