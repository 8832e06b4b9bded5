#include "games/script/diagnose/syntax.h"

#include <string.h>

#include "engine/rules.h"
#include "games/script/diagnose/blocks.h"
#include "games/script/load/tokens.h"
#include "games/script/sandbox/faults.h"

static const char no_compound[] = "Lua has no +=, -= or ++: write x = x + 1.";
static const char comment[] = "A comment starts with --.";
static const char no_braces[] = "A block has no braces: write if ... then ... end, and for ... do ... end.";
static const char else_if[] = "Write elseif.";
static const char not_equal[] = "For \"is not equal to\", write ~=.";
static const char declare_local[] = "Declare a variable with local.";
static const char declare_function[] = "Start a function with the word function, and close it with end.";
static const char odd_character[] =
    "Outside strings and comments Lua takes only ASCII. Text pasted from a web page or a document may hold a no-break "
    "space, a curly quote or a long dash: type it again.";

/* What other languages would take. The first of these on the faulty line is the likely mistake. */
static const struct {
    const char *written, *hint;
    bool starts_line; /* elsewhere it may be sound Lua */
} habits[] = {
    {"!=", not_equal, false},
    {"<>", not_equal, false},
    {"/=", "Write x = x // 2 to divide, or ~= for \"is not equal to\".", false},
    {"===", "To compare, write ==.", false},
    {"=>", "For \"at least\", write >=.", false},
    {"=<", "For \"at most\", write <=.", false},
    {"+=", no_compound, false},
    {"-=", no_compound, false},
    {"*=", no_compound, false},
    {"%=", no_compound, false},
    {"..=", no_compound, false},
    {"++", no_compound, false},
    {"**", "For a power, write ^.", false},
    {"&&", "Write and for &&.", false},
    {"||", "Write or for ||.", false},
    {"!", "Write not for !.", false},
    {"?", "Lua has no ?: write (test and this or that).", false},
    {": ", "In a table, write name = value.", false},
    {"/*", comment, false},
    {"//", comment, true},
    {"#", comment, true},
    {"elif ", else_if, true},
    {"elsif ", else_if, true},
    {"var ", declare_local, true},
    {"let ", declare_local, true},
    {"const ", declare_local, true},
    {"def ", declare_function, true},
    {"func ", declare_function, true},
};

/* By Lua's message, where the line shows no such habit. */
static const struct {
    const char *sign, *hint;
} messages[] = {
    {"near '<\\", odd_character},
    {"'then' expected near '='", "To compare, write ==. A single = sets a value."},
    {"'do' expected near '='", "To compare, write ==. A single = sets a value."},
    {"')' expected near '='", "To compare, write ==. A single = sets a value."},
    {"syntax error near '=='", "To set a value, write a single =. Two of them compare."},
    {"unexpected symbol near '='", "To compare, write ==. A key that is not a plain name goes in brackets: [4] = 14."},
    {"'}' expected near '='", "A key that is not a plain name goes in brackets: [4] = 14."},
    {"expected near '{'", no_braces},
    {"unexpected symbol near '['", "A list goes in braces: {1, 2, 3}."},
    {"'then' expected", "Write then after the condition of an if or an elseif."},
    {"'do' expected", "Write do before the body of a loop."},
    {"'=' or 'in' expected", "A loop starts as for i = 1, 6 do, or as for key, value in pairs(t) do."},
    {"unfinished string", "The text needs its closing quote on the same line."},
    {"'}' expected", "Look for a missing comma or }."},
    {"')' expected", "Look for a missing comma or ), or for texts that need .. between them."},
    {"<name> expected near '",
     "A name starts with a letter, and is none of Lua's own words, such as end, until or repeat."},
    {"function arguments expected", "In a table, write name = value. To reach a field, use a dot."},
};

static const char *habit_on_line(const char *text, int line) {
    script_token token = script_first_token(text);
    for (; token.kind != SCRIPT_TOKEN_END && token.line <= line; token = script_next_token(&token))
        for (size_t i = 0; token.line == line && i < EK_COUNT(habits); i++)
            if (strncmp(token.text, habits[i].written, strlen(habits[i].written)) == 0 &&
                (token.starts_line || !habits[i].starts_line))
                return habits[i].hint;
    return NULL;
}

/* Lua notices that something is missing at the end of a line only when it reads the next one. Gives the last token
 * before the faulty line, if Lua stopped at the first on it; else one of kind SCRIPT_TOKEN_END. */
static script_token unfinished_line(const char *text, const ek_error *error) {
    script_token last = {0}, token = script_first_token(text);
    for (; token.kind != SCRIPT_TOKEN_END && token.line < error->line; token = script_next_token(&token)) last = token;
    const char *near = strstr(error->detail, " near '");
    if (near == NULL)
        return token.kind == SCRIPT_TOKEN_END && strstr(error->detail, "near <eof>") ? last : (script_token){0};
    near += strlen(" near '");
    bool stopped_there = strlen(near) == token.length + 1 && memcmp(near, token.text, token.length) == 0;
    return stopped_there ? last : (script_token){0};
}

static void move_to_unfinished_line(const char *text, ek_error *error) {
    static const char *const signs[] = {"'then' expected", "'do' expected", "'}' expected",     "')' expected",
                                        "']' expected",    "syntax error",  "unexpected symbol"};
    script_token last = unfinished_line(text, error);
    if (last.kind == SCRIPT_TOKEN_END) return;
    const char *cause = script_fault_cause(error);
    /* After a complete statement, an unexpected symbol is itself the mistake. */
    bool needs_more = script_token_is(&last, "and") || script_token_is(&last, "or") || script_token_is(&last, "..") ||
                      (last.kind == SCRIPT_TOKEN_SYMBOL && strchr("+-*/=<>(,", *last.text) != NULL);
    for (size_t i = 0; i < EK_COUNT(signs) - !needs_more; i++) {
        if (strncmp(cause, signs[i], strlen(signs[i])) != 0) continue;
        script_fail(error, last.line, "%s", cause);
        if (script_token_is(&last, "continue"))
            script_add_hint(error, "Lua has no continue: put the rest of the loop in an if.");
        else if (i >= EK_COUNT(signs) - 2)
            script_add_hint(error, "This line is not a complete statement.");
        return;
    }
}

/* Lua reads `if (x) {` as a call with a table, and goes wrong some lines further on. Gives its line, or 0. */
static int braced_heading(const char *text, int last_line) {
    script_token first = {0}, last = {0}, token = script_first_token(text);
    for (; token.kind != SCRIPT_TOKEN_END && token.line <= last_line; last = token, token = script_next_token(&token)) {
        if (token.starts_line) first = token;
        if (script_token_is(&token, "{") && script_token_is(&last, ")") && script_next_token(&token).starts_line &&
            (script_token_is(&first, "if") || script_token_is(&first, "while") || script_token_is(&first, "function")))
            return token.line;
    }
    return 0;
}

void script_explain_syntax(const char *text, ek_error *error) {
    int braced = braced_heading(text, error->line);
    if (braced > 0) {
        script_fail(error, braced, "%s", no_braces);
        return;
    }
    const char *hint = habit_on_line(text, error->line);
    if (hint == NULL && script_explain_blocks(text, error)) return;
    if (hint == NULL) move_to_unfinished_line(text, error);
    for (size_t i = 0; hint == NULL && i < EK_COUNT(messages); i++)
        if (strstr(error->detail, messages[i].sign) != NULL) hint = messages[i].hint;
    if (hint != NULL) script_add_hint(error, "%s", hint);
}
