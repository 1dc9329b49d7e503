#include "engine/world-faults.h"

#include "base/i18n.h"

static const struct {
    const char *name, *corrected, *reproduced;
} faults[GPSS_N_WORLD_FAULTS] = {
    [GPSS_WORLD_FAULT_RELATED_STREAMS] =
        {"related-streams",
         N_("The random streams were given unrelated seeds, so the digits differ from GPSS "
            "World's, whose default seeds would tie the streams together and bias the results."),
         N_("As in GPSS World, the random streams have related seeds and are drawn in step, which "
            "biases the results.")},
    [GPSS_WORLD_FAULT_TRANSFER_FRACTION] =
        {"transfer-fraction",
         N_("A TRANSFER used its exact probability, so the digits differ from GPSS World's, which "
            "draws only in thousandths."),
         N_("As in GPSS World, a TRANSFER drew in thousandths, which changes its probability "
            "noticeably.")},
    [GPSS_WORLD_FAULT_CHAIN_EXIT] =
        {"chain-exit",
         N_("The time of transactions that FUNAVAIL took off a user chain was counted, so the "
            "chain's averages differ from GPSS World's, which loses it."),
         N_("As in GPSS World, a user chain lost the time of transactions that FUNAVAIL took off "
            "it, so its averages are too low.")},
    [GPSS_WORLD_FAULT_FUNAVAIL_REMOVE] =
        {"funavail-remove",
         N_("FUNAVAIL with RE took the facility from its owner for good, as the manual says, so "
            "the results may differ from GPSS World's, which gives it back at FAVAIL."),
         N_("As in GPSS World, the owner that FUNAVAIL removed with RE gets the facility back at "
            "FAVAIL, wherever it then is, so the facility may stand still.")},
    [GPSS_WORLD_FAULT_TABLE_NAME] =
        {"table-name",
         N_("The run stopped at a TABLE whose argument is a name with no value, where GPSS World "
            "would tabulate the name's system number."),
         N_("As in GPSS World, a TABLE whose argument is a name with no value tabulated the "
            "name's system number, which measures nothing.")},
    [GPSS_WORLD_FAULT_ANOVA_INTERVAL] =
        {"anova-interval",
         N_("ANOVA's intervals use Student's t, so they differ from GPSS World's, which are always "
            "two standard errors."),
         N_("As in GPSS World, ANOVA's intervals are two standard errors, which is too narrow for "
            "95% when the runs are few.")},
};

const char *gpss_world_fault_name(GpssWorldFault fault)
{
    return faults[fault].name;
}

const char *gpss_world_fault_describe(GpssWorldFault fault, bool reproduced)
{
    return _(reproduced ? faults[fault].reproduced : faults[fault].corrected);
}

char *gpss_world_faults_describe(GpssWorldFaults met, bool reproduced)
{
    GString *text = g_string_new(NULL);
    for (GpssWorldFault fault = 0; fault < GPSS_N_WORLD_FAULTS; fault++) {
        if (gpss_world_faults_has(met, fault))
            g_string_append_printf(text, "%s%s", text->len ? " " : "",
                                   gpss_world_fault_describe(fault, reproduced));
    }
    return g_string_free(text, !met);
}
