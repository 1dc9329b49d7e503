#include "fuzz/targets.h"

#include "engine/invariants.h"

void fuzz_check_invariants(const GpssSim *sim)
{
    const char *broken = sim_check_invariants(sim);
    if (broken)
        g_error("%s does not hold in\n%s", broken, gpss_sim_get_model(sim)->files[0].text);
}

FuzzTarget fuzz_find_target(const char *name)
{
    static const struct {
        const char *name;
        FuzzTarget target;
    } targets[] = {
        {"container", fuzz_container},
        {"rtf", fuzz_rtf},
        {"gpss", fuzz_gpss},
        {"plus", fuzz_plus},
        {"run", fuzz_run},
        {"report", fuzz_report},
        {"project", fuzz_project},
        {"tangle", fuzz_tangle},
        {"document", fuzz_document},
        {"spreadsheet", fuzz_spreadsheet},
        {"gestures", fuzz_gestures},
        {"values", fuzz_values},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_strcmp0(targets[i].name, name) == 0)
            return targets[i].target;
    }
    return NULL;
}
