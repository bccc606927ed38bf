/* Random writes and reads of blobs, past their ends too. */
#include "parity.h"

static const char source[6000] = "a string\0and more";

/* Mesa leaves reserved bytes unset, so each is overwritten at once. */
static void
reserve(struct blob *blob, intptr_t offset, size_t size)
{
   ASK(offset);
   if (offset >= 0)
      ASK(blob_overwrite_bytes(blob, offset, source, size));
}

static void
write_something(struct blob *blob)
{
   size_t size = ONE_IN(8) ? below(sizeof(source)) : below(12);
   size_t offset = below(blob->size + 8);
   switch (below(14)) {
   case 0: ASK(blob_write_uint8(blob, 0x81)); break;
   case 1: ASK(blob_write_uint16(blob, 0x8102)); break;
   case 2: ASK(blob_write_uint32(blob, 0x81020304)); break;
   case 3: ASK(blob_write_uint64(blob, 0x8102030405060708)); break;
   case 4: ASK(blob_write_string(blob, source + below(9))); break;
   case 5: ASK(blob_write_bytes(blob, source, size)); break;
   case 6: ASK(blob_write_bytes(blob, NULL, 0)); break;
   case 7: ASK(blob_align(blob, 1 << below(6))); break;
   case 8: reserve(blob, blob_reserve_bytes(blob, size), size); break;
   case 9: reserve(blob, blob_reserve_uint32(blob), 4); break;
   case 10: ASK(blob_overwrite_uint8(blob, offset, 0x7f)); break;
   case 11: ASK(blob_overwrite_uint32(blob, offset / 4 * 4, 0x7f7e7d7c)); break;
   case 12: ASK(blob_overwrite_bytes(blob, offset, source, size)); break;
   default: ASK(blob_overwrite_bytes(blob, SIZE_MAX - 1, source, 4));
   }
   say("size %zu out of memory %d\n", blob->size, blob->out_of_memory);
   if (!blob->fixed_allocation)
      ASK(blob->allocated);
}

static void
read_something(struct blob_reader *reader)
{
   uint8_t copied[12] = {0};
   size_t size = ONE_IN(16) ? SIZE_MAX : below(sizeof(copied));
   const uint8_t *found = NULL;
   switch (below(9)) {
   case 0: ASK(blob_read_uint8(reader)); break;
   case 1: ASK(blob_read_uint16(reader)); break;
   case 2: ASK(blob_read_uint32(reader)); break;
   case 3: ASK(blob_read_uint64(reader)); break;
   case 4: blob_reader_align(reader, 1 << below(6)); break;
   case 5: blob_skip_bytes(reader, size); break;
   case 6: blob_copy_bytes(reader, copied, size); break;
   case 7: found = blob_read_bytes(reader, size); break;
   /* After an overrun, Mesa asserts if it finds a string. */
   default: found = reader->overrun ? NULL : (const uint8_t *)blob_read_string(reader);
   }
   say("at %d overrun %d found %d copied %u %u\n", (int)(reader->current - reader->data), reader->overrun,
       found ? (int)(found - reader->data) : -1, copied[0], copied[5]);
}

/* What is as wide as a pointer is given in those units, so that one record serves every machine. */
static void
pointer_sized(void)
{
   struct blob blob;
   struct blob_reader reader;
   void *bytes;
   size_t size;
   blob_init(&blob);
   ASK(blob_write_uint8(&blob, 1) && blob_write_intptr(&blob, -2) && blob_write_uint8(&blob, 3));
   intptr_t offset = blob_reserve_intptr(&blob);
   ASK(offset / sizeof(intptr_t));
   ASK(blob_overwrite_intptr(&blob, offset, -4));
   ASK(blob_overwrite_intptr(&blob, blob.size, -5));
   blob_finish_get_buffer(&blob, &bytes, &size);
   ASK(size / sizeof(intptr_t));
   blob_reader_init(&reader, bytes, size);
   for (unsigned i = 0; i < 3; i++) {
      ASK(blob_read_uint8(&reader));
      ASK(blob_read_intptr(&reader));
      ASK(reader.overrun);
   }
   free(bytes);
}

void
blobs(void)
{
   for (unsigned i = 0; i < 3 * CASES_PER_CHUNK; i++) {
      uint8_t room[64];
      struct blob blob;
      begin_case("blob", i);
      if (i % 3 == 0)
         blob_init(&blob);
      else
         blob_init_fixed(&blob, i % 3 == 1 ? room : NULL, i % 3 == 1 ? below(sizeof(room)) : SIZE_MAX);
      for (unsigned steps = below(12); steps > 0; steps--)
         write_something(&blob);

      if (blob.data) {
         struct blob_reader reader;
         for (size_t at = 0; at < MIN2(blob.size, 100); at++)
            say("%02x", blob.data[at]);
         blob_reader_init(&reader, blob.data, blob.size);
         for (unsigned steps = 0; steps < 12; steps++)
            read_something(&reader);
      }
      blob_finish(&blob);
   }
   pointer_sized();
}
