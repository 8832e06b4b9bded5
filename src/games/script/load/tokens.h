/* A script's text as tokens, without its spaces and comments. It takes any text, and does not check it. */
#ifndef EK_SCRIPT_TOKENS_H
#define EK_SCRIPT_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    enum {
        SCRIPT_TOKEN_END,
        SCRIPT_TOKEN_NAME, /* or a keyword */
        SCRIPT_TOKEN_NUMBER,
        SCRIPT_TOKEN_STRING, /* with its quotes */
        SCRIPT_TOKEN_LONG_STRING,
        SCRIPT_TOKEN_SYMBOL /* one character, or a run of dots */
    } kind;
    const char *text; /* into the source, so not terminated */
    size_t length;
    int line;
    bool starts_line;
    int indent; /* of its line, in columns */
} script_token;

/* `text` ends in a NUL. */
script_token script_first_token(const char *text);
script_token script_next_token(const script_token *last);

bool script_token_is(const script_token *token, const char *text);

/* The end of the long bracket, such as [==[ ... ]==], that opens at `at`; NULL if none does. */
const char *script_long_bracket_end(const char *at);

#endif
