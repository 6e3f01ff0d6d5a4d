/* CSV and the text log. Its cases steer it there, though any bytes will do. */
#include "fuzz/waveform.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_waveform(data, size);
    return 0;
}
