// The typed forms of ralloc.h's functions. Include that header.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_UTIL_RALLOC_MACROS_H
#define NIRLAYOUT_UTIL_RALLOC_MACROS_H

#define ralloc(parent, T) ralloc_array(parent, T, 1)
#define rzalloc(parent, T) rzalloc_array(parent, T, 1)
#define ralloc_array(parent, T, n) ((T *)ralloc_array_size(parent, sizeof(T), n))
#define rzalloc_array(parent, T, n) ((T *)rzalloc_array_size(parent, sizeof(T), n))
#define reralloc(parent, block, T, n) ((T *)reralloc_array_size(parent, block, sizeof(T), n))
#define rerzalloc(parent, block, T, old, n) ((T *)rerzalloc_array_size(parent, block, sizeof(T), old, n))

#endif
