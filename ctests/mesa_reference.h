/* One spelling for the calls that differ between stock Mesa 25.2.6 and nirlayout, so that a program
 * builds against either, and the little that such programs share. */
#ifndef MESA_REFERENCE_H
#define MESA_REFERENCE_H

#include <stdio.h>
#include <stdlib.h>

#include "common/random.h"
#include "nir.h"
#include "nir_xfb_info.h"
#include "util/blob.h"
#include "util/ralloc.h"

#ifdef NIRLAYOUT_VERSION_MAJOR
#include "nirlayout.h"
#else
#include "spirv/nir_spirv.h"
#include "spirv/spirv.h"
#endif

struct module {
   uint32_t *words;
   size_t word_count;
};

static inline _Noreturn void
die(const char *subject, const char *problem)
{
   fprintf(stderr, "%s: %s\n", subject, problem);
   exit(2);
}

/* The words are a ralloc child of mem_ctx. */
static inline struct module
load_module(void *mem_ctx, const char *path)
{
   FILE *file = fopen(path, "rb");
   if (!file || fseek(file, 0, SEEK_END) != 0)
      die(path, "cannot be opened");
   size_t count = (size_t)ftell(file) / sizeof(uint32_t);
   uint32_t *words = ralloc_array(mem_ctx, uint32_t, count);
   rewind(file);
   if (fread(words, sizeof(uint32_t), count, file) != count)
      die(path, "cannot be read");
   fclose(file);
   /* Mesa takes only words in the machine's byte order. */
   const bool is_swapped = count > 0 && words[0] == __builtin_bswap32(0x07230203);
   for (size_t i = 0; is_swapped && i < count; i++)
      words[i] = __builtin_bswap32(words[i]);
   return (struct module){words, count};
}

static inline unsigned
round_up(unsigned value, unsigned multiple)
{
   return (value + multiple - 1) / multiple * multiple;
}

static inline glsl_struct_field
plain_field(const glsl_type *type, const char *name)
{
   return (glsl_struct_field){.type = type, .name = name, .location = -1, .component = -1, .offset = -1};
}

static inline void
capture_at(nir_variable *var, unsigned buffer, unsigned offset)
{
   var->data.explicit_xfb_buffer = true;
   var->data.explicit_offset = true;
   var->data.xfb.buffer = buffer;
   var->data.offset = offset;
}

#ifdef NIRLAYOUT_VERSION_MAJOR

/* The caller may free the results, which are children of the shader. */
static inline nir_xfb_info *
gather(nir_shader *shader, nir_xfb_varyings_info **varyings)
{
   return varyings ? nir_gather_xfb_info_with_varyings(shader, shader, varyings)
                   : nir_gather_xfb_info(shader, shader);
}

/* The interface of the module's only entry point, ready to gather; NULL if it cannot be read. */
static inline nir_shader *
read_interface(struct module module)
{
   nir_shader *shader = nirlayout_shader_from_spirv(NULL, module.words, module.word_count, NULL);
   if (!shader)
      fprintf(stderr, "%s\n", nirlayout_take_error());
   return shader;
}

#else

static inline nir_xfb_info *
gather(nir_shader *shader, nir_xfb_varyings_info **varyings)
{
   nir_gather_xfb_info_with_varyings(shader, shader, varyings);
   nir_xfb_info *info = shader->xfb_info;
   shader->xfb_info = NULL;
   return info;
}

static inline nir_shader *
translate(struct module module)
{
   static const struct nir_shader_compiler_options nir_options;
   static const struct spirv_to_nir_options options = {
      .environment = NIR_SPIRV_VULKAN,
      .ubo_addr_format = nir_address_format_32bit_index_offset,
      .ssbo_addr_format = nir_address_format_32bit_index_offset,
      .phys_ssbo_addr_format = nir_address_format_64bit_global,
      .push_const_addr_format = nir_address_format_logical,
      .shared_addr_format = nir_address_format_32bit_offset,
      .task_payload_addr_format = nir_address_format_32bit_offset,
      .constant_addr_format = nir_address_format_64bit_global,
   };

   static const struct spirv_to_nir_options for_kernels = {
      .environment = NIR_SPIRV_OPENCL,
      .global_addr_format = nir_address_format_64bit_global,
      .constant_addr_format = nir_address_format_64bit_global,
      .shared_addr_format = nir_address_format_32bit_offset_as_64bit,
      .temp_addr_format = nir_address_format_32bit_offset_as_64bit,
      .printf = true,
   };

   /* Mesa has to be told the stage and the name, which stand in the first OpEntryPoint. */
   const uint32_t *entry = module.words + 5;
   while ((entry[0] & SpvOpCodeMask) != SpvOpEntryPoint)
      entry += entry[0] >> SpvWordCountShift;
   extern gl_shader_stage vtn_stage_for_execution_model(SpvExecutionModel model);
   gl_shader_stage stage = vtn_stage_for_execution_model((SpvExecutionModel)entry[1]);

   /* A string starts in the low byte of each word, whatever the machine's byte order. */
   char name[1024] = {0};
   for (size_t i = 0; i + 1 < sizeof(name) && (i == 0 || name[i - 1]); i++)
      name[i] = (char)(entry[3 + i / 4] >> 8 * (i % 4));

   return spirv_to_nir(module.words, module.word_count, NULL, 0, stage, name,
                       stage == MESA_SHADER_KERNEL ? &for_kernels : &options, &nir_options);
}

static inline nir_shader *
read_interface(struct module module)
{
   nir_shader *shader = translate(module);
   if (shader) {
      nir_split_per_member_structs(shader);
      nir_lower_clip_cull_distance_array_vars(shader);
   }
   return shader;
}

#endif
#endif
