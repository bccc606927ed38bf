/* The gather from seeded output variables. SPDX-License-Identifier: MIT */
#include "gather.h"

/* A shader's buffers so far. Unless a case breaks a rule, no captures overlap and a buffer has one stream. */
struct buffer {
   unsigned end, stride, stream;
};

/* Stock Mesa overruns the list of varyings for an array of matrices, so such a case does not ask for it. */
static bool has_matrix_array;

static const glsl_type *
random_type(unsigned depth)
{
   static const enum glsl_base_type scalars[] = {GLSL_TYPE_FLOAT,  GLSL_TYPE_FLOAT, GLSL_TYPE_INT,
                                                 GLSL_TYPE_UINT,   GLSL_TYPE_DOUBLE, GLSL_TYPE_INT64,
                                                 GLSL_TYPE_UINT64, GLSL_TYPE_FLOAT16};
   switch (below(depth ? 8 : 5)) {
   case 0:
      return glsl_matrix_type(ONE_IN(3) ? GLSL_TYPE_DOUBLE : GLSL_TYPE_FLOAT, 2 + below(3), 2 + below(3));
   case 5:
   case 6: {
      const glsl_type *element = random_type(depth - 1);
      has_matrix_array |= glsl_type_is_matrix(element);
      return glsl_array_type(element, 1 + below(3), 0);
   }
   case 7: {
      glsl_struct_field fields[3];
      const unsigned count = 1 + below(ARRAY_SIZE(fields));
      for (unsigned i = 0; i < count; i++)
         fields[i] = member(random_type(depth - 1), names[i]);
      return glsl_struct_type(fields, count, "S", false);
   }
   default:
      if (RARELY_OUT_OF_BOUNDS)
         return builtins[below(builtin_count)];
      return glsl_vector_type(PICK(scalars), 1 + below(4));
   }
}

static unsigned
slots_of(const glsl_type *type)
{
   volatile unsigned slots = 0;
   (void)STOPS(slots = glsl_count_attribute_slots(type, false));
   return slots;
}

static nir_variable *
add_capture(nir_shader *shader, const glsl_type *type, const char *name)
{
   return nir_variable_create(shader, nir_var_shader_out, type, name);
}

/* Room for the type however its parts are padded. */
static unsigned
reserve(struct buffer *buffer, const glsl_type *type)
{
   const unsigned offset = ONE_IN(5 * 8) ? below(buffer->end + 1) : buffer->end + 4 * below(3);
   buffer->end = MAX2(buffer->end, offset + 4 + 24 * slots_of(type));
   return offset;
}

static nir_variable *
add_plain(nir_shader *shader, struct buffer *buffer)
{
   const glsl_type *type = random_type(3);
   nir_variable *var = add_capture(shader, type, "plain");
   var->data.offset = reserve(buffer, type);
   const glsl_type *leaf = glsl_without_array(type);
   if (glsl_type_is_vector_or_scalar(leaf))
      var->data.location_frac = below(1 + -glsl_get_component_slots(leaf) % 4);
   if (RARELY_OUT_OF_BOUNDS)
      var->data.location_frac = below(4);
   /* A member split from a block keeps the block as its interface type. */
   if (ONE_IN(6)) {
      const glsl_struct_field field = member(type, "a");
      var->interface_type = glsl_interface_type(&field, 1, GLSL_INTERFACE_PACKING_STD140, false, "Split");
   }
   return var;
}

static nir_variable *
add_distances(nir_shader *shader, struct buffer *buffer)
{
   const unsigned component = below(4);
   const glsl_type *type = glsl_array_type(RARELY_OUT_OF_BOUNDS ? glsl_int_type() : glsl_float_type(),
                                           1 + below(RARELY_OUT_OF_BOUNDS ? 12 : 8 - component), 0);
   nir_variable *var = add_capture(shader, type, "distances");
   var->data.offset = reserve(buffer, type);
   var->data.compact = true;
   var->data.location = VARYING_SLOT_CLIP_DIST0 + below(ONE_IN(50) ? 4 : 2);
   var->data.location_frac = component;
   return var;
}

