/* Any order of events leaves a sound graph, with the short cuts or without. */
#include "../unit/graph_noise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    play_noise(data, size);
    return 0;
}
