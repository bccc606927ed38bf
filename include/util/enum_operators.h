// Lets C++ combine an enum's flags without a cast, as C can.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_UTIL_ENUM_OPERATORS_H
#define NIRLAYOUT_UTIL_ENUM_OPERATORS_H

#include "find_mesa_util.h"

#ifdef NIRLAYOUT_MESA_UTIL
#include "util/format/../enum_operators.h"
#else

#ifdef __cplusplus

#define NIRLAYOUT_ENUM_OPERATOR(Flags, op)                                                   \
   constexpr Flags operator op(Flags a, Flags b) { return Flags(unsigned(a) op unsigned(b)); } \
   inline Flags &operator op##=(Flags &a, Flags b) { return a = a op b; }

#define MESA_DEFINE_CPP_ENUM_BITFIELD_OPERATORS(Flags)                 \
   extern "C++" {                                                      \
   NIRLAYOUT_ENUM_OPERATOR(Flags, |)                                   \
   NIRLAYOUT_ENUM_OPERATOR(Flags, &)                                   \
   NIRLAYOUT_ENUM_OPERATOR(Flags, ^)                                   \
   constexpr Flags operator~(Flags a) { return Flags(~unsigned(a)); } \
   }

#else
#define MESA_DEFINE_CPP_ENUM_BITFIELD_OPERATORS(Flags)
#endif

#endif
#endif
