/* Numbers, truth values and keywords, however they were typed. What could mean two things is never guessed. */
#ifndef EK_WIRE_READ_VALUES_SCALAR_H
#define EK_WIRE_READ_VALUES_SCALAR_H

#include "base/text/text.h"
#include "wire/read/decoder.h"

/* A list of the trimmed pieces between the commas. Blank text has none. */
const ek_value *ek_split_commas(ek_arena *arena, const char *text);

/* A list as it is, text split at its commas, or else a list of the one value. NULL without memory. */
const ek_value *ek_as_list(ek_arena *arena, const ek_value *value);

/* A value as a message quotes it, cut short if it is long. */
const char *ek_quote(ek_arena *arena, const ek_value *value);

/* A number, or text that spells one, as an integer where it is whole and as a real where it is not; else a null. */
ek_value ek_as_number(const ek_value *value);

/* A truth value, 0 or 1, or a word such as "true" or "no", as a boolean; else a null. */
ek_value ek_as_boolean(const ek_value *value);

/* Fails on text whose comma, or whose point where a `whole` number is wanted, may only group thousands: "1,000". */
bool ek_check_grouping(ek_decoder *decoder, const ek_value *value, const char *field, bool whole);

/* Says that `field` must be `wanted`, and is not. Returns false. */
bool ek_fail_value(ek_decoder *decoder, const ek_value *value, const char *field, const char *wanted);

typedef struct {
    double min, max;
    bool open;          /* the ends themselves are left out */
    const char *wanted; /* the same in words */
} ek_real_range;

bool ek_read_whole(ek_decoder *decoder, const ek_value *value, const char *field, uint64_t min, uint64_t max,
                   uint64_t *whole);
bool ek_read_real(ek_decoder *decoder, const ek_value *value, const char *field, ek_real_range range, double *real);
bool ek_read_boolean(ek_decoder *decoder, const ek_value *value, const char *field, bool *boolean);

/* The index of the keyword that `value` means, or -1 with the error filled. */
int ek_read_keyword(ek_decoder *decoder, const ek_value *value, const char *field, const char *const *keywords,
                    size_t count);

/* Trimmed text that is not empty, in the request's arena; or NULL with the error filled. */
const char *ek_read_name(ek_decoder *decoder, const ek_value *value, const char *field, const char *wanted);

/* A list of such texts, which may be empty. A number or a truth value is a name too. */
const ek_value *ek_read_names(ek_decoder *decoder, const ek_value *value, const char *field, const char *wanted);

#endif
