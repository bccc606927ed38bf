// Formatting into ralloc strings, and appending to them. Include ralloc.h.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_UTIL_RALLOC_TEXT_H
#define NIRLAYOUT_UTIL_RALLOC_TEXT_H

#include <stdarg.h>
#include <stdio.h>

#include "ralloc.h"

// Formats over what `*text` has from `*start` on, and moves `*start` to the new end. A NULL `*text`
// gets a new string with no parent. Returns false, and changes nothing, if memory runs out.
PRINTFLIKE(3, 0) static inline bool
ralloc_vasprintf_rewrite_tail(char **text, size_t *start, const char *format, va_list arguments)
{
   va_list again;
   va_copy(again, arguments);
   int length = vsnprintf(NULL, 0, format, again);
   va_end(again);
   size_t kept = *text ? *start : 0;
   char *grown = length < 0 ? NULL : (char *)reralloc_size(ralloc_parent(*text), *text, kept + length + 1);
   if (!grown)
      return false;
   vsnprintf(grown + kept, (size_t)length + 1, format, arguments);
   *text = grown;
   *start = kept + length;
   return true;
}

// Formats onto the end of `*text`, which may be NULL. Returns false if memory runs out.
PRINTFLIKE(2, 0) static inline bool
ralloc_vasprintf_append(char **text, const char *format, va_list arguments)
{
   size_t end = *text ? strlen(*text) : 0;
   return ralloc_vasprintf_rewrite_tail(text, &end, format, arguments);
}

// Formats into a new string under `ctx`, or returns NULL.
PRINTFLIKE(2, 0) static inline char *
ralloc_vasprintf(const void *ctx, const char *format, va_list arguments)
{
   char *text = NULL;
   if (ralloc_vasprintf_append(&text, format, arguments))
      ralloc_steal(ctx, text);
   return text;
}

#define NIRLAYOUT_RETURN_WITH_ARGUMENTS(Result, call) \
   va_list arguments;                                 \
   va_start(arguments, format);                       \
   Result result = call;                              \
   va_end(arguments);                                 \
   return result

// Formats into a new string under `ctx`, or returns NULL.
PRINTFLIKE(2, 3) static inline char *
ralloc_asprintf(const void *ctx, const char *format, ...)
{
   NIRLAYOUT_RETURN_WITH_ARGUMENTS(char *, ralloc_vasprintf(ctx, format, arguments));
}

// Formats onto the end of `*text`, which may be NULL. Returns false if memory runs out.
PRINTFLIKE(2, 3) static inline bool
ralloc_asprintf_append(char **text, const char *format, ...)
{
   NIRLAYOUT_RETURN_WITH_ARGUMENTS(bool, ralloc_vasprintf_append(text, format, arguments));
}

// Formats over what `*text` has from `*start` on, and moves `*start` to the new end.
PRINTFLIKE(3, 4) static inline bool
ralloc_asprintf_rewrite_tail(char **text, size_t *start, const char *format, ...)
{
   NIRLAYOUT_RETURN_WITH_ARGUMENTS(bool, ralloc_vasprintf_rewrite_tail(text, start, format, arguments));
}

#undef NIRLAYOUT_RETURN_WITH_ARGUMENTS

// Appends `size` bytes of `tail` to `*text`, which has `length` bytes. Returns false if memory runs out.
static inline bool
ralloc_str_append(char **text, const char *tail, size_t length, size_t size)
{
   char *grown = (char *)reralloc_size(NULL, *text, length + size + 1);
   if (!grown)
      return false;
   memcpy(grown + length, tail, size);
   grown[length + size] = 0;
   *text = grown;
   return true;
}

// Appends at most `limit` bytes of `tail` to `*text`. Returns false if memory runs out.
static inline bool
ralloc_strncat(char **text, const char *tail, size_t limit)
{
   size_t size = 0;
   while (size < limit && tail[size])
      size++;
   return ralloc_str_append(text, tail, *text ? strlen(*text) : 0, size);
}

// Appends `tail` to `*text`. Returns false if memory runs out.
static inline bool
ralloc_strcat(char **text, const char *tail)
{
   return ralloc_str_append(text, tail, *text ? strlen(*text) : 0, strlen(tail));
}

#endif
