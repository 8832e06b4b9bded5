/* A job's body: JSON or a form, in any encoding. */
#include "fuzz/request_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_job(&(ek_wire_input){.body = (const char *)data, .body_size = size});
    return 0;
}
