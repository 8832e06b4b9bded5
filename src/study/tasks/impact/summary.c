#include "study/tasks/impact/summary.h"

#include <string.h>

#include "base/text/text.h"
#include "study/words.h"

enum { MOST_NAMED = 5, MOST_FOLLOWED = 3 };

static bool is_same_option(const ek_option_impact *a, const ek_option_impact *b) {
    return strcmp(a->tag, b->tag) == 0 && strcmp(a->name, b->name) == 0;
}

/* With its tag where the options have several, as a ban would name it. */
static void add_option(ek_bytes *words, const ek_impact_findings *findings, const ek_option_impact *option) {
    bool has_tags = false;
    for (size_t i = 0; i < findings->option_count; i++) has_tags |= strcmp(findings->options[i].tag, option->tag) != 0;
    has_tags &= option->tag[0] != '\0';
    ek_bytes_format(words, "\"%s%s%s\"", has_tags ? option->tag : "", has_tags ? ":" : "", option->name);
}

static void add_cost(ek_bytes *words, const ek_impact_findings *findings, double cost) {
    const char *aim = findings->free_play->conditions.aim;
    if (findings->games > 0) ek_bytes_add_text(words, "about ");
    if (aim != NULL) {
        ek_bytes_format(words, fabs(cost) < 1000 ? "%.3g in %s" : "%.0f in %s", fabs(cost), aim);
    } else {
        ek_add_points(words, cost);
    }
}

static size_t count_with(const ek_impact_findings *findings, ek_option_verdict verdict) {
    size_t count = 0;
    for (size_t i = 0; i < findings->option_count; i++) count += findings->options[i].verdict == verdict;
    return count;
}

/* Gives the first of them. */
static const ek_option_impact *add_list(ek_bytes *words, const ek_impact_findings *findings,
                                        ek_option_verdict verdict) {
    size_t count = count_with(findings, verdict), named = count <= MOST_NAMED ? count : MOST_NAMED - 1, said = 0;
    const ek_option_impact *first = NULL;
    for (const ek_option_impact *option = findings->options; said < named; option++) {
        if (option->verdict != verdict) continue;
        if (first == NULL) first = option;
        ek_add_separator(words, said++, named + (named < count));
        add_option(words, findings, option);
        if (verdict != EK_ESSENTIAL || count == 1) continue;
        ek_bytes_add_text(words, " (");
        add_cost(words, findings, option->ban_cost.value);
        ek_bytes_add_byte(words, ')');
    }
    if (named < count) ek_bytes_format(words, " and %zu more", count - named);
    return first;
}

static void add_essentials(ek_bytes *words, const ek_impact_findings *findings) {
    const char *of_what = findings->free_play->conditions.aim == NULL ? " of its chance to win" : "";
    const ek_option_impact *top = &findings->options[0];
    size_t count = count_with(findings, EK_ESSENTIAL);
    if (count > 0) {
        ek_bytes_add_text(words, "A side cannot do without ");
        top = add_list(words, findings, EK_ESSENTIAL);
        ek_bytes_add_text(words, count == 1 ? ": one that may never take it loses " : ": that is what it loses");
        if (count == 1) add_cost(words, findings, top->ban_cost.value);
        ek_bytes_format(words, "%s%s.", of_what, count == 1 ? "" : " if it may never take one");
    } else if (top->ban_cost.low > 0) {
        ek_bytes_add_text(words, "No option is a must. The one that a side misses most is ");
        add_option(words, findings, top);
        ek_bytes_add_text(words, ": without it, it loses ");
        add_cost(words, findings, top->ban_cost.value);
        ek_bytes_format(words, "%s.", of_what);
    } else if (isnan(top->ban_cost.value)) {
        ek_bytes_add_text(words, "No option's cost could be found.");
    } else {
        ek_bytes_add_text(words, findings->games > 0
                                     ? "No option was shown to be a must: no ban cost a side more than luck could."
                                     : "No option is a must: a side can do as well without any one of them.");
    }
}

