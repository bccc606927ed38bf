/* print-info FILE.spv: prints the fields of shader->info. It builds against Mesa and against nirlayout. */
#include <stdarg.h>

#include "shader_info.h"

PRINTFLIKE(1, 2) static void
print(const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   vprintf(format, arguments);
   va_end(arguments);
}

int
main(int argc, char **argv)
{
   if (argc != 2)
      die("usage", "print-info FILE.spv");
   glsl_type_singleton_init_or_ref();
   print_info(&read_for_vulkan(load_module(NULL, argv[1]))->info, print);
   return 0;
}
