#include "games/script/load/tokens.h"

#include <string.h>

enum { TAB_WIDTH = 4 };

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_newline(char c) { return c == '\n' || c == '\r'; }
static bool in_name(char c) { return c == '_' || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

const char *script_long_bracket_end(const char *at) {
    if (*at != '[') return NULL;
    size_t level = strspn(at + 1, "=");
    if (at[1 + level] != '[') return NULL;
    for (at += 2 + level; *at != '\0'; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[1 + level] == ']') return at + 2 + level;
    return at;
}

static const char *quoted_end(const char *at) {
    char quote = *at++;
    while (*at != '\0' && *at != quote) at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    return *at == '\0' ? at : at + 1;
}

static const char *skip_spaces_and_comments(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\v\f");
        if (at[0] != '-' || at[1] != '-') return at;
        const char *end = script_long_bracket_end(at + 2);
        at = end != NULL ? end : at + strcspn(at, "\r\n");
    }
}

static int indent_of(const char *line) {
    int columns = 0;
    for (; *line == ' ' || *line == '\t'; line++) columns += *line == ' ' ? 1 : TAB_WIDTH - columns % TAB_WIDTH;
    return columns;
}

/* Counts lines as Lua does: CR LF and LF CR are one break. */
static void move_to(script_token *token, const char *to) {
    for (const char *at = token->text; at < to; at++) {
        if (!is_newline(*at)) continue;
        if (at + 1 < to && is_newline(at[1]) && at[1] != *at) at++;
        token->line++;
        token->starts_line = true;
        token->indent = indent_of(at + 1);
    }
    token->text = to;
}

static const char *classify(script_token *token) {
    const char *start = token->text, *end = script_long_bracket_end(start);
    if (end != NULL) {
        token->kind = SCRIPT_TOKEN_LONG_STRING;
        return end;
    }
    if (*start == '"' || *start == '\'') {
        token->kind = SCRIPT_TOKEN_STRING;
        return quoted_end(start);
    }
    if (in_name(*start)) {
        token->kind = is_digit(*start) ? SCRIPT_TOKEN_NUMBER : SCRIPT_TOKEN_NAME;
        for (end = start; in_name(*end) || (*end == '.' && is_digit(*start));) end++;
        return end;
    }
    token->kind = *start == '\0' ? SCRIPT_TOKEN_END : SCRIPT_TOKEN_SYMBOL;
    return start + (*start == '.' ? strspn(start, ".") : *start != '\0');
}

static script_token token_after(script_token token) {
    move_to(&token, skip_spaces_and_comments(token.text + token.length));
    token.length = (size_t)(classify(&token) - token.text);
    return token;
}

script_token script_first_token(const char *text) {
    return token_after((script_token){.text = text, .line = 1, .starts_line = true, .indent = indent_of(text)});
}

script_token script_next_token(const script_token *last) {
    script_token token = *last;
    move_to(&token, last->text + last->length);
    token.length = 0;
    token.starts_line = false;
    return token_after(token);
}

bool script_token_is(const script_token *token, const char *text) {
    return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}