static void add_weak_options(ek_bytes *words, const ek_impact_findings *findings) {
    size_t useless = count_with(findings, EK_NEVER_WORTH_TAKING),
           flattered = count_with(findings, EK_ONLY_LOOKS_STRONG);
    if (useless > 0) {
        ek_bytes_add_byte(words, ' ');
        add_list(words, findings, EK_NEVER_WORTH_TAKING);
        ek_bytes_format(words, " %s never worth taking.", useless == 1 ? "is" : "are");
    }
    if (flattered == 0) return;
    ek_bytes_add_byte(words, ' ');
    const ek_option_impact *first = add_list(words, findings, EK_ONLY_LOOKS_STRONG);
    ek_bytes_format(words, " only look%s strong: a side that takes ", flattered == 1 ? "s" : "");
    if (flattered == 1) ek_bytes_add_text(words, "it");
    if (flattered > 1) add_option(words, findings, first);
    ek_bytes_add_text(words, " wins ");
    ek_add_percent(words, first->wins_when_taken.value);
    ek_bytes_format(words, " of its games, but %s without it.",
                    findings->games > 0 ? "does about as well" : "hardly does worse");
}

static void add_caveats(ek_bytes *words, const ek_impact_findings *findings) {
    const ek_option_survey *survey = findings->survey;
    size_t unknown = 0;
    for (size_t i = 0; i < findings->option_count; i++) unknown += findings->options[i].fault != NULL;
    if (unknown > 0)
        ek_bytes_format(words, " For %zu of the options a cost could not be found; each says why.", unknown);
    if (survey->left_out > 0)
        ek_bytes_format(words, " Only the %zu most used of %s%s options were tried.", findings->option_count,
                        survey->has_more ? "over " : "", ek_grouped(findings->option_count + survey->left_out).text);
    ek_bytes_add_text(words, survey->assumptions);
}

void ek_summarise_impact(const ek_impact_findings *findings, ek_bytes *words) {
    if (findings->option_count == 0) {
        ek_bytes_add_text(words, "No side had a choice between such options, so there is nothing to ban.");
        return;
    }
    add_essentials(words, findings);
    add_weak_options(words, findings);
    add_caveats(words, findings);
}

static const ek_option_impact *find_in(const ek_impact_findings *row, const ek_option_impact *wanted) {
    for (size_t i = 0; i < row->option_count; i++)
        if (is_same_option(&row->options[i], wanted)) return &row->options[i];
    return NULL;
}

static bool has_verdict_in(const ek_impact_findings *row, const ek_option_impact *wanted, ek_option_verdict verdict) {
    const ek_option_impact *option = find_in(row, wanted);
    return option != NULL && option->verdict == verdict;
}

static bool is_essential_in(const ek_impact_findings *row, const ek_option_impact *wanted) {
    return has_verdict_in(row, wanted, EK_ESSENTIAL);
}

/* A row without the option's cost says nothing about it; one that never offers it does. */
static bool is_known_in(const ek_impact_findings *row, const ek_option_impact *wanted) {
    const ek_option_impact *option = find_in(row, wanted);
    return row->fault.code == EK_OK && (option != NULL ? !isnan(option->ban_cost.value) : row->survey->left_out == 0);
}

/* An option that is a must in one row and not in the next, or the other way round. */
typedef struct {
    const ek_option_impact *option;
    const ek_impact_findings *with, *without;
    double drop;
} turning_point;

static turning_point find_turning_point(const ek_impact_findings *rows, size_t count, const ek_option_impact *option) {
    const ek_impact_findings *last = NULL;
    turning_point found = {0};
    for (const ek_impact_findings *row = rows; row < rows + count; row++) {
        if (!is_known_in(row, option)) continue;
        if (last != NULL && is_essential_in(last, option) != is_essential_in(row, option)) {
            bool stops = is_essential_in(last, option);
            if (stops || found.option == NULL)
                found = (turning_point){option, stops ? last : row, stops ? row : last, 0};
        }
        last = row;
    }
    if (found.option == NULL) return found;
    const ek_option_impact *after = find_in(found.without, option);
    found.drop = find_in(found.with, option)->ban_cost.value - (after != NULL ? after->ban_cost.value : 0);
    return found;
}

static void add_changes(ek_bytes *words, const ek_value *changes) {
    size_t said = 0;
    if (ek_first(changes) == NULL) ek_bytes_add_text(words, "the rules as they are");
    EK_EACH (change, changes) {
        ek_add_separator(words, said++, changes->count);
        ek_bytes_format(words, "%s = ", change->name);
        ek_value_describe(change, words);
    }
}

