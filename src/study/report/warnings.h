/* The warnings that a study itself gives, and warnings as part of a result. */
#ifndef EK_STUDY_REPORT_WARNINGS_H
#define EK_STUDY_REPORT_WARNINGS_H

#include "engine/warnings.h"
#include "study/codec.h"
#include "study/request.h"

/* `max_turns` is the cap that cut the games off, or 0 for games that can never end. Nothing is added for a share of 0.
 */
void ek_warn_of_unfinished(ek_warnings *warnings, double share, uint64_t max_turns);

/* Adds those whose code `into` lacks, so that one row speaks for many. */
void ek_gather_warnings(ek_warnings *into, const ek_warning *first);

/* Adds a reply's `warnings`: those about the request, and then these. */
void ek_put_reply_warnings(ek_arena *arena, ek_value *document, const ek_request *request, const ek_warning *first);

const ek_warning *ek_code_warnings(ek_codec *codec, const ek_warning *first);

#endif
