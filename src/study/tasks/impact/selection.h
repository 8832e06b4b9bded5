/* Which options an impact tries. */
#ifndef EK_STUDY_IMPACT_SELECTION_H
#define EK_STUDY_IMPACT_SELECTION_H

#include "engine/restrictions/usage.h"
#include "study/request.h"

enum { EK_MOST_OPTIONS_TRIED = 40 }; /* unless the request lists them */

typedef struct {
    ek_option_usage *options; /* the most used first */
    size_t count;
    uint64_t left_out;
} ek_selection;

/* Those of both censuses that ever had a rival and fit the request's `tag` and `options`, with their usage in `played`.
 * A tag or a name that fits none is an error, unless the request varies the rules: then it may belong to another row.
 */
bool ek_select_options(const ek_request *request, const ek_census *played, const ek_census *at_random, ek_arena *arena,
                       ek_selection *selection, ek_error *error);

/* Whether a name of the request's `options`, which may be "tag:name", means this one. */
bool ek_names_option(const char *typed, const ek_option_usage *option);

#endif