/* Element i goes to buffers[i]. */
static nir_variable *
add_block_array(nir_shader *shader, struct buffer *buffers, unsigned room)
{
   unsigned length = 1;
   while (length < room && buffers[length].stride == buffers->stride &&
          buffers[length].stream == buffers->stream && !ONE_IN(4))
      length++;
   for (unsigned i = 1; i < length; i++)
      buffers->end = MAX2(buffers->end, buffers[i].end);

   glsl_struct_field fields[4];
   const unsigned count = 1 + below(ARRAY_SIZE(fields));
   for (unsigned i = 0; i < count; i++) {
      fields[i] = member(random_type(1), names[i]);
      if (!ONE_IN(4))
         fields[i].offset = reserve(buffers, fields[i].type);
   }
   for (unsigned i = 1; i < length; i++)
      buffers[i].end = buffers->end;

   const glsl_type *block = glsl_interface_type(fields, count, GLSL_INTERFACE_PACKING_STD140, false, "Block");
   const unsigned inner = length % 2 == 0 && ONE_IN(2) ? 2 : 1;
   const glsl_type *element = inner == 2 ? glsl_array_type(block, inner, 0) : block;
   nir_variable *var = add_capture(shader, glsl_array_type(element, length / inner, 0), "blocks");
   var->interface_type = block;
   return var;
}

static void
add_random_variable(nir_shader *shader, struct buffer *buffers)
{
   const unsigned index = below(NIR_MAX_XFB_BUFFERS);
   struct buffer *buffer = &buffers[index];
   nir_variable *var = ONE_IN(6)   ? add_block_array(shader, buffer, NIR_MAX_XFB_BUFFERS - index)
                       : ONE_IN(8) ? add_distances(shader, buffer)
                                   : add_plain(shader, buffer);
   var->data.xfb.buffer = RARELY_OUT_OF_BOUNDS ? NIR_MAX_XFB_BUFFERS - 1 : index;
   var->data.xfb.stride = ONE_IN(5 * 10) ? below(65536) : buffer->stride;
   var->data.stream = ONE_IN(5 * 10) ? below(4) : buffer->stream;
   if (RARELY_OUT_OF_BOUNDS)
      var->data.stream = NIR_MAX_XFB_STREAMS;
   var->data.explicit_offset = !ONE_IN(8);
   var->data.explicit_xfb_buffer = !ONE_IN(8);
   if (ONE_IN(12))
      var->data.mode = nir_var_shader_in;

   /* What does not fit is refused, and has its own harness. */
   const unsigned slots = slots_of(var->type);
   if (slots > 200 || buffer->end > UINT16_MAX)
      var->data.explicit_xfb_buffer = false;
   else if (!var->data.compact)
      var->data.location = below(257 - slots);
}

static nir_shader *
random_shader(unsigned number)
{
   seed(number);
   note_text("case");
   note_number(number);
   nir_shader *shader = new_shader();
   shader->info.stage = ONE_IN(10) ? below(MESA_SHADER_COMPUTE + 1) : MESA_SHADER_VERTEX;
   struct buffer buffers[NIR_MAX_XFB_BUFFERS];
   for (unsigned i = 0; i < ARRAY_SIZE(buffers); i++)
      buffers[i] = i && !ONE_IN(3) ? buffers[i - 1] : (struct buffer){0, 4 * below(16384), below(4)};
   has_matrix_array = false;
   for (unsigned left = below(7); left; left--)
      add_random_variable(shader, buffers);
   return shader;
}

QUESTIONS(nir_shader_gather_xfb_info)
{
   for (unsigned i = 0; i < GATHER_CASES; i++) {
      nir_shader *shader = random_shader(i);
      CALL(nir_shader_gather_xfb_info(shader), note_gather(shader));
      ralloc_free(shader);
   }
}

static void
gather_with_varyings(nir_shader *shader)
{
   void *owner = ralloc_context(shader);
   nir_xfb_varyings_info untouched, *list = &untouched;
   nir_gather_xfb_info_with_varyings(shader, owner, &list);
   note_gather(shader);
   if (list == &untouched)
      return;
   note_number(ralloc_parent(list) == owner);
   for (unsigned i = 0; i < list->varying_count; i++) {
      nir_xfb_varying_info plain;
      memcpy(&plain, &list->varyings[i], sizeof(plain));
      note_type(plain.type);
      plain.type = NULL;
      note_bytes(&plain, sizeof(plain));
   }
}

QUESTIONS(nir_gather_xfb_info_with_varyings)
{
   for (unsigned i = GATHER_CASES; i < 2 * GATHER_CASES; i++) {
      nir_shader *shader = random_shader(i);
      if (!has_matrix_array)
         CALL(gather_with_varyings(shader));
      ralloc_free(shader);
   }
}
