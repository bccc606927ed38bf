/* Asks each function's questions, and prints a digest of its answers. Given the names of functions, it
 * prints their calls instead. SPDX-License-Identifier: MIT */
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness.h"

#define MOST_SECONDS 60

static struct {
   const char *function;
   void (*ask)(void);
} questions[1024];
static unsigned function_count;

void
add_questions(const char *function, void (*ask)(void))
{
   questions[function_count].function = function;
   questions[function_count++].ask = ask;
}

sigjmp_buf *resume;

static void __attribute__((noreturn))
stop(int signal_number)
{
   if (!resume)
      _exit(128 + signal_number);
   siglongjmp(*resume, 1);
}

/* Most stops come through these two, which spares each the cost of a signal. */
void
abort(void)
{
   stop(SIGABRT);
}

void assertion_failed(const char *, const char *, unsigned, const char *) __asm__("__assert_fail");

void
assertion_failed(UNUSED const char *text, UNUSED const char *file, UNUSED unsigned line, UNUSED const char *function)
{
   stop(SIGABRT);
}

static uint64_t
mix(uint64_t digest, uint64_t value)
{
   digest = (digest ^ value) * 0x9e3779b97f4a7c15u;
   return digest ^ digest >> 29;
}

static uint64_t
mix_bytes(uint64_t digest, const void *bytes, size_t size)
{
   for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
      uint64_t word = 0;
      memcpy(&word, (const char *)bytes + at, MIN2(sizeof(word), size - at));
      digest = mix(digest, word);
   }
   return mix(digest, size);
}

static uint64_t random_state;

void
seed(uint64_t value)
{
   random_state = value << 32;
}

unsigned
below(unsigned bound)
{
   return (mix(mix(1, ++random_state), 2) >> 16) % bound;
}

/* Maps a type's address to its digest, and its digest to the first address that had it. */
#define SEEN_BITS 20
static struct entry {
   uint64_t key, value;
} seen[1 << SEEN_BITS];

static struct entry *
find(uint64_t key)
{
   unsigned at = mix(0, key) >> (64 - SEEN_BITS);
   while (seen[at].key && seen[at].key != key)
      at = (at + 1) % ARRAY_SIZE(seen);
   return &seen[at];
}

void
forget_types(void)
{
   memset(seen, 0, sizeof(seen));
}

static uint64_t digest_of_type(const glsl_type *type);

/* Whole structs are hashed, so that a field that Mesa has just added counts too. */
static uint64_t
digest_of_field(const glsl_struct_field *field)
{
   glsl_struct_field plain;
   memcpy(&plain, field, sizeof(plain));
   plain.type = NULL;
   plain.name = NULL;
   return mix_bytes(mix_bytes(digest_of_type(field->type), field->name, strlen(field->name)), &plain, sizeof(plain));
}

static uint64_t
digest_of_type(const glsl_type *type)
{
   if (!type || find((uintptr_t)type)->key)
      return find((uintptr_t)type)->value;
   glsl_type plain;
   memcpy(&plain, type, sizeof(plain));
   plain.name_id = 0;
   plain.fields.array = NULL;
   const char *name = glsl_get_type_name(type);
   uint64_t digest = mix_bytes(mix_bytes(0, name, strlen(name)), &plain, sizeof(plain));
   if (type->base_type == GLSL_TYPE_ARRAY)
      digest = mix(digest, digest_of_type(type->fields.array));
   else if (type->base_type == GLSL_TYPE_STRUCT || type->base_type == GLSL_TYPE_INTERFACE) {
      for (unsigned i = 0; i < type->length; i++)
         digest = mix(digest, digest_of_field(&type->fields.structure[i]));
   }
   /* Callers compare types by address, so a second copy of one is a different answer. */
   if (find(digest)->key)
      digest = mix(digest, 1);
   *find(digest) = (struct entry){digest, (uintptr_t)type};
   *find((uintptr_t)type) = (struct entry){(uintptr_t)type, digest};
   return digest;
}

static bool prints_calls;
static uint64_t answers, calls;

void
note_number(int64_t number)
{
   answers = mix(answers, number);
   if (prints_calls)
      printf(" %" PRId64, number);
}

void
note_text(const char *text)
{
   answers = mix_bytes(answers, text, strlen(text));
   if (prints_calls) {
      putchar(' ');
      for (; *text; text++)
         putchar(*text == '\n' ? '/' : *text);
   }
}

void
note_bytes(const void *bytes, size_t size)
{
   answers = mix_bytes(answers, bytes, size);
   if (prints_calls) {
      putchar(' ');
      for (size_t at = 0; at < MIN2(size, 32); at++)
         printf("%02x", ((const uint8_t *)bytes)[at]);
      if (size > 32)
         printf("...#%04x", (uint16_t)mix_bytes(0, bytes, size));
   }
}

static void
note_named(const char *name, uint64_t digest)
{
   answers = mix(answers, digest);
   if (prints_calls)
      printf(" %s#%04x", name, (uint16_t)digest);
}

void
note_type(const glsl_type *type)
{
   note_named(type ? glsl_get_type_name(type) : "NULL", digest_of_type(type));
}

void
note_field(const glsl_struct_field *field)
{
   note_named(field->name, digest_of_field(field));
}

void
end_call(bool was_stopped)
{
   if (was_stopped)
      note_text("a failed assertion");
   calls++;
   if (prints_calls)
      putchar('\n');
}

/* Each function has a process of its own, so that its crash, or the types that it makes, affect no other. */
static void
ask_alone(unsigned index)
{
   printf("== %s\n", questions[index].function);
   fflush(stdout);
   const pid_t child = fork();
   if (child == 0) {
      alarm(MOST_SECONDS);
      questions[index].ask();
      if (!prints_calls)
         printf("%" PRIu64 " calls, %016" PRIx64 "\n", calls, answers);
      exit(0);
   }
   int status = -1;
   if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
      printf(" and then a crash or a hang\n");
}

int
main(int argc, char **argv)
{
   const struct sigaction on_abort = {.sa_handler = stop, .sa_flags = SA_NODEFER};
   sigaction(SIGABRT, &on_abort, NULL);
   alarm(MOST_SECONDS);
   glsl_type_singleton_init_or_ref();
#ifndef NDEBUG
   /* Without assertions only the gathers can be asked, and they need no samples. */
   make_samples();
#endif
   alarm(0);

   prints_calls = argc > 1;
   for (unsigned index = 0; index < function_count; index++) {
      bool is_wanted = !prints_calls;
      for (int i = 1; i < argc; i++)
         is_wanted |= strcmp(argv[i], questions[index].function) == 0;
      if (is_wanted)
         ask_alone(index);
   }
   glsl_type_singleton_decref();
}
