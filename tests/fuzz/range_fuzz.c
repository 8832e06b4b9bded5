/* A range, as text or as JSON, for a rule of whole numbers and for one of reals. Its values must rise, and stay within
 * the rule's bounds. */
#include <math.h>

#include "base/text/text.h"
#include "fuzz/request_checks.h"
#include "wire/read/syntax/json_reader.h"
#include "wire/read/values/range.h"

static void check_range(ek_decoder *decoder, const ek_rule *rule, const ek_value *typed) {
    ek_range range;
    if (!ek_read_range(decoder, rule, typed, "vary.n", &range)) {
        check_refusal(decoder->error);
        return;
    }
    demand(range.count >= 1, "A range is empty.");
    const uint64_t places[] = {0, range.count > 1, range.count / 2, range.count - 1};
    double before = rule->min;
    for (size_t i = 0; i < EK_COUNT(places); i++) {
        double value = ek_range_at(&range, places[i]).real;
        demand(value >= before && value <= rule->max, "A value is out of order, or out of bounds.");
        demand(rule->type == EK_RULE_REAL || value == floor(value), "A value is not whole.");
        before = value;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const ek_rule rules[] = {{.name = "n", .type = EK_RULE_INTEGER, .min = -1e12, .max = 1e12},
                                    {.name = "n", .type = EK_RULE_REAL, .min = -1, .max = 1e9}};
    if (!ek_utf8_valid((const char *)data, size)) return 0;
    ek_error error;
    ek_decoder decoder = {.error = &error, .budget = &(ek_budget){0}};
    const char *text = ek_arena_text_n(&decoder.scratch, (const char *)data, size);
    const ek_value *typed =
        text[0] == '{' ? ek_read_json(&decoder, text, "vary.n") : ek_put_text(&decoder.scratch, NULL, NULL, text);
    for (size_t i = 0; i < EK_COUNT(rules) && typed != NULL && ek_is_range(typed); i++)
        check_range(&decoder, &rules[i], typed);
    ek_arena_free(&decoder.scratch);
    return 0;
}
