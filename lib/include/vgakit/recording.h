/* Takes a run's frames and saves them: "frame.png" is the last one, "f%03d.png" is every one,
 * numbered from 0, and "run.gif" is an animation.
 *
 * A PNG holds its frame exactly. A GIF plays at the run's real speed, within the format's bounds:
 * past its first few frames it holds at most 50 a second, a frame of more than 256 colors gets the
 * nearest of 256, and a frame of another size than the first is stretched, as on a monitor.
 * Once a frame has failed, the recording can only be freed. */
#ifndef VGAKIT_RECORDING_H
#define VGAKIT_RECORDING_H

#include <vgakit/image.h>
#include <vgakit/output.h>

VGK_BEGIN_DECLS

struct vgk_recording;

VGK_API struct vgk_recording *vgk_recording_new(struct vgk_outputs *outputs,
                                                struct vgk_error *error);

/* Comes before vgk_outputs_free. NULL is allowed. */
VGK_API void vgk_recording_free(struct vgk_recording *recording);

/* Claims a path. The format is "png" or "gif" in any case, or NULL to go by the extension. */
VGK_API bool vgk_recording_add_path(struct vgk_recording *recording, const char *path,
                                    const char *format, struct vgk_error *error);

/* False where only the last frame is saved, so the caller need not draw the others. */
VGK_API bool vgk_recording_wants_every_frame(const struct vgk_recording *recording);

/* The frame is copied where it is needed later. */
VGK_API bool vgk_recording_add_frame(struct vgk_recording *recording, const struct vgk_image *frame,
                                     double duration_s, struct vgk_error *error);

/* Writes what is left. With no frame, no file is written. The caller commits the outputs. */
VGK_API bool vgk_recording_finish(struct vgk_recording *recording, struct vgk_error *error);

VGK_END_DECLS

#endif
