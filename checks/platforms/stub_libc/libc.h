/* The part of the C library that the headers and driver.c use, for systems whose SDK is not at hand. */
#pragma once
#include <stdarg.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#else
#define static_assert _Static_assert
#endif

#define assert(condition) ((condition) ? (void)0 : abort())

typedef struct stub_file FILE;

__attribute__((noreturn)) void abort(void);
void *malloc(size_t size);
void free(void *block);
int memcmp(const void *one, const void *other, size_t size);
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
size_t strlen(const char *text);
int vsnprintf(char *to, size_t size, const char *format, va_list arguments);

#ifdef __cplusplus
}
#endif
