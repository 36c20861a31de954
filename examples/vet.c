/* Vets a model before a server loads it.
 *
 *     cc vet.c $(pkg-config --cflags --libs onnxaudit) -o vet
 *     ./vet model.onnx onnxruntime-cpu-1.26
 */
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include <onnxaudit/onnxaudit.h>

static void print_inputs(const oxa_model *model)
{
    for (size_t i = 0; i < oxa_model_tensor_count(model); i++) {
        const oxa_tensor *tensor = oxa_model_tensor(model, i);
        if (oxa_tensor_roles(tensor) & OXA_ROLE_INPUT)
            printf("input of type %s and rank %d\n", oxa_tensor_type(tensor), oxa_tensor_rank(tensor));
    }
    printf("%" PRId64 " bytes of weights\n", oxa_model_weight_bytes(model));
}

static void print_errors(const oxa_audit *audit)
{
    for (size_t i = 0; i < oxa_audit_finding_count(audit); i++) {
        const oxa_finding *finding = oxa_audit_finding(audit, i);
        if (oxa_finding_severity(finding) == OXA_ERROR)
            printf("%s: %s\n", oxa_finding_field(finding, OXA_FIELD_RULE, NULL),
                   oxa_finding_field(finding, OXA_FIELD_MESSAGE, NULL));
    }
}

int main(int argc, char **argv)
{
    oxa_model *model = NULL;
    oxa_policy *policy = NULL;
    oxa_audit *audit = NULL;
    oxa_error error;
    int status = 2;

    if (argc != 3) {
        (void)fputs("usage: vet MODEL TARGET\n", stderr);
    } else if (oxa_model_open(argv[1], &model, &error) || oxa_policy_open(NULL, argv[2], &policy, &error) ||
               oxa_audit_run(model, policy, 0, time(NULL), &audit, &error)) {
        (void)fprintf(stderr, "vet: %s\n", error.message);
    } else {
        print_inputs(model);
        print_errors(audit);
        status = oxa_audit_passed(audit) ? 0 : 1;
    }
    oxa_audit_close(audit);
    oxa_policy_close(policy);
    oxa_model_close(model);
    return status;
}
