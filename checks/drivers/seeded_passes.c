/* seeded-passes STEPS [SEED FILE.spv NEXT.spv]...: makes random edits, copies, removals, sweeps, clones
 * and round trips, and prints the shader after each. NEXT is the next stage, or "-". It must print the
 * same against Mesa and against nirlayout. */
#include "nir_serialize.h"
#include "state.h"

#define IO (nir_var_shader_in | nir_var_shader_out)

static uint64_t random_state;
static nir_shader *shader, *next_stage;

static unsigned
below(unsigned bound)
{
   return next_random(&random_state, bound);
}

static nir_variable *
pick(nir_variable_mode modes)
{
   unsigned count = 0;
   nir_foreach_variable_with_modes(var, shader, modes)
      count++;
   unsigned chosen = below(MAX2(count, 1));
   nir_foreach_variable_with_modes(var, shader, modes) {
      if (chosen-- == 0)
         return var;
   }
   return NULL;
}

static nir_variable_mode
input_or_output(void)
{
   return below(2) ? nir_var_shader_in : nir_var_shader_out;
}

/* Puts `copy` in the place of `var`, in the list and in any instructions. */
static void
replace(nir_variable *var, nir_variable *copy)
{
   exec_node_insert_after(&var->node, &copy->node);
   exec_node_remove(&var->node);
#ifndef NIRLAYOUT_VERSION_MAJOR
   nir_foreach_block(block, nir_shader_get_entrypoint(shader)) {
      nir_foreach_instr(instr, block) {
         nir_deref_instr *deref = instr->type == nir_instr_type_deref ? nir_instr_as_deref(instr) : NULL;
         if (deref && deref->deref_type == nir_deref_type_var && deref->var == var)
            deref->var = copy;
      }
   }
#endif
}

static void
copy_bytes(void)
{
   nir_variable *var = pick(SEEN_MODES);
   if (!var)
      return;
   nir_variable *copy = memcpy(ralloc(shader, nir_variable), var, sizeof(*var));
   ralloc_steal(copy, copy->name);
   ralloc_steal(copy, copy->constant_initializer);
   replace(var, copy);
   if (below(2))
      ralloc_free(var);
}

static void
clone_variable(void)
{
   nir_variable *var = pick(SEEN_MODES);
   if (var)
      replace(var, nir_variable_clone(var, shader));
}

static void
move(void)
{
   nir_variable *var = pick(IO);
   const unsigned slot = below(8), component = below(4);
   if (var && var->data.compact && !var->data.patch && glsl_get_aoa_size(var->type) <= 4)
      var->data.location_frac = component;
   else if (var && var->data.location >= VARYING_SLOT_VAR0)
      var->data.location = (var->data.patch ? VARYING_SLOT_PATCH0 : VARYING_SLOT_VAR0) + slot;
   else if (var && shader->info.stage == MESA_SHADER_VERTEX && var->data.mode == nir_var_shader_in)
      var->data.location = VERT_ATTRIB_GENERIC0 + slot;
}

static void
requalify(void)
{
   nir_variable *var = pick(IO | nir_var_uniform);
   if (!var)
      return;
   var->name = ralloc_asprintf(var, "renamed%u", below(100));
   if (var->data.mode == nir_var_uniform)
      var->data.bindless = below(4) == 0;
   else if (shader->info.stage != MESA_SHADER_FRAGMENT)
      var->data.always_active_io = below(2);
   else if (var->data.mode == nir_var_shader_in)
      var->data.sample = below(2);
   else if (below(2))
      var->data.index = below(2);
   else
      var->data.fb_fetch_output = below(2);
}

static void
create(void)
{
   const glsl_type *sampler = glsl_sampler_type(GLSL_SAMPLER_DIM_2D, false, false, GLSL_TYPE_FLOAT);
   nir_variable *var = nir_variable_create(shader, nir_var_uniform, glsl_array_type(sampler, 1 + below(4), 0), "made");
   var->data.how_declared = nir_var_declared_implicitly;
}

