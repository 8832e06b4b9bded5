#include "engine/players/equilibrium/explore/size.h"

#include "base/text/text.h"
#include "engine/rules.h"

/* An estimate is unbiased, so it is over k times the truth at most once in k. For a game that just fits, each of these
 * therefore has a chance under 10^-4, however its tree is shaped. */
static const struct {
    unsigned probes;
    double factor;
} verdicts[] = {{1, 1e6}, {3, 300}, {8, 10}, {EQ_PROBES, 2}};

static unsigned count_above(const eq_probes *probes, double size) {
    unsigned count = 0;
    for (unsigned i = 0; i < probes->count; i++) count += probes->estimates[i] > size;
    return count;
}

bool eq_probes_add(ek_work *work, eq_probes *probes, double estimate) {
    probes->estimates[probes->count++] = estimate < 1e300 ? estimate : 1e300;
    double mean = 0, limit = (double)eq_node_limit(work->budget);
    for (unsigned i = 0; i < probes->count; i++) mean += probes->estimates[i] / probes->count;
    for (size_t i = 0; i < EK_COUNT(verdicts); i++) {
        if (count_above(probes, verdicts[i].factor * limit) < verdicts[i].probes) continue;
        return eq_fail_size(work, mean, probes->is_of_part ? EQ_SIZE_OF_PART : EQ_SIZE_ESTIMATED);
    }
    return true;
}

static void append_number(ek_error *error, double number, bool counted) {
    unsigned zeros = 0;
    double leading = number;
    for (; leading >= 9.5 && zeros < 300; zeros++) leading /= 10;
    if (zeros >= 15) {
        ek_error_append(error, "%s 10^%u", zeros < 299 ? "about" : "over", zeros);
        return;
    }
    uint64_t rounded = (uint64_t)(leading + 0.5);
    while (zeros-- > 0) rounded *= 10;
    ek_error_append(error, "%s%s", counted ? "" : "roughly ", ek_grouped(counted ? (uint64_t)number : rounded).text);
}

bool eq_fail_size(ek_work *work, double nodes, eq_size_kind kind) {
    ek_grouped_text limit = ek_grouped(eq_node_limit(work->budget));
    work->met_fixed_limit = nodes > (double)ek_job_limits.states;
    ek_fail(work->error, EK_BEYOND_LIMIT, "strategy", "This game's tree has ");
    if (kind == EQ_SIZE_PASSED) {
        return ek_error_append(work->error, "more than %s nodes, the limit for solving a game with secrets.",
                               limit.text);
    }
    append_number(work->error, nodes, kind == EQ_SIZE_COUNTED);
    return ek_error_append(work->error, " nodes%s, and the limit for solving a game with secrets is %s.",
                           kind == EQ_SIZE_OF_PART ? " or more" : "", limit.text);
}
