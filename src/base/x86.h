/* Which instructions an x86 processor has. glibc is asked where it can be, since its answer heeds the administrator:
 * GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512F keeps a process to AVX2. */
#ifndef EK_BASE_X86_H
#define EK_BASE_X86_H

#include <immintrin.h>

#if __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#define X86_HAS(glibc_name, compiler_name) CPU_FEATURE_ACTIVE(glibc_name)
#else
#define X86_HAS(glibc_name, compiler_name) __builtin_cpu_supports(compiler_name)
#endif

#endif
