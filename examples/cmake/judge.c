/* Shows what the monitor says of a line that counts from 0 to 800. It is both C and C++. */
#include <string.h>
#include <vgakit/monitor.h>
#include <vgakit/signal.h>

int main(void) {
    struct vgk_signal_desc design = vgk_signal_standard(vgk_mode_find("640x480@60"));
    design.h.total = 801;

    struct vgk_monitor_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.source = vgk_signal_info(&design);

    struct vgk_error error;
    struct vgk_report report;
    struct vgk_monitor *monitor = vgk_monitor_new(&desc, &error);
    bool judged = monitor && vgk_signal_generate(&design, vgk_monitor_feed, monitor, &error) &&
                  vgk_monitor_finish(monitor, &report, &error);
    if (judged)
        vgk_report_write(stdout, &report, false);
    else
        fprintf(stderr, "%s\n", error.message);
    vgk_monitor_free(monitor);
    return judged ? 0 : 2;
}
