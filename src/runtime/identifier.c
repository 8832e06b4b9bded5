#include "runtime/identifier.h"

#include <sys/random.h>

bool ek_random_identifier(char *place, size_t length, ek_error *error) {
    if (getentropy(place, length) != 0) return ek_fail(error, EK_INTERNAL, NULL, "The system gave no random bytes.");
    for (size_t index = 0; index < length; index++) place[index] = "0123456789abcdef"[place[index] & 15];
    place[length] = '\0';
    return true;
}
