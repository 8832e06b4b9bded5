#include "wire/read/fields/goals.h"

#include <math.h>
#include <string.h>

#include "base/text/text.h"
#include "wire/read/values/members.h"
#include "wire/read/values/scalar.h"

enum { MAX_BOUNDS = 256 };

bool ek_read_target(ek_decoder *decoder, const ek_value *value) {
    enum { OUTCOME, PROBABILITY, PART_COUNT };
    static const char *const names[PART_COUNT] = {"outcome", "probability"};
    static const char wanted[] = "\"fair\", or an object with an outcome and its probability";
    ek_target *target = &decoder->request->target;
    if (value->kind != EK_OBJECT) {
        target->kind = EK_TARGET_FAIR;
        return ek_name_matches(ek_text(value, ""), "fair") || ek_fail_value(decoder, value, "target", wanted);
    }
    ek_given parts[PART_COUNT] = {0};
    if (!ek_sort_members(decoder, value, names, PART_COUNT, "target", parts)) return false;
    for (size_t i = 0; i < PART_COUNT; i++)
        if (!ek_is_given(parts[i].value))
            return ek_fail(decoder->error, EK_BAD_REQUEST, ek_join_field(&decoder->scratch, "target", names[i]),
                           "target.%s is missing. A target is %s.", names[i], wanted);
    target->kind = EK_TARGET_OUTCOME;
    target->outcome = ek_read_name(decoder, parts[OUTCOME].value, "target.outcome", "the name of an outcome");
    return target->outcome != NULL &&
           ek_read_real(decoder, parts[PROBABILITY].value, "target.probability",
                        (ek_real_range){0, 1, false, "a number from 0 to 1, such as 0.7 for 70%"},
                        &target->probability);
}

enum { MIN, MAX, END_COUNT };
static const char *const END_NAMES[END_COUNT] = {"min", "max"};

typedef struct {
    const char *column;
    ek_given ends[END_COUNT];
} typed_bound;

typedef struct {
    typed_bound bounds[MAX_BOUNDS];
    size_t count;
} typed_bounds;

static bool fail_no_end(ek_decoder *decoder, const char *column) {
    const char *field = ek_join_field(&decoder->scratch, "require", column);
    return ek_fail(decoder->error, EK_BAD_REQUEST, field,
                   "%s must end in a min or a max, as in require.turns.p90.max=40 or {\"turns.p90\": {\"max\": 40}}.",
                   field);
}

/* A column's name has dots of its own, so only the last part of the whole path says which end this is. */
static bool add_end(ek_decoder *decoder, const char *path, const ek_value *value, typed_bounds *typed) {
    ek_arena *arena = &decoder->scratch;
    const char *dot = strrchr(path, '.');
    int end = dot == NULL ? -1 : ek_name_find(dot + 1, END_NAMES, END_COUNT);
    if (end < 0 || value->kind == EK_OBJECT) return !ek_is_given(value) || fail_no_end(decoder, path);
    const char *column = ek_trim(arena, ek_arena_text_n(arena, path, (size_t)(dot - path)));
    size_t at = 0;
    while (at < typed->count && strcmp(typed->bounds[at].column, column) != 0) at++;
    if (at == MAX_BOUNDS)
        return ek_fail(decoder->error, EK_BAD_REQUEST, "require", "require can bound at most %d figures.", MAX_BOUNDS);
    if (at == typed->count) typed->bounds[typed->count++] = (typed_bound){.column = column};
    return ek_given_add(decoder, &typed->bounds[at].ends[end], NULL, value, "require", path);
}

static bool add_ends(ek_decoder *decoder, const char *parent, const ek_value *object, typed_bounds *typed) {
    enum { LONGEST_PATH = 300 };
    EK_EACH (member, object) {
        const char *path = ek_join_field(&decoder->scratch, parent, ek_trim(&decoder->scratch, member->name));
        if (strlen(path) > LONGEST_PATH)
            return ek_fail(decoder->error, EK_BAD_REQUEST, "require", "\"%.60s...\" is too long to name a figure.",
                           path);
        bool nests = member->kind == EK_OBJECT && member->count > 0;
        if (!(nests ? add_ends : add_end)(decoder, path, member, typed)) return false;
    }
    return true;
}

static bool read_bound(ek_decoder *decoder, const typed_bound *typed, ek_bound *bound) {
    const char *field = ek_join_field(&decoder->scratch, "require", typed->column);
    double ends[END_COUNT] = {-INFINITY, INFINITY};
    for (size_t i = 0; i < END_COUNT; i++)
        if (ek_is_given(typed->ends[i].value) &&
            !ek_read_real(decoder, typed->ends[i].value, ek_join_field(&decoder->scratch, field, END_NAMES[i]),
                          (ek_real_range){-INFINITY, INFINITY, true, "a number"}, &ends[i]))
            return false;
    if (isinf(ends[MIN]) && isinf(ends[MAX])) return fail_no_end(decoder, typed->column);
    if (ends[MIN] > ends[MAX])
        return ek_fail(decoder->error, EK_BAD_REQUEST, field,
                       "%s can never be met: its min, %.15g, is above its max, %.15g.", field, ends[MIN], ends[MAX]);
    *bound = (ek_bound){ek_arena_text(&decoder->request->arena, typed->column), ends[MIN], ends[MAX]};
    return true;
}

bool ek_read_require(ek_decoder *decoder, const ek_value *value) {
    if (value->kind != EK_OBJECT)
        return ek_fail_value(decoder, value, "require", "an object of bounds, such as {\"turns.p90\": {\"max\": 40}}");
    typed_bounds typed = {.count = 0};
    if (!add_ends(decoder, NULL, value, &typed)) return false;
    ek_bound *bounds = ek_decoder_alloc(decoder, &decoder->request->arena, typed.count, sizeof *bounds);
    if (bounds == NULL) return false;
    for (size_t i = 0; i < typed.count; i++)
        if (!read_bound(decoder, &typed.bounds[i], &bounds[i])) return false;
    decoder->request->bounds = bounds;
    decoder->request->bound_count = typed.count;
    return true;
}