static void add_turning_point(ek_bytes *words, const turning_point *point) {
    const ek_option_impact *before = find_in(point->with, point->option),
                           *after = find_in(point->without, point->option);
    if (words->size > 0) ek_bytes_add_byte(words, ' ');
    add_option(words, point->with, before);
    ek_bytes_add_text(words, " stops being a must at ");
    add_changes(words, point->without->changes);
    ek_bytes_add_text(words, ": going without it costs a side ");
    if (after != NULL && after->ban_cost.value > 0) {
        add_cost(words, point->without, after->ban_cost.value);
    } else {
        ek_bytes_add_text(words, "nothing");
    }
    ek_bytes_add_text(words, " there, against ");
    add_cost(words, point->with, before->ban_cost.value);
    ek_bytes_add_text(words, " at ");
    add_changes(words, point->with->changes);
    ek_bytes_add_byte(words, '.');
}

/* The greatest that is not among those already `told`. */
static turning_point next_turning_point(const ek_impact_findings *rows, size_t count, const turning_point *told,
                                        size_t told_count) {
    turning_point greatest = {0};
    for (size_t row = 0; row < count; row++) {
        for (const ek_option_impact *option = rows[row].options; option < rows[row].options + rows[row].option_count;
             option++) {
            bool is_new = option->verdict == EK_ESSENTIAL && (row == 0 || !is_essential_in(&rows[row - 1], option));
            for (size_t i = 0; i < told_count; i++) is_new &= !is_same_option(told[i].option, option);
            turning_point point = is_new ? find_turning_point(rows, count, option) : (turning_point){0};
            if (point.option != NULL && (greatest.option == NULL || point.drop > greatest.drop)) greatest = point;
        }
    }
    return greatest;
}

/* For a study of one option that is never a must: where a side has no use for it. */
static void add_rows_without_use(ek_bytes *words, const ek_impact_findings *rows, size_t count,
                                 const ek_option_impact *wanted) {
    size_t useless = 0, said = 0;
    for (const ek_impact_findings *row = rows; row < rows + count; row++)
        useless += has_verdict_in(row, wanted, EK_NEVER_WORTH_TAKING);
    if (useless == count) ek_bytes_add_text(words, " Under all of them it is never worth taking.");
    if (useless == 0 || useless == count) return;
    size_t named = useless <= MOST_NAMED ? useless : MOST_NAMED - 1;
    ek_bytes_add_text(words, " It is never worth taking");
    for (const ek_impact_findings *row = rows; said < named; row++) {
        if (!has_verdict_in(row, wanted, EK_NEVER_WORTH_TAKING)) continue;
        ek_add_separator(words, said, named + (named < useless));
        ek_bytes_add_text(words, said++ == 0 ? " at " : "at ");
        add_changes(words, row->changes);
    }
    if (named < useless) ek_bytes_format(words, " and at %zu more", useless - named);
    ek_bytes_add_byte(words, '.');
}

void ek_summarise_impact_rows(const ek_impact_findings *rows, size_t count, ek_bytes *words) {
    turning_point told[MOST_FOLLOWED];
    size_t told_count = 0, faults = 0;
    for (; told_count < MOST_FOLLOWED; told_count++) {
        told[told_count] = next_turning_point(rows, count, told, told_count);
        if (told[told_count].option == NULL) break;
        add_turning_point(words, &told[told_count]);
    }
    const ek_impact_findings *first = NULL;
    for (const ek_impact_findings *row = rows; row < rows + count; row++) {
        faults += row->fault.code != EK_OK;
        if (first == NULL && row->fault.code == EK_OK) first = row;
    }
    if (told_count == 0 && first != NULL && count_with(first, EK_ESSENTIAL) > 0) {
        ek_bytes_add_text(words, "Under all the rules tried, a side cannot do without ");
        add_list(words, first, EK_ESSENTIAL);
        ek_bytes_add_byte(words, '.');
    } else if (told_count == 0 && first != NULL && first->option_count == 1) {
        add_option(words, first, &first->options[0]);
        ek_bytes_add_text(words, " was not found to be a must under any of the rules tried.");
        add_rows_without_use(words, rows, count, &first->options[0]);
    } else if (told_count == 0 && first != NULL) {
        ek_bytes_add_text(words, "No option was found to be a must under any of the rules tried.");
    }
    if (faults > 0)
        ek_bytes_format(words, " %s of the %s rule sets could not be played.", ek_grouped(faults).text,
                        ek_grouped(count).text);
    if (first != NULL) add_caveats(words, first);
}
