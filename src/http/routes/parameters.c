#include "http/routes/parameters.h"

#include "base/text/text.h"
#include "http/response.h"
#include "wire/wire.h"

bool ek_read_parameters(ek_http_request *request, const char *const *names, size_t count, const char **values,
                        ek_error *error) {
    if (request->query == NULL) return true;
    const ek_value *given = ek_wire_parse_query(request->query, &request->arena, error);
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

bool ek_expect_no_parameters(ek_http_request *request) {
    const char *none = "";
    ek_error error;
    if (ek_read_parameters(request, &none, 0, &none, &error)) return true;
    ek_respond_problem(request, &error);
    return false;
}

bool ek_read_keyword_parameter(const char *field, const char *text, const char *const *keywords, size_t count,
                               int *index, ek_error *error) {
    if (text == NULL) return true;
    *index = ek_name_find(text, keywords, count);
    if (*index >= 0) return true;
    ek_fail(error, EK_BAD_REQUEST, field, "There is no %s \"%.64s\".", field, text);
    return ek_suggest_name(error, text, keywords, count);
}

bool ek_read_switch_parameter(const char *field, const char *text, bool *is_on, ek_error *error) {
    static const char *const words[] = {[false] = "false", [true] = "true"};
    int index = false;
    bool is_read = ek_read_keyword_parameter(field, text, words, 2, &index, error);
    *is_on = index == true;
    return is_read;
}
