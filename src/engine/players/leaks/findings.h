/* What the searches for leaks find. */
#ifndef EK_LEAKS_FINDINGS_H
#define EK_LEAKS_FINDINGS_H

#include "engine/players/leaks/sample.h"

typedef enum { EK_LEAK_OF_ORDER, EK_LEAK_OF_CHOICE, EK_LEAK_OF_ROLL, EK_LEAK_KINDS } ek_leak_kind;

typedef struct {
    unsigned seers[EK_LEAK_KINDS]; /* a bit for each side that sees one */
    unsigned seen;                 /* the sides whose choices are seen */
    char list[96];                 /* the path of a list whose order is seen, or "" */
} ek_findings;

#endif
