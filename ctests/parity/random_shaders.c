/* Seeded random shader interfaces: their captures, slot counts and driver locations. */
#include "parity.h"

/* Mesa's location assignment keeps a 64-bit mask of the generic slots. */
#define GENERIC_SLOTS 64

struct builder {
   nir_shader *shader;
   bool breaks_rules;
   unsigned next_offset[NIR_MAX_XFB_BUFFERS];
   unsigned stream[NIR_MAX_XFB_BUFFERS];
   /* All buffers share the stride and stream when an array of blocks may span them. */
   bool uniform_buffers;
   unsigned stride;
};

static const glsl_type *
random_vector(unsigned max_components)
{
   static const enum glsl_base_type bases[] = {
      GLSL_TYPE_FLOAT, GLSL_TYPE_FLOAT, GLSL_TYPE_FLOAT, GLSL_TYPE_INT, GLSL_TYPE_UINT, GLSL_TYPE_DOUBLE,
      GLSL_TYPE_DOUBLE, GLSL_TYPE_INT64, GLSL_TYPE_UINT64, GLSL_TYPE_FLOAT16, GLSL_TYPE_UINT8, GLSL_TYPE_BOOL,
   };
   enum glsl_base_type base = PICK(bases);
   return glsl_vector_type(base, 1 + below(max_components));
}

static const glsl_type *
random_varying(unsigned depth)
{
   unsigned kind = below(depth ? 10 : 6);
   if (kind < 5)
      return random_vector(4);
   if (kind < 6) {
      unsigned rows = 2 + below(3);
      unsigned columns = 2 + below(3);
      return glsl_matrix_type(ONE_IN(3) ? GLSL_TYPE_DOUBLE : GLSL_TYPE_FLOAT, rows, columns);
   }
   if (kind < 8) {
      const glsl_type *element = random_varying(depth - 1);
      return glsl_array_type(element, 1 + below(3), 0);
   }
   glsl_struct_field fields[3];
   unsigned count = 1 + below(ARRAY_SIZE(fields));
   for (unsigned i = 0; i < count; i++)
      fields[i] = plain_field(random_varying(depth - 1), &"abc"[i]);
   return random_record(fields, count, false);
}

/* An offset past all earlier captures in a run of buffers, or anywhere if rules are being broken. */
static unsigned
reserve(struct builder *b, unsigned buffer, unsigned buffer_count, const glsl_type *type)
{
   unsigned offset = 4 * below(b->breaks_rules ? 24 : 3);
   unsigned taken = 0;
   for (unsigned i = buffer; i < buffer + buffer_count && !b->breaks_rules; i++)
      taken = MAX2(taken, b->next_offset[i]);
   offset += taken;

   /* A slot takes up to 16 bytes, and 4 more may pad it. */
   unsigned room = glsl_type_contains_64bit(type)
                      ? 20 * glsl_count_attribute_slots(type, false)
                      : 4 * glsl_get_component_slots(type);
   for (unsigned i = buffer; i < buffer + buffer_count; i++)
      b->next_offset[i] = offset + room;
   return offset;
}

static void
bind_buffer(struct builder *b, nir_variable *var, unsigned buffer)
{
   unsigned like = b->breaks_rules ? below(NIR_MAX_XFB_BUFFERS) : b->uniform_buffers ? 0 : buffer;
   var->data.explicit_xfb_buffer = true;
   var->data.explicit_xfb_stride = true;
   var->data.xfb.buffer = buffer;
   var->data.xfb.stride = b->stride + 8 * like;
   var->data.stream = b->stream[like];
}

static void
maybe_capture(struct builder *b, nir_variable *var)
{
   unsigned buffer = below(NIR_MAX_XFB_BUFFERS);
   unsigned choice = below(8);
   if (var->data.mode != nir_var_shader_out || choice == 0)
      return;
   bind_buffer(b, var, buffer);
   if (choice == 1)
      return;
   capture_at(var, buffer, reserve(b, buffer, 1, var->type));
   var->data.explicit_xfb_buffer = choice != 2;
}

static bool
is_per_vertex(gl_shader_stage stage, nir_variable_mode mode)
{
   return stage == MESA_SHADER_TESS_CTRL ||
          (mode == nir_var_shader_in ? stage == MESA_SHADER_TESS_EVAL || stage == MESA_SHADER_GEOMETRY
                                     : stage == MESA_SHADER_MESH);
}

