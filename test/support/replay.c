/* Runs a fuzz target on the given files, with any compiler. */
#include "support/fuzz.h"
#include <stdlib.h>
#include <vgakit/os.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        struct vgk_bytes bytes;
        struct vgk_error error;
        if (!vgk_os_read_file(argv[i], 1 << 24, &bytes, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
        LLVMFuzzerTestOneInput((const uint8_t *)bytes.data, bytes.size);
        free(bytes.data);
    }
    printf("replayed %d\n", argc - 1);
    return EXIT_SUCCESS;
}
