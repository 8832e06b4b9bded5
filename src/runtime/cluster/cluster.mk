# tls_timeout.c calls both of OpenSSL's libraries.
PACKAGE_LIBS += $(shell pkg-config --libs libcrypto 2>/dev/null)
