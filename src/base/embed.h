/* Puts a file into the binary. The object needs the file as a prerequisite in the Makefile. */
#ifndef EK_EMBED_H
#define EK_EMBED_H

/* Declares `name`, the bytes of the file at `path` followed by a NUL, and `name_end`, which points at that NUL. */
#define EK_EMBED(name, path)                                                                                           \
    __asm__(".pushsection .rodata\n.global " #name "\n.global " #name "_end\n" #name ":\n.incbin \"" path "\"\n" #name \
            "_end:\n.byte 0\n.popsection\n");                                                                          \
    extern const char(name)[], name##_end[]

#endif
