/* The entry point of libFuzzer. FUZZ_TARGET names the target. */
#include "fuzz/targets.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FuzzTarget target = fuzz_find_target(g_getenv("FUZZ_TARGET"));
    g_autoptr(GString) input = g_string_new_len((const char *)data, (gssize)size);

    g_assert_nonnull(target);
    target(input->str, size);
    return 0;
}
