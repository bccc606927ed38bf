// Renaming a variable, as Mesa 26.1 does. Include nir.h.
// SPDX-License-Identifier: MIT
#ifndef NIRLAYOUT_COMPILER_NIR_NIR_VARIABLE_NAMES_H
#define NIRLAYOUT_COMPILER_NIR_NIR_VARIABLE_NAMES_H

#include <stdarg.h>

#include "nir.h"

// The new name may have been made from the old one, so that is freed last.
static inline void
nirlayout_replace_name(nir_variable *var, char *name)
{
   ralloc_free(var->name);
   var->name = name;
}

// Gives a variable a copy of `name`, which may be NULL, and frees its old name. If memory runs out,
// the variable has no name.
static inline void
nir_variable_set_name(NIRLAYOUT_UNUSED nir_shader *shader, nir_variable *var, const char *name)
{
   nirlayout_replace_name(var, ralloc_strdup(var, name));
}

// Formats a variable's new name, and frees its old one. If memory runs out, the variable has no name.
PRINTFLIKE(3, 4) static inline void
nir_variable_set_namef(NIRLAYOUT_UNUSED nir_shader *shader, nir_variable *var, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   nirlayout_replace_name(var, ralloc_vasprintf(var, format, arguments));
   va_end(arguments);
}

// Formats onto the end of a variable's name. If memory runs out, the name stays as it was.
PRINTFLIKE(3, 4) static inline void
nir_variable_append_namef(NIRLAYOUT_UNUSED nir_shader *shader, nir_variable *var, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   char *name = ralloc_strdup(var, var->name ? var->name : "");
   if (name && ralloc_vasprintf_append(&name, format, arguments) && name[0])
      nirlayout_replace_name(var, name);
   else
      ralloc_free(name);
   va_end(arguments);
}

// Moves the name of `from` to `to`, whose own is not freed, and leaves `from` with none.
static inline void
nir_variable_steal_name(NIRLAYOUT_UNUSED nir_shader *shader, nir_variable *to, nir_variable *from)
{
   char *name = from->name;
   ralloc_steal(to, name);
   from->name = NULL;
   to->name = name;
}

#endif
