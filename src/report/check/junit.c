/* JUnit XML: a test case for each model and target, so that its history shows when it broke and was fixed. */
#include "report/check/writer.h"

/* GitLab takes files under 30 MB. */
enum {
    JUNIT_DETAIL_BYTES = 16000000, /* past this, only what fails is written, and without its findings */
    JUNIT_MAX_BYTES = 28000000,
    JUNIT_GROUPS = 50, /* of one model */
    JUNIT_NAMES = 10   /* of one group */
};

struct junit {
    size_t written;
    int64_t left_out, left_out_failing;
    struct interner keys;
    VEC(int64_t) key_uses;
    struct sink xml, scratch, detail;
};

struct test_case {
    const char *group; /* the target */
    const char *file;  /* raw bytes */
    int line;
    enum verdict_status status;
    const char *message;
    const char *type;
};

/* Printable text has none of the characters that XML forbids. */
static void write_escaped(struct sink *xml, struct str printable)
{
    for (size_t i = 0; i < printable.size; i++) {
        const char *entity = markup_entity(printable.data[i]);
        if (entity)
            sink_text(xml, entity);
        else
            sink_char(xml, printable.data[i]);
    }
}

static void write_attribute(struct junit *junit, const char *name, const char *raw)
{
    char text[4096];
    sink_printf(&junit->xml, " %s=\"", name);
    write_escaped(&junit->xml, str_from(printable_short(str_from(raw), text, sizeof text)));
    sink_char(&junit->xml, '"');
}

static void write_plain_word(struct sink *sink, const char *text, char substitute)
{
    for (const char *c = text; *c; c++) {
        if (ascii_is_alphanumeric(*c))
            sink_char(sink, *c);
        else
            sink_char(sink, substitute);
    }
}

/* GitLab drops a case whose name differs from an earlier one's in nothing but punctuation or non-ASCII letters. */
static const char *unique_name(struct junit *junit, const struct test_case *test)
{
    struct sink *name = &junit->scratch;
    sink_clear(name);
    write_plain_word(name, test->file, '-');
    sink_printf(name, " %d %s", test->line, test->group);
    uint32_t id =
        !name->failure && VEC_RESERVE(&junit->key_uses, 1) ? intern(&junit->keys, sink_contents(name)) : NO_INDEX;
    if (id == NO_INDEX || (id == junit->key_uses.count && !VEC_PUSH(&junit->key_uses, 0)))
        return NULL;
    sink_clear(name);
    sink_text(name, test->file);
    if (test->line)
        sink_printf(name, ":%d", test->line);
    if (++junit->key_uses.items[id] > 1)
        sink_printf(name, " (%lld)", (long long)junit->key_uses.items[id]);
    return name->failure ? NULL : sink_contents(name).data;
}

/* GitLab shows the element's text alone, and Jenkins puts `message` above it. */
static void write_outcome(struct junit *junit, const struct test_case *test)
{
    static const char ELEMENTS[VERDICT_STATUS_COUNT][12] = {
        [VERDICT_PASS] = "system-out", [VERDICT_FAIL] = "failure", [VERDICT_UNREADABLE] = "error"};
    sink_printf(&junit->xml, ">\n      <%s", ELEMENTS[test->status]);
    if (test->status != VERDICT_PASS) {
        write_attribute(junit, "message", test->message);
        write_attribute(junit, "type", test->type);
    }
    sink_char(&junit->xml, '>');
    write_escaped(&junit->xml, junit->detail.size ? sink_contents(&junit->detail) : str_from(test->message));
    sink_printf(&junit->xml, "</%s>\n    </testcase>\n", ELEMENTS[test->status]);
}

/* Its findings are in `junit->detail`. */
static void write_case(struct check_report *check, const struct test_case *test)
{
    struct junit *junit = check->state;
    const char *name = unique_name(junit, test);
    if (!name) {
        report_no_memory(check->report);
        return;
    }
    sink_clear(&junit->xml);
    sink_text(&junit->xml, "  <testsuite");
    write_attribute(junit, "name", name);
    sink_printf(&junit->xml, " tests=\"1\" failures=\"%d\" errors=\"%d\" skipped=\"0\" time=\"0\">\n",
                test->status == VERDICT_FAIL, test->status == VERDICT_UNREADABLE);
    /* Jenkins splits a class name at its last dot. */
    sink_text(&junit->xml, "    <testcase classname=\"onnx-audit.");
    write_plain_word(&junit->xml, test->group, '_');
    sink_char(&junit->xml, '"');
    write_attribute(junit, "name", name);
    write_attribute(junit, "file", test->file);
    sink_text(&junit->xml, " time=\"0\"");
    if (test->status == VERDICT_PASS && junit->detail.size == 0)
        sink_text(&junit->xml, "/>\n");
    else
        write_outcome(junit, test);
    sink_text(&junit->xml, "  </testsuite>\n");

    sink_put(check->report->sink, sink_contents(&junit->xml));
    junit->written += junit->xml.size;
    if (junit->xml.failure || junit->detail.failure)
        report_no_memory(check->report);
}

