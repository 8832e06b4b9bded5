#include "games/script/diagnose/explain.h"

#include <stdio.h>
#include <string.h>

#include "games/script/diagnose/hints.h"
#include "games/script/diagnose/unset_names.h"
#include "games/script/load/program.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/vm.h"

void script_explain_fault(script_vm *vm, const script_game *script, ek_error *error) {
    if (error->code != EK_BAD_SCRIPT || error->line == 0) return;
    char kind[16] = "", culprit[100] = "";
    const char *named = strstr(error->detail, "nil value (");
    if (named != NULL) sscanf(named, "nil value (%15[a-z] '%99[^']", kind, culprit);
    const char *hint = strcmp(kind, "method") == 0 ? script_hint_for_absent(culprit, false) : NULL;
    if (hint == NULL && strstr(error->detail, " nil") != NULL && script_find_unset_name(vm, script, culprit, error))
        return;
    if (hint == NULL) hint = script_hint_for_message(error->detail);
    if (hint != NULL) script_add_hint(error, "%s", hint);
}
