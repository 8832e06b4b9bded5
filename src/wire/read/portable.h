/* A request as a job stores it, and as remote workers are sent it. */
#ifndef EK_WIRE_READ_PORTABLE_H
#define EK_WIRE_READ_PORTABLE_H

#include "wire/read/top_level.h"

/* ek_decoded's `portable`; or NULL with the error filled. */
const char *ek_write_portable(ek_decoder *decoder, const ek_top_level *top);

#endif
