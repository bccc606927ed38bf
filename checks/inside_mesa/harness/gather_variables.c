/* Prints what the gather makes of seeded random output variables. */
#include "print_gather.h"

/* A shader's buffers so far. Unless a case breaks a rule, no captures overlap and a buffer has one stream. */
struct buffer {
   unsigned end, stride, stream;
};

static const char *const names[] = {"a", "b", "c", "d"};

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
      return glsl_matrix_type(one_in(3) ? GLSL_TYPE_DOUBLE : GLSL_TYPE_FLOAT, 2 + below(3), 2 + below(3));
   case 5:
   case 6: {
      const glsl_type *element = random_type(depth - 1);
      has_matrix_array |= glsl_type_is_matrix(element);
      return glsl_array_type(element, 1 + below(3), 0);
   }
   case 7: {
      glsl_struct_field fields[3];
      const unsigned count = 1 + below(COUNT_OF(fields));
      for (unsigned i = 0; i < count; i++)
         fields[i] = member(random_type(depth - 1), names[i]);
      return glsl_struct_type(fields, count, "S", false);
   }
   default:
      return glsl_vector_type(PICK(scalars), 1 + below(4));
   }
}

/* Room for the type however its parts are padded. */
static unsigned
reserve(struct buffer *buffer, const glsl_type *type)
{
   const unsigned offset = break_a_rule(8) ? below(buffer->end + 1) : buffer->end + 4 * below(3);
   buffer->end = MAX2(buffer->end, offset + 4 + 24 * glsl_count_attribute_slots(type, false));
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
   /* A member split from a block keeps the block as its interface type. */
   if (one_in(6)) {
      const glsl_struct_field field = member(type, "a");
      var->interface_type = glsl_interface_type(&field, 1, GLSL_INTERFACE_PACKING_STD140, false, "Split");
   }
   return var;
}

static nir_variable *
add_distances(nir_shader *shader, struct buffer *buffer)
{
   const unsigned component = below(4);
   const glsl_type *type = glsl_array_type(glsl_float_type(), 1 + below(8 - component), 0);
   nir_variable *var = add_capture(shader, type, "distances");
   var->data.offset = reserve(buffer, type);
   var->data.compact = true;
   var->data.location = VARYING_SLOT_CLIP_DIST0 + below(2);
   var->data.location_frac = component;
   return var;
}

/* Element i goes to buffers[i]. */
static nir_variable *
add_block_array(nir_shader *shader, struct buffer *buffers, unsigned room)
{
   unsigned length = 1;
   while (length < room && buffers[length].stride == buffers->stride &&
          buffers[length].stream == buffers->stream && !one_in(4))
      length++;
   for (unsigned i = 1; i < length; i++)
      buffers->end = MAX2(buffers->end, buffers[i].end);

   glsl_struct_field fields[4];
   const unsigned count = 1 + below(COUNT_OF(fields));
   for (unsigned i = 0; i < count; i++) {
      fields[i] = member(random_type(1), names[i]);
      if (!one_in(4))
         fields[i].offset = reserve(buffers, fields[i].type);
   }
   for (unsigned i = 1; i < length; i++)
      buffers[i].end = buffers->end;

   const glsl_type *block = glsl_interface_type(fields, count, GLSL_INTERFACE_PACKING_STD140, false, "Block");
   const unsigned inner = length % 2 == 0 && one_in(2) ? 2 : 1;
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
   nir_variable *var = one_in(6)   ? add_block_array(shader, buffer, NIR_MAX_XFB_BUFFERS - index)
                       : one_in(8) ? add_distances(shader, buffer)
                                   : add_plain(shader, buffer);
   var->data.xfb.buffer = index;
   var->data.xfb.stride = break_a_rule(10) ? below(65536) : buffer->stride;
   var->data.stream = break_a_rule(10) ? below(4) : buffer->stream;
   var->data.explicit_offset = !one_in(8);
   var->data.explicit_xfb_buffer = !one_in(8);
   if (one_in(12))
      var->data.mode = nir_var_shader_in;

   /* What does not fit is refused, and has its own harness. */
   const unsigned slots = glsl_count_attribute_slots(var->type, false);
   if (slots > 200 || buffer->end > UINT16_MAX)
      var->data.explicit_xfb_buffer = false;
   else if (!var->data.compact)
      var->data.location = below(257 - slots);
}

static void
print_varyings(const nir_xfb_varyings_info *list, const void *owner)
{
   printf("%u varyings, owned by the context %d\n", list->varying_count, ralloc_parent(list) == owner);
   for (const nir_xfb_varying_info *v = list->varyings; v < list->varyings + list->varying_count; v++)
      printf("varying %s %u %u\n", glsl_get_type_name(v->type), v->buffer, v->offset);
}

static void
print_case(void)
{
   void *context = ralloc_context(NULL);
   nir_shader *shader = new_shader_in(context);
   maybe_add_earlier_info(shader);

   struct buffer buffers[NIR_MAX_XFB_BUFFERS];
   for (unsigned i = 0; i < COUNT_OF(buffers); i++)
      buffers[i] = i && !one_in(3) ? buffers[i - 1] : (struct buffer){0, 4 * below(16384), below(4)};
   has_matrix_array = false;
   for (unsigned left = below(7); left; left--)
      add_random_variable(shader, buffers);

   nir_xfb_varyings_info untouched, *varyings = &untouched;
   if (has_matrix_array || one_in(4))
      nir_shader_gather_xfb_info(shader);
   else
      nir_gather_xfb_info_with_varyings(shader, context, &varyings);
   print_gather(shader);
   if (varyings != &untouched)
      print_varyings(varyings, context);
   ralloc_free(context);
}

int
main(int argc, char **argv)
{
   glsl_type_singleton_init_or_ref();
   run_cases(argc, argv, print_case);
   glsl_type_singleton_decref();
}
