/* Linkage macros for the other headers. */
#ifndef VGAKIT_EXPORT_H
#define VGAKIT_EXPORT_H

#if defined(__GNUC__)
#define VGK_API __attribute__((visibility("default")))
#define VGK_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define VGK_API
#define VGK_PRINTF(format_at, values_at)
#endif

#ifdef __cplusplus
#define VGK_BEGIN_DECLS extern "C" {
#define VGK_END_DECLS }
#else
#define VGK_BEGIN_DECLS
#define VGK_END_DECLS
#endif

#define VGK_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
