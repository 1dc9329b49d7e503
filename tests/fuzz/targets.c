#include "fuzz/targets.h"

FuzzTarget fuzz_find_target(const char *name)
{
    static const struct {
        const char *name;
        FuzzTarget target;
    } targets[] = {
        {"container", fuzz_container}, {"rtf", fuzz_rtf},       {"gpss", fuzz_gpss},
        {"plus", fuzz_plus},           {"run", fuzz_run},       {"report", fuzz_report},
        {"project", fuzz_project},     {"tangle", fuzz_tangle},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_strcmp0(targets[i].name, name) == 0)
            return targets[i].target;
    }
    return NULL;
}
