/* The functions of ralloc.h, blob.h and list.h. An item here is 16 bytes, a child or a node. */
#include "calls.h"

#define ITEM 16
#define BYTES (ITEM * size)

static struct blob spare_blob;

/* `block` has `size` items, and `text` is as long. */
INPUT(blocks, SIZED | SPENT)
{
   a->block = rzalloc_size(context, BYTES);
   a->text = memset(rzalloc_size(context, BYTES), 'a' + below(26), BYTES - 1);
}

INPUT(parents, SIZED | SPENT)
{
   a->block = ralloc_context(context);
   for (unsigned i = 0; i < size; i++)
      a->text = ralloc_size(a->block, ITEM);
}

INPUT(children, SIZED) { prepare_parents(a); }
INPUT(strings, SIZED | SPENT) { prepare_blocks(a), a->block = ralloc_strdup(context, a->text); }

TIME(ralloc_context, parents, a->block)
TIME(ralloc_size, blocks, context, BYTES)
TIME(rzalloc_size, blocks, context, BYTES)
TIME(ralloc_array_size, blocks, context, ITEM, size)
TIME(rzalloc_array_size, blocks, context, ITEM, size)
TIME(reralloc_size, blocks, context, a->block, 2 * BYTES)
TIME(rerzalloc_size, blocks, context, a->block, BYTES, 2 * BYTES)
TIME(reralloc_array_size, blocks, context, a->block, ITEM, 2 * size)
TIME(rerzalloc_array_size, blocks, context, a->block, ITEM, size, 2 * size)
TIME(ralloc_memdup, blocks, context, a->block, BYTES)
TIME(ralloc_strdup, blocks, context, a->text)
TIME(ralloc_strndup, blocks, context, a->text, BYTES / 2)
TIME(ralloc_strcat, strings, &a->text, a->block)
TIME(ralloc_asprintf, blocks, context, "%s[%u]", a->text, size)
TIME(ralloc_asprintf_append, strings, &a->text, "[%u]", size)
TIME(ralloc_free, parents, a->block)
TIME(ralloc_adopt, parents, context, a->block)
TIME(ralloc_steal, children, context, a->text)
TIME(ralloc_parent, children, a->text)
TIME(ralloc_set_destructor, children, a->text, NULL)

/* A blob that starts with a string. */
INPUT(blobs, SIZED)
{
   prepare_blocks(a);
   blob_init(&a->blob);
   blob_write_string(&a->blob, a->text);
   blob_reader_init(&a->reader, a->blob.data, a->blob.size);
}

INPUT(growing, SIZED | SPENT) { prepare_blobs(a); }

/* The call ends the blob, so this is a copy that nothing else frees. */
INPUT(last_use, SIZED | SPENT)
{
   prepare_blobs(a);
   a->block = ralloc_memdup(context, &a->blob, sizeof(a->blob));
   blob_init(&a->blob);
}

#define WRITER_AT(offset) (a->blob.size = offset, &a->blob)
#define READER_AT(offset) (a->reader.current = a->reader.data + offset, &a->reader)

TIME(blob_init, blobs, &spare_blob)
TIME(blob_init_fixed, blobs, &spare_blob, a->block, BYTES)
TIME(blob_finish, last_use, a->block)
/* The buffer goes to a blob that is freed afterwards. */
TIME(blob_finish_get_buffer, last_use, a->block, (void **)&a->blob.data, &spare_blob.size)
TIME(blob_align, blobs, WRITER_AT(1), 8)
TIME(blob_write_bytes, blobs, WRITER_AT(0), a->block, BYTES)
TIME(blob_write_bytes, growing, &a->blob, a->block, BYTES)
TIME(blob_write_string, blobs, WRITER_AT(0), a->text)
TIME(blob_reserve_bytes, blobs, WRITER_AT(0), BYTES)
TIME(blob_reserve_uint32, blobs, WRITER_AT(0))
TIME(blob_reserve_intptr, blobs, WRITER_AT(0))
TIME(blob_overwrite_bytes, blobs, &a->blob, 0, a->block, BYTES)
TIME(blob_reader_init, blobs, &a->reader, a->blob.data, a->blob.size)
TIME(blob_reader_align, blobs, READER_AT(1), 8)
TIME(blob_read_bytes, blobs, READER_AT(0), BYTES)
TIME(blob_copy_bytes, blobs, READER_AT(0), a->block, BYTES)
TIME(blob_skip_bytes, blobs, READER_AT(0), BYTES)
TIME(blob_read_string, blobs, READER_AT(0))
#define WRITE_AND_READ(type) TIME(blob_write_##type, blobs, WRITER_AT(0), 7) TIME(blob_read_##type, blobs, READER_AT(0))
WRITE_AND_READ(uint8) WRITE_AND_READ(uint16) WRITE_AND_READ(uint32) WRITE_AND_READ(uint64) WRITE_AND_READ(intptr)
#define OVERWRITE(type) TIME(blob_overwrite_##type, blobs, &a->blob, 8, 7)
OVERWRITE(uint8) OVERWRITE(uint32) OVERWRITE(intptr)

INPUT(lists, SIZED)
{
   exec_list_make_empty(&a->list);
   for (unsigned i = 0; i < size; i++)
      exec_list_push_tail(&a->list, a->block = ralloc(context, struct exec_node));
}

INPUT(short_lists, SPENT) { prepare_lists(a); }

TIME(exec_list_make_empty, lists, &a->list)
TIME(exec_list_is_empty, lists, &a->list)
TIME(exec_list_length, lists, &a->list)
TIME(exec_list_push_tail, short_lists, &a->list, &a->node)
TIME(exec_node_remove, short_lists, a->block)
