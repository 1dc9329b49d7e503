#include "fuzz/targets.h"
#include "report/run-report.h"
#include "report/verify.h"

#include <jansson.h>

void fuzz_report(const char *data, gsize size)
{
    g_autofree char *text = g_utf8_make_valid(data, -1);
    g_autoptr(GPtrArray) reports = gpss_report_parse(text);

    for (guint i = 0; i < reports->len; i++) {
        GpssReport *report = reports->pdata[i];
        g_autofree char *json = gpss_report_to_json(report);
        json_t *node = json_loads(json, JSON_DECODE_INT_AS_REAL, NULL);

        g_assert_nonnull(node);
        json_decref(node);
        g_free(gpss_report_to_text(report));
        g_free(gpss_report_to_csv(report));
        gpss_run_report_unref(gpss_run_report_new_for_report(report));
        gpss_verdict_free(gpss_verdict_new(report, reports->pdata[0]));
    }
}