static void
demote(void)
{
   nir_variable *var = pick(IO);
   if (var && below(2)) {
      var->data.mode = nir_var_shader_temp;
      NIR_PASS(_, shader, nir_fixup_deref_modes);
   }
}

/* Mesa sees that no instruction uses a variable that the program made. Ours keeps it. */
static bool
is_from_module(nir_variable *var, UNUSED void *data)
{
   return var->data.how_declared != nir_var_declared_implicitly && !is_named_by_binding(var);
}

static void
remove_dead(void)
{
   const nir_variable_mode modes = below(1 << 12) & SEEN_MODES;
   const nir_remove_dead_variables_options options = {.can_remove_var = is_from_module};
   printf("%d\n", nir_remove_dead_variables(shader, modes, &options));
}

static void
remove_unused(void)
{
   uint64_t masks[8];
   for (unsigned i = 0; i < ARRAY_SIZE(masks); i++)
      masks[i] = below(2) ? 0 : (uint64_t)below(256) << (i < 4 ? VARYING_SLOT_VAR0 : 0);
   printf("%d\n", nir_remove_unused_io_vars(shader, input_or_output(), masks, masks + 4));
}

static void
link_stages(void)
{
   if (next_stage) {
      printf("%d\n", nir_remove_unused_varyings(shader, next_stage));
      refresh_info(next_stage);
      print_shader(next_stage);
   }
}

static void
sort(void)
{
   nir_sort_variables_by_location(shader, input_or_output());
}

static void
gather_info(void)
{
   refresh_info(shader);
}

static void
sweep(void)
{
   const char *name = shader->info.name = ralloc_asprintf(shader, "shader%u", below(100));
   nir_sweep(shader);
   printf("%d %s\n", shader->info.name == name, name);
}

static void
clone_shader(void)
{
   nir_shader *copy = nir_shader_clone(NULL, shader);
   ralloc_free(shader);
   shader = copy;
}

static void
round_trip(void)
{
   struct blob blob;
   struct blob_reader reader;
   blob_init(&blob);
   nir_serialize(&blob, shader, false);
   blob_reader_init(&reader, blob.data, blob.size);
   nir_shader *copy = nir_deserialize(NULL, shader->options, &reader);
   blob_finish(&blob);
   ralloc_free(shader);
   shader = copy;
}

#define STEP(name) {#name, name}

static const struct {
   const char *name;
   void (*run)(void);
} steps[] = {
   STEP(copy_bytes), STEP(clone_variable), STEP(move), STEP(move), STEP(requalify), STEP(create), STEP(demote),
   STEP(remove_dead), STEP(remove_unused), STEP(link_stages), STEP(sort), STEP(gather_info), STEP(gather_info),
   STEP(gather_info), STEP(sweep), STEP(clone_shader), STEP(round_trip),
};

int
main(int argc, char **argv)
{
   if (argc < 2 || argc % 3 != 2)
      die("usage", "seeded-passes STEPS [SEED FILE.spv NEXT.spv]...");
   glsl_type_singleton_init_or_ref();
   for (char **job = argv + 2; *job; job += 3) {
      random_state = strtoull(job[0], NULL, 10);
      shader = read_driver_shader(job[1]);
      next_stage = strcmp(job[2], "-") ? read_driver_shader(job[2]) : NULL;
      print_shader(shader);
      if (next_stage)
         print_shader(next_stage);
      for (int step = 0; step < atoi(argv[1]); step++) {
         const unsigned chosen = below(ARRAY_SIZE(steps));
         printf("== %s\n", steps[chosen].name);
         steps[chosen].run();
         print_shader(shader);
      }
      ralloc_free(shader);
      ralloc_free(next_stage);
   }
   glsl_type_singleton_decref();
   return 0;
}
