/* Prints the table that a driver makes from a SPIR-V file, in the form of a .captures file. */
#include "mesa_reference.h"
#include "stubs.h"

/* Drivers name outputs by their register; the .captures files by their location. */
static int
location_of(nir_shader *shader, unsigned register_index)
{
   nir_foreach_shader_out_variable(var, shader) {
      unsigned slot = register_index - var->data.driver_location;
      if (slot < nir_variable_count_slots(var, var->type))
         return var->data.location + (int)slot;
   }
   return -1;
}

static void
print_buffer(nir_shader *shader, const struct pipe_stream_output_info *table, unsigned buffer)
{
   int stream = -1;
   for (unsigned i = 0; i < table->num_outputs; i++) {
      const struct pipe_stream_output *output = &table->output[i];
      if (output->output_buffer != buffer)
         continue;
      if (output->stream != stream) {
         stream = output->stream;
         printf("buffer %u stride %u stream %d\n", buffer, 4 * table->stride[buffer], stream);
      }
      printf("  offset %d location %d mask %#x component %d\n", 4 * output->dst_offset,
             location_of(shader, output->register_index),
             ((1u << output->num_components) - 1) << output->start_component, output->start_component);
   }
}

int
main(int argc, char **argv)
{
   if (argc != 2)
      die("usage", "print_table FILE.spv");

   glsl_type_singleton_init_or_ref();
   struct module module = load_module(NULL, argv[1]);
   nir_shader *shader = read_interface(module);
   if (!shader)
      die(argv[1], "was refused");
   nir_assign_io_var_locations(shader, nir_var_shader_out, &shader->num_outputs, shader->info.stage);

   static struct pipe_stream_output_info table;
   fill_table(shader, &table);
   for (unsigned buffer = 0; buffer < PIPE_MAX_SO_BUFFERS; buffer++)
      print_buffer(shader, &table, buffer);

   ralloc_free(shader);
   ralloc_free(module.words);
   glsl_type_singleton_decref();
   return 0;
}
