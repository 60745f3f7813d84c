/* The reader of a process's record, which the process can write anything into. */
#include "../unit/store_noise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_damaged_record(data, size);
    return 0;
}
