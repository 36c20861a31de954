/* Stands in for libFuzzer in the ordinary tests: gives a fuzzer the inputs that once broke it, and its seeds. */
#include <glob.h>

#include "fuzz/fuzz.h"
#include "support/test.h"

static size_t replay(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    size_t count = found.gl_pathc;
    for (size_t index = 0; index < count; index++) {
        struct str bytes = JOIN(scratch_read(found.gl_pathv[index]));
        printf("%s\n", found.gl_pathv[index]);
        fflush(stdout);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes.data, bytes.size);
    }
    globfree(&found);
    return count;
}

TEST(seeds_and_past_findings_break_nothing)
{
    ck_assert_uint_gt(replay(testdata_path(FUZZ_INPUTS)), 0);
}
