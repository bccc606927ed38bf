// Finds out whether the driver brings Mesa's src/util. If so, each header in this folder only
// includes Mesa's. It reaches that through util/format/, which only Mesa has, so the order of the
// include folders does not matter.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_UTIL_FIND_MESA_UTIL_H
#define NIRLAYOUT_UTIL_FIND_MESA_UTIL_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if __has_include("util/format/u_formats.h") && __has_include("util/format/../ralloc.h")
#define NIRLAYOUT_MESA_UTIL 1
#endif

// Mesa's ENUM_PACKED and UNUSED are empty unless its build defines HAVE_FUNC_ATTRIBUTE_*, and the
// layout of our structs must not depend on that.
#define NIRLAYOUT_PACKED __attribute__((packed))
#define NIRLAYOUT_UNUSED __attribute__((unused))

#endif