static bool has_room(struct junit *junit, enum verdict_status status)
{
    sink_clear(&junit->detail);
    if (junit->written < (status == VERDICT_PASS ? JUNIT_DETAIL_BYTES : JUNIT_MAX_BYTES))
        return true;
    junit->left_out++;
    junit->left_out_failing += status != VERDICT_PASS;
    return false;
}

/* Takes the message from `junit->scratch`. */
static void add_detail(struct junit *junit, const struct finding *finding)
{
    char message[ANNOTATION_MAX_BYTES];
    sink_printf(&junit->detail, "%s[%s]: %s\n", severity_name(finding->severity), rule_info(finding->rule)->id,
                printable_short(sink_contents(&junit->scratch), message, sizeof message));
}

static void describe_groups(struct junit *junit, const struct finding_groups *groups)
{
    int64_t left_out = 0;
    for (uint32_t i = 0; i < groups->list.count; i++) {
        const struct finding_group *group = &groups->list.items[i];
        if (i >= JUNIT_GROUPS || junit->written >= JUNIT_DETAIL_BYTES) {
            left_out += group->count;
            continue;
        }
        sink_clear(&junit->scratch);
        group_write_message(&junit->scratch, group, JUNIT_NAMES);
        add_detail(junit, group->members[0]);
    }
    if (left_out > 0)
        sink_printf(&junit->detail, "%s finding%s left out; --format json lists them all\n", COUNT_TEXT(left_out),
                    plural(left_out));
}

static void begin(struct report *report)
{
    sink_text(report->sink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"onnx-audit\">\n");
}

static void write_verdict(struct check_report *check, const struct verdict *verdict)
{
    if (!has_room(check->state, verdict->status))
        return;
    const struct finding *worst = check->groups.list.count ? check->groups.list.items[0].members[0] : NULL;
    struct sink counts = {0};
    tally_write(&counts, &verdict->tally);
    const char *message = worst && verdict->status == VERDICT_UNREADABLE ? worst->problem : sink_contents(&counts).data;
    describe_groups(check->state, &check->groups);
    write_case(check, &(struct test_case){.group = verdict->policy->target,
                                          .file = verdict->paths.repository,
                                          .status = verdict->status,
                                          .message = message,
                                          .type = worst ? rule_info(worst->rule)->id : ""});
    sink_inherit_failure(check->report->sink, &counts);
    sink_free(&counts);
}

static void write_run_finding(struct check_report *check, const struct run_summary *summary,
                              const struct finding *finding)
{
    struct junit *junit = check->state;
    enum verdict_status status = finding->severity >= summary->fail_on ? VERDICT_FAIL : VERDICT_PASS;
    if (!has_room(junit, status))
        return;
    sink_clear(&junit->scratch);
    finding_write_message(&junit->scratch, finding);
    add_detail(junit, finding);
    write_case(check, &(struct test_case){.group = "policy",
                                          .file = run_finding_path(&check->report->arena, summary, finding),
                                          .line = finding->line,
                                          .status = status,
                                          .message = finding->problem,
                                          .type = rule_info(finding->rule)->id});
}

static void write_left_out(struct check_report *check)
{
    struct junit *junit = check->state;
    sink_clear(&junit->detail);
    sink_printf(&junit->detail,
                "%s test cases, of which %s fail, are left out, to stay within GitLab's limit on a file's size",
                COUNT_TEXT(junit->left_out), COUNT_TEXT(junit->left_out_failing));
    write_case(check, &(struct test_case){.group = "report",
                                          .file = "left out",
                                          .status = junit->left_out_failing ? VERDICT_FAIL : VERDICT_PASS,
                                          .message = sink_contents(&junit->detail).data,
                                          .type = "left-out"});
}

static void end(struct check_report *check, const struct run_summary *summary)
{
    struct junit *junit = check->state;
    for (uint32_t i = 0; i < summary->findings.list.count; i++)
        write_run_finding(check, summary, &summary->findings.list.items[i]);
    if (junit->left_out > 0)
        write_left_out(check);
    sink_text(check->report->sink, "</testsuites>\n");
    interner_free(&junit->keys);
    VEC_FREE(&junit->key_uses);
    sink_free(&junit->xml);
    sink_free(&junit->scratch);
    sink_free(&junit->detail);
}

const struct findings_writer JUNIT_FINDINGS = {
    .state_size = sizeof(struct junit),
    .begin = begin,
    .verdict = write_verdict,
    .end = end,
};
