/* Compiles only if the host's glsl_types.h is as we assume. SPDX-License-Identifier: MIT */
#include "checks.h"
#include "glsl_types.h"

__attribute__((used)) static void
check_types(void)
{
#include "nirlayout_type_checks.h"
}
