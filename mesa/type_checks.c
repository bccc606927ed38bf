/* Compiles only if the host's enums have the values of ours. SPDX-License-Identifier: MIT */
#include "checks.h"
#include "nirlayout_type_checks.h"
