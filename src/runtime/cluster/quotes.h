#ifndef EK_RUNTIME_CLUSTER_QUOTES_H
#define EK_RUNTIME_CLUSTER_QUOTES_H

#include <string.h>

/* Others' words go between double quotes in the log, and must not be able to close them. */
static inline void ek_soften_quotes(char *text) {
    while ((text = strpbrk(text, "\"\\")) != NULL) *text = *text == '"' ? '\'' : '/';
}

#endif