static nir_variable *
declare(struct builder *b, nir_variable_mode mode, const glsl_type *type, unsigned location, bool patch)
{
   char name[16];
   snprintf(name, sizeof(name), "at%u", location);
   if (!patch && is_per_vertex(b->shader->info.stage, mode))
      type = glsl_array_type(type, 3, 0);
   nir_variable *var = nir_variable_create(b->shader, mode, type, ONE_IN(10) ? NULL : name);
   var->data.location = location;
   var->data.patch = patch;
   return var;
}

/* Clip and cull distances, merged as they are before a gather. */
static void
add_distances(struct builder *b, nir_variable_mode mode)
{
   unsigned clip = below(9);
   unsigned lengths[] = {clip, below(9 - clip)};
   for (unsigned i = 0, start = 0; i < 2; start += lengths[i++]) {
      if (lengths[i] == 0)
         continue;
      const glsl_type *type = glsl_array_type(glsl_float_type(), lengths[i], 0);
      nir_variable *var = declare(b, mode, type, VARYING_SLOT_CLIP_DIST0 + start / 4, false);
      var->data.compact = true;
      var->data.location_frac = start % 4;
      maybe_capture(b, var);
   }
}

/* Each element goes to the next buffer. Returns the slots taken. */
static unsigned
add_block_array(struct builder *b, unsigned location, unsigned free_slots)
{
   unsigned inner = 1 + below(2);
   unsigned outer = 1 + below(NIR_MAX_XFB_BUFFERS / inner);
   unsigned buffer = below(NIR_MAX_XFB_BUFFERS - inner * outer + 1);
   glsl_struct_field fields[3];
   unsigned count = 1 + below(ARRAY_SIZE(fields));
   for (unsigned i = 0; i < count; i++) {
      fields[i] = plain_field(random_varying(1), &"abc"[i]);
      if (!ONE_IN(4))
         fields[i].offset = reserve(b, buffer, inner * outer, fields[i].type);
   }
   const glsl_type *block = random_record(fields, count, true);
   const glsl_type *type = glsl_array_type(inner > 1 ? glsl_array_type(block, inner, 0) : block, outer, 0);
   unsigned slots = glsl_count_attribute_slots(type, false);
   if (slots > free_slots)
      return 0;

   nir_variable *var = declare(b, nir_var_shader_out, type, location, false);
   var->interface_type = block;
   bind_buffer(b, var, buffer);
   var->data.explicit_offset = ONE_IN(4);
   return slots;
}

/* Vectors or arrays of them that share slots through their components. Returns the slots taken. */
static unsigned
add_packed(struct builder *b, nir_variable_mode mode, unsigned location)
{
   unsigned slots = 0;
   for (unsigned component = below(3); component < 4;) {
      const glsl_type *type = random_vector(2);
      unsigned width = glsl_get_component_slots(type);
      component = round_up(component, glsl_type_is_64bit(type) ? 2 : 1);
      if (component + width > 4)
         break;

      unsigned length = ONE_IN(3) ? 1 + below(3) : 0;
      unsigned start = slots ? below(slots) : 0;
      nir_variable *var = declare(b, mode, length ? glsl_array_type(type, length, 0) : type, location + start, false);
      var->data.location_frac = component;
      maybe_capture(b, var);
      slots = MAX2(slots, start + MAX2(length, 1));
      component += width;
   }
   return slots;
}
#define MAX_PACKED_SLOTS 9

