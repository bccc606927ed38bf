/* A program that prints its library's answers. Built against Mesa and against nirlayout, it must
 * print the same. */
#ifndef PARITY_H
#define PARITY_H

#include "../mesa_reference.h"

/* transcript.c: all output goes into a digest, and to stdout too if `echo` is set. */
void begin_chunk(const char *name, bool echo);
uint64_t end_chunk(void);
void say(const char *format, ...) PRINTFLIKE(1, 2);

/* Types are numbered in order of first sight, so the text also shows which have the same address.
 * A new case starts the numbering again. */
void begin_case(const char *kind, unsigned number);
void say_type(const char *label, const glsl_type *type);
void say_definition(const glsl_type *type);

#define ASK(call) say("%s = %lld\n", #call, (long long)(call))
#define ASK_TYPE(call) say_type(#call, call)
#define NAMED(function) {#function, function}

/* Seeded by the chunk's name. */
unsigned below(unsigned bound);
#define ONE_IN(n) (below(n) == 0)
#define PICK(array) ((array)[below(ARRAY_SIZE(array))])

/* builtins.c */
#define BUILTIN_COUNT 295
extern const struct builtin {
   const char *symbol;
   const glsl_type *type;
} builtins[];

/* domain.c: where Mesa has an answer. Elsewhere it asserts, wraps or reaches unreachable(). */
enum trait {
   HAS_NEW_FLOAT = 1 << 0, /* bfloat16 and the 8-bit floats, which many switches lack */
   HAS_FLOAT8 = 1 << 1,
   HAS_HANDLE = 1 << 2, /* sampler, texture or image */
   HAS_ATOMIC = 1 << 3,
   HAS_SUBROUTINE = 1 << 4,
   HAS_CMAT = 1 << 5,
   HAS_VOID = 1 << 6,
   HAS_ERROR = 1 << 7,
   HAS_WIDE_VECTOR = 1 << 8,
   HAS_INTERFACE = 1 << 9,
   HAS_EMPTY_RECORD = 1 << 10,
   HAS_ROW_MAJOR_MEMBER = 1 << 11,
   HAS_MATRIX_ARRAY = 1 << 12,
   HAS_UNSIZED_COMPOSITE = 1 << 13, /* an unsized array of anything but scalars */

   HAS_NO_VALUE = HAS_VOID | HAS_ERROR,
   HAS_NO_BYTES = HAS_NO_VALUE | HAS_ATOMIC | HAS_SUBROUTINE,
   HAS_NO_NUMBER = HAS_NO_BYTES | HAS_HANDLE | HAS_CMAT,
};
bool lacks(const glsl_type *type, unsigned traits);

enum block_rule { STD140, STD430 };
bool has_block_alignment(const glsl_type *type, enum block_rule rule);
bool has_block_size(const glsl_type *type, enum block_rule rule, bool row_major);
bool has_std430_stride(const glsl_type *type, bool row_major);
bool has_block_type(const glsl_type *type, enum block_rule rule, bool row_major);
bool has_explicit_size(const glsl_type *type, bool align_to_stride);

/* queries.c */
void ask_everything(const glsl_type *type);
void say_round_trip(const glsl_type *type);

/* random_types.c */
const glsl_type *random_record(const glsl_struct_field *fields, unsigned count, bool interface);

/* interface.c */
void say_variables(nir_shader *shader);
void say_captures(nir_shader *shader);

/* variables.c: the decl_var lines of nir_print_shader. */
void say_declarations(nir_shader *shader);

/* The sections. Each prints one chunk. */
void builtin_types(void);
void lookups(void);
void definitions(void);
void macros(void);
void blobs(void);
void names(void);
void lists(void);
void variable_helpers(void);
void random_types(void);
void random_shaders(void);
void rule_breaking_shaders(void);
void spirv_module(const char *path);

#define CASES_PER_CHUNK 250

#endif
