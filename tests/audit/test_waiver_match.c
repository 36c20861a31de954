#include "audit/waivers/match.h"

#include "base/glob.h"
#include "support/test.h"

enum {
    WAIVERS = 300
};

static struct str random_text(struct random *random, const char *const *parts, size_t part_count, const char *joint)
{
    const char *text = parts[random_below(random, part_count)];
    for (uint64_t more = random_below(random, 3); more > 0; more--)
        text = scratch_printf("%s%s%s", text, joint, parts[random_below(random, part_count)]);
    return str_from(text);
}

static struct str random_name(struct random *random, bool is_glob)
{
    static const char *const PARTS[] = {"a", "b", "/", "\xC3\xA9", "]", "*", "?", "[ab]", "\\a", "["};
    return random_below(random, 3) == 0 ? (struct str){0} : random_text(random, PARTS, is_glob ? 10 : 5, "");
}

static struct str random_path(struct random *random, bool is_glob)
{
    static const char *const PARTS[] = {"a", "ab", "b", "**", "*", "a*", "?b"};
    return is_glob && random_below(random, 3) == 0 ? (struct str){0} : random_text(random, PARTS, is_glob ? 7 : 3, "/");
}

static bool allows(struct str glob, struct str name)
{
    return !glob.data || (name.data && (str_equal(glob, name) || glob_match_name(glob, name)));
}

static void count_visit(void *visits, uint32_t waiver)
{
    ((int *)visits)[waiver]++;
}

TEST_ROWS(the_matcher_finds_what_trying_every_waiver_finds, 4)
{
    struct random random = {(uint64_t)row};
    struct waiver waivers[WAIVERS] = {0};
    for (int i = 0; i < WAIVERS; i++) {
        waivers[i] = (struct waiver){.rule = i % 8 ? RULE_ALIGNMENT : RULE_NAN_VALUE, .folder = "/r"};
        waivers[i].model = random_path(&random, true);
        waivers[i].tensor = random_name(&random, true);
        waivers[i].node = i % 2 ? random_name(&random, true) : (struct str){0};
    }
    struct waiver_matcher matcher = {.policy = &(struct policy){.waivers = {waivers, WAIVERS, WAIVERS}}};
    struct arena arena = {0};
    ck_assert(waiver_matcher_build(&matcher));

    int matches = 0;
    for (int trial = 0; trial < 500; trial++) {
        struct str path = random_path(&random, false);
        struct finding finding = {.rule = RULE_ALIGNMENT, .tensor = random_name(&random, false)};
        finding.node = random_name(&random, false);
        int visits[WAIVERS] = {0};
        REQUIRE(waiver_matcher_set_model(&matcher, &arena, scratch_printf("/r/%s", path.data)), "no memory");
        waiver_matcher_find(&matcher, &finding, count_visit, visits);
        for (int i = 0; i < WAIVERS; i++) {
            const struct waiver *waiver = &waivers[i];
            bool expected = waiver->rule == finding.rule && allows(waiver->tensor, finding.tensor) &&
                            allows(waiver->node, finding.node) &&
                            (!waiver->model.data || glob_match_path(waiver->model, path));
            REQUIRE(visits[i] == expected, "waiver %d, trial %d", i, trial);
            matches += expected;
        }
    }
    ck_assert_int_gt(matches, 5000);
    waiver_matcher_free(&matcher);
    arena_free(&arena);
}
