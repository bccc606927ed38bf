/* The deepest shaders, on the small stacks that a driver's threads may have. */
#include <pthread.h>

#include "cases.h"
#include "nirlayout.h"

static struct spirv module;

#define EMIT(opcode, ...) emit(opcode, (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

static void
emit(uint32_t opcode, const uint32_t *operands, uint32_t count)
{
   module.words[module.size / 4] = (count + 1) << 16 | opcode;
   if (count)
      memcpy(&module.words[module.size / 4 + 1], operands, 4 * count);
   module.size += 4 * (count + 1);
}

/* A vertex shader that captures one float, inside `depth` structs. */
static void
write_nested(uint32_t depth)
{
   enum { MAIN = 1, OUTPUT, VOID, SIGNATURE, LABEL, POINTER, FLOAT };
   module = (struct spirv){{0x07230203, 0x10000, 0, FLOAT + depth + 1, 0}, 20};
   EMIT(17, 1);                              /* OpCapability Shader */
   EMIT(17, 53);                             /* OpCapability TransformFeedback */
   EMIT(14, 0, 1);                           /* OpMemoryModel */
   EMIT(15, 0, MAIN, 0x6e69616d, 0, OUTPUT); /* OpEntryPoint Vertex "main" */
   EMIT(16, MAIN, 11);                       /* OpExecutionMode Xfb */
   EMIT(71, OUTPUT, 30, 0);                  /* OpDecorate Location */
   EMIT(71, OUTPUT, 35, 0);                  /* OpDecorate Offset */
   EMIT(71, OUTPUT, 36, 0);                  /* OpDecorate XfbBuffer */
   EMIT(71, OUTPUT, 37, 4);                  /* OpDecorate XfbStride */
   EMIT(19, VOID);                           /* OpTypeVoid */
   EMIT(33, SIGNATURE, VOID);                /* OpTypeFunction */
   EMIT(22, FLOAT, 32);                      /* OpTypeFloat */
   for (uint32_t inner = FLOAT; inner < FLOAT + depth; inner++)
      EMIT(30, inner + 1, inner);            /* OpTypeStruct */
   EMIT(32, POINTER, 3, FLOAT + depth);      /* OpTypePointer Output */
   EMIT(59, POINTER, OUTPUT, 3);             /* OpVariable */
   EMIT(54, VOID, MAIN, 0, SIGNATURE);       /* OpFunction */
   EMIT(248, LABEL);                         /* OpLabel */
   emit(253, NULL, 0);                       /* OpReturn */
   emit(56, NULL, 0);                        /* OpFunctionEnd */
}

static void *
read_gather_and_validate(void *unused)
{
   nir_shader *shader = nirlayout_shader_from_spirv(NULL, module.words, module.size / 4, NULL);
   REQUIRE(shader);
   const nir_xfb_info *info = nir_gather_xfb_info(shader, shader);
   REQUIRE(info && info->output_count == 1 && nirlayout_validate_xfb(shader, NULL, NULL) == 0);
   ralloc_free(shader);
   REQUIRE(!nirlayout_take_error());
   return unused;
}

static void
require_fits(uint32_t depth, size_t kilobytes)
{
   pthread_attr_t stack;
   pthread_t thread;
   write_nested(depth);
   REQUIRE(pthread_attr_init(&stack) == 0 && pthread_attr_setstacksize(&stack, kilobytes << 10) == 0);
   REQUIRE(pthread_create(&thread, &stack, read_gather_and_validate, NULL) == 0);
   REQUIRE(pthread_join(thread, NULL) == 0);
}

/* SPIR-V's own limit, on musl's default stack. glibc would reuse a larger one, so this comes first. */
CASE(structs_255_deep_on_128_kb)
{
   require_fits(255, 128);
}

CASE(structs_1000_deep_on_224_kb)
{
   require_fits(1000, 224);
}
