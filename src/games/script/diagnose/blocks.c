#include "games/script/diagnose/blocks.h"

#include <string.h>

#include "games/script/load/tokens.h"
#include "games/script/sandbox/faults.h"

enum { MOST_OPEN_BLOCKS = 200 }; /* Lua's own limit */

typedef struct {
    script_token opener;
    enum { BODY_UNSEEN, BODY_INDENTED, BODY_FLAT } body; /* a flat one says nothing of where it ends */
    bool awaits_do;
    int else_if_line; /* where it has `else if` */
} block;

typedef struct {
    block open[MOST_OPEN_BLOCKS];
    int depth;
    script_token last;
} outline;

static bool is_closer(const script_token *token) {
    return script_token_is(token, "end") || script_token_is(token, "until");
}

static bool is_branch(const script_token *token) {
    return script_token_is(token, "else") || script_token_is(token, "elseif");
}

/* Whether the token before this one is the last of a block's heading. */
static bool follows_heading(const script_token *last) {
    return script_token_is(last, "then") || script_token_is(last, "do") || script_token_is(last, "repeat") ||
           script_token_is(last, "else");
}

static void note_token(outline *text, const script_token *token) {
    block *top = text->depth > 0 ? &text->open[text->depth - 1] : NULL;
    bool is_loop = script_token_is(token, "for") || script_token_is(token, "while");
    if (top != NULL && top->body == BODY_UNSEEN && !is_closer(token) && !is_branch(token)) {
        if (token->starts_line)
            top->body = token->indent > top->opener.indent ? BODY_INDENTED : BODY_FLAT;
        else if (follows_heading(&text->last) || script_token_is(token, "return"))
            top->body = BODY_INDENTED;
    }
    if (top != NULL && script_token_is(token, "if") && script_token_is(&text->last, "else") && !token->starts_line)
        top->else_if_line = token->line;
    if (top != NULL && top->awaits_do && script_token_is(token, "do"))
        top->awaits_do = false;
    else if (top != NULL && is_closer(token))
        text->depth--;
    else if (text->depth < MOST_OPEN_BLOCKS &&
             (is_loop || script_token_is(token, "if") || script_token_is(token, "function") ||
              script_token_is(token, "do") || script_token_is(token, "repeat")))
        text->open[text->depth++] = (block){.opener = *token, .awaits_do = is_loop};
    text->last = *token;
}

/* Whether this token stands too far left to be part of the block. */
static bool is_outside(const block *open, const script_token *token) {
    if (token->kind == SCRIPT_TOKEN_END) return true;
    if (!token->starts_line || open->body == BODY_FLAT) return false;
    if (is_closer(token) || is_branch(token)) return token->indent < open->opener.indent;
    bool goes_on = script_token_is(token, "then") || script_token_is(token, "do") || script_token_is(token, ":");
    return open->body == BODY_INDENTED && !goes_on && token->indent <= open->opener.indent;
}

static bool report_unclosed(const outline *text, ek_error *error) {
    const block *open = &text->open[text->depth - 1];
    const script_token *opener = &open->opener;
    int else_if_line = open->else_if_line;
    if (else_if_line == 0 && text->depth > 1 && open[-1].else_if_line == opener->line) else_if_line = opener->line;
    if (else_if_line > 0) {
        script_fail(error, else_if_line,
                    "\"else if\" starts a second if, which would need an end of its own. Write elseif, as one word.");
        return true;
    }
    if (open->body == BODY_FLAT) return false;
    const char *closer = script_token_is(opener, "repeat") ? "until" : "end";
    script_fail(error, text->last.line + (text->last.line > opener->line),
                "an %s is missing here, to close the \"%.*s\" of line %d.", closer, (int)opener->length, opener->text,
                opener->line);
    return true;
}

static bool find_missing_end(const char *source, ek_error *error) {
    outline text = {0};
    for (script_token token = script_first_token(source);; token = script_next_token(&token)) {
        if (token.line > error->line && token.kind != SCRIPT_TOKEN_END) return false;
        if (text.depth > 0 && is_outside(&text.open[text.depth - 1], &token)) return report_unclosed(&text, error);
        if (token.kind == SCRIPT_TOKEN_END) return false;
        note_token(&text, &token);
    }
}

static bool find_spare_end(const char *source, ek_error *error) {
    outline text = {0};
    script_token token = script_first_token(source);
    for (; token.kind != SCRIPT_TOKEN_END && token.line <= error->line; token = script_next_token(&token)) {
        const script_token *opener = text.depth > 0 ? &text.open[text.depth - 1].opener : NULL;
        if (script_token_is(&token, "end") &&
            (opener == NULL || (token.indent > opener->indent && token.line > opener->line))) {
            script_fail(error, token.line, "this end is one too many, or the line that opens its block is missing.");
            return true;
        }
        note_token(&text, &token);
    }
    return false;
}

bool script_explain_blocks(const char *text, ek_error *error) {
    const char *cause = script_fault_cause(error);
    if (strncmp(cause, "<eof> expected", strlen("<eof> expected")) == 0) return find_spare_end(text, error);
    if (strstr(cause, "'end' expected") == NULL && strstr(cause, "'until' expected") == NULL) return false;
    if (find_missing_end(text, error) || find_spare_end(text, error)) return true;
    if (strstr(cause, "near <eof>") == NULL) script_add_hint(error, "A return must be the last thing in its block.");
    return true;
}
