#include "study/result.h"

enum { MOST_UNMET = 20 };

void ek_result_add_unmet(ek_result *reply, const ek_value *row, const char *sentence) {
    if (reply->unmet == NULL) reply->unmet = ek_put_list(&reply->arena, NULL, NULL);
    if (reply->unmet == NULL || reply->unmet->count == MOST_UNMET) {
        reply->unmet_left_out++;
    } else if (ek_first(row) == NULL) {
        ek_put_text(&reply->arena, reply->unmet, NULL, sentence);
    } else {
        ek_bytes changes = {0};
        ek_value_describe(row, &changes);
        ek_put_format(&reply->arena, reply->unmet, NULL, "With %s: %s", ek_bytes_text(&changes), sentence);
        ek_bytes_free(&changes);
    }
}

void ek_result_add_unmet_checks(ek_result *reply, const ek_value *row, const ek_report *report) {
    for (size_t i = 0; i < report->check_count; i++)
        if (report->checks[i].status != EK_MET) ek_result_add_unmet(reply, row, report->checks[i].summary);
}
