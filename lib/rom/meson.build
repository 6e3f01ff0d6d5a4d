hosted_sources += files(
  'comment.c',
  'layout.c',
  'listing.c',
  'memory_read.c',
  'memory_write.c',
  'read_coe.c',
  'read_intel_hex.c',
  'read_mif.c',
  'read_readmem.c',
  'reader.c',
  'words.c',
)
