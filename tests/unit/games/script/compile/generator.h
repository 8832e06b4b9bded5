/* Random scripts that are well formed, and that mostly play without a fault. */
#ifndef TESTS_COMPILE_GENERATOR_H
#define TESTS_COMPILE_GENERATOR_H

#include "base/bytes.h"

/* Appends the script that this seed names. */
void generate_script(uint64_t seed, ek_bytes *out);

#endif
