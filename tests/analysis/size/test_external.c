#include "analysis/size/footprint.h"
#include "support/test.h"

enum {
    FILES = 3,
    FILE_SIZE = 64,
    TENSORS = 8
};

/* Ranges that may overlap, nest, and run past the end of their file. */
TEST(coverage_equals_a_count_of_each_byte)
{
    struct random random = {6};
    struct arena arena = {0};
    struct stored *tensors = ARENA_NEW(&arena, struct stored, TENSORS);
    for (int round = 0; round < 5000; round++) {
        struct data_file files[FILES];
        for (uint32_t i = 0; i < FILES; i++)
            files[i] = (struct data_file){.state = DATA_FILE_OK, .size = FILE_SIZE, .same_as = i};
        int users[FILES][3 * FILE_SIZE] = {{0}};
        for (int i = 0; i < TENSORS; i++) {
            tensors[i] = (struct stored){.storage = STORAGE_EXTERNAL,
                                         .data_file = (uint32_t)random_below(&random, FILES),
                                         .offset = (int64_t)random_below(&random, FILE_SIZE + 8),
                                         .length = 1 + (int64_t)random_below(&random, FILE_SIZE / 2)};
            for (int64_t byte = 0; byte < tensors[i].length; byte++)
                users[tensors[i].data_file][tensors[i].offset + byte]++;
        }
        int64_t bytes_with_users[3] = {0};
        for (int byte = 0; byte < FILES * FILE_SIZE; byte++) {
            int count = users[byte / FILE_SIZE][byte % FILE_SIZE];
            bytes_with_users[count < 2 ? count : 2]++;
        }

        struct model model = {.stored = {tensors, TENSORS, TENSORS}, .data_files = {files, FILES, FILES}};
        struct external_use use;
        REQUIRE(external_measure(&model, &use) && use.unused_bytes == bytes_with_users[0] &&
                    use.used_bytes == bytes_with_users[1] + bytes_with_users[2] &&
                    use.shared_bytes == bytes_with_users[2],
                "round %d", round);
    }
    arena_free(&arena);
}
