#include "http/parameters.h"

#include "base/text.h"

bool ek_read_parameters(ek_exchange *exchange, const char *const *names, size_t count, const char **values,
                        ek_error *error) {
    if (exchange->query == NULL) return true;
    const ek_value *given = ek_wire_parse_query(exchange->query, &exchange->arena, error);
    EK_EACH (parameter, given) {
        int index = ek_name_find(parameter->name, names, count);
        if (index < 0) {
            ek_fail(error, EK_BAD_REQUEST, parameter->name, "This route has no parameter \"%.64s\".", parameter->name);
            return count > 0 && ek_suggest_name(error, parameter->name, names, count);
        }
        if (values[index] != NULL)
            return ek_fail(error, EK_BAD_REQUEST, names[index], "%s is given twice. Give it once.", names[index]);
        const char *text = ek_text(parameter, "");
        if (*text != '\0' && !ek_name_matches(text, "null")) values[index] = text;
    }
    return given != NULL;
}

bool ek_expect_no_parameters(ek_exchange *exchange) {
    const char *none = "";
    ek_error error;
    if (ek_read_parameters(exchange, &none, 0, &none, &error)) return true;
    ek_reply_problem(exchange, &error);
    return false;
}