static void
add_interface(struct builder *b, nir_variable_mode mode, unsigned count)
{
   gl_shader_stage stage = b->shader->info.stage;
   bool is_output = mode == nir_var_shader_out;
   bool is_attribute = !is_output && stage == MESA_SHADER_VERTEX;
   bool is_colour = is_output && stage == MESA_SHADER_FRAGMENT;
   bool may_be_patch = stage == (is_output ? MESA_SHADER_TESS_CTRL : MESA_SHADER_TESS_EVAL);
   bool may_be_per_primitive = stage == (is_output ? MESA_SHADER_MESH : MESA_SHADER_FRAGMENT);
   unsigned first = is_attribute ? VERT_ATTRIB_GENERIC0 : is_colour ? FRAG_RESULT_DATA0 : VARYING_SLOT_VAR0;

   if (!is_attribute && !is_colour) {
      if (ONE_IN(3))
         add_distances(b, mode);
      if (ONE_IN(3))
         maybe_capture(b, declare(b, mode, glsl_vec4_type(), VARYING_SLOT_POS, false));
   }

   /* Start in the middle and wrap round, so that declarations are not in the order of their locations. */
   unsigned split = ONE_IN(2) ? below(GENERIC_SLOTS / 2) : 0;
   unsigned slot = split, end = GENERIC_SLOTS;
   for (unsigned i = 0; i < count; i++) {
      if (i == count / 2 && split) {
         slot = 0;
         end = split;
      }
      slot += ONE_IN(4) && slot < end;

      if (ONE_IN(5) && end - slot >= MAX_PACKED_SLOTS) {
         slot += add_packed(b, mode, first + slot);
      } else if (is_output && b->uniform_buffers && ONE_IN(3)) {
         slot += add_block_array(b, first + slot, end - slot);
      } else {
         const glsl_type *type = random_varying(3);
         unsigned slots = glsl_count_attribute_slots(type, false);
         if (slots > end - slot)
            continue;
         nir_variable *var = declare(b, mode, type, first + slot, may_be_patch && ONE_IN(3));
         var->data.per_primitive = may_be_per_primitive && ONE_IN(4);
         maybe_capture(b, var);
         if (is_colour && ONE_IN(4))
            declare(b, mode, type, first + slot, false)->data.index = 1;
         slot += slots;
      }
   }
}

static void
say_locations(nir_shader *shader)
{
   gl_shader_stage stage = shader->info.stage;
   say("counts at first: %u %u %u\n", shader->num_inputs, shader->num_uniforms, shader->num_outputs);
   nir_assign_io_var_locations(shader, nir_var_shader_out, &shader->num_outputs, stage);
   nir_assign_io_var_locations(shader, nir_var_shader_in, &shader->num_inputs, stage);
   say("counts: %u %u %u\n", shader->num_inputs, shader->num_uniforms, shader->num_outputs);

   nir_foreach_variable_in_shader(var, shader) {
      nir_variable *found = nir_find_variable_with_location(shader, var->data.mode, var->data.location);
      say("mode %u location %d.%u index %u: driver_location %u, %u slots, %s\n", (unsigned)var->data.mode,
          var->data.location, var->data.location_frac, var->data.index, var->data.driver_location,
          nir_variable_count_slots(var, var->type), found == var ? "found first" : "found later");
   }
   ASK(nir_find_variable_with_location(shader, nir_var_shader_out, VARYING_SLOT_VAR0) != NULL);
}

static void
random_shader(gl_shader_stage stage, bool breaks_rules)
{
   struct builder b = {.shader = nir_shader_create(NULL, stage, NULL, NULL), .breaks_rules = breaks_rules};
   b.uniform_buffers = !is_per_vertex(stage, nir_var_shader_out) && ONE_IN(3);
   b.stride = breaks_rules ? 4 * below(64) : 2048 + 8 * below(64);
   for (unsigned i = 0; i < NIR_MAX_XFB_BUFFERS && stage == MESA_SHADER_GEOMETRY; i++)
      b.stream[i] = below(NIR_MAX_XFB_STREAMS);

   add_interface(&b, nir_var_shader_out, below(10));
   if (ONE_IN(4))
      nir_variable_create(b.shader, nir_var_uniform, glsl_vec4_type(), "tint");
   add_interface(&b, nir_var_shader_in, below(4));

   say_variables(b.shader);
   say_captures(b.shader);
   say_locations(b.shader);
   ralloc_free(b.shader);
}

static const gl_shader_stage capturing_stages[] = {MESA_SHADER_VERTEX, MESA_SHADER_TESS_EVAL, MESA_SHADER_GEOMETRY};

void
random_shaders(void)
{
   static const gl_shader_stage other_stages[] = {MESA_SHADER_TESS_CTRL, MESA_SHADER_FRAGMENT, MESA_SHADER_MESH};
   for (unsigned i = 0; i < CASES_PER_CHUNK; i++) {
      begin_case("shader", i);
      random_shader(PICK(capturing_stages), false);
      if (ONE_IN(4))
         random_shader(PICK(other_stages), false);
   }
}

/* Overlaps, and buffers with two strides or streams. Only a Mesa without assertions gathers these. */
void
rule_breaking_shaders(void)
{
   for (unsigned i = 0; i < CASES_PER_CHUNK; i++) {
      begin_case("shader", i);
      random_shader(PICK(capturing_stages), true);
   }
}
