/* Takes a run's frames and saves them: "frame.png" is the last one, "f%03d.png" is every one,
 * numbered from 0, and "run.gif" is an animation. */
#ifndef VGAKIT_RECORDING_H
#define VGAKIT_RECORDING_H

#include <vgakit/image.h>
#include <vgakit/output.h>

VGK_BEGIN_DECLS

struct vgk_recording;

VGK_API struct vgk_recording *vgk_recording_new(struct vgk_outputs *outputs,
                                                struct vgk_error *error);
VGK_API void vgk_recording_free(struct vgk_recording *recording);

/* Claims a path. The format is "png" or "gif" in any letter case, or NULL to go by the extension.
 */
VGK_API bool vgk_recording_add_path(struct vgk_recording *recording, const char *path,
                                    const char *format, struct vgk_error *error);

/* False where only the last frame is saved, so the caller need not draw the others. */
VGK_API bool vgk_recording_wants_every_frame(const struct vgk_recording *recording);

VGK_API bool vgk_recording_add_frame(struct vgk_recording *recording, const struct vgk_image *frame,
                                     double duration_s, struct vgk_error *error);

/* Writes what is left. With no frame, no file is written. The caller commits the outputs. */
VGK_API bool vgk_recording_finish(struct vgk_recording *recording, struct vgk_error *error);

VGK_END_DECLS

#endif
