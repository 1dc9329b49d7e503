#include "app/document/study-tables.h"

WbStudyTables *wb_study_tables_new(GpssStudyResults *results)
{
    WbStudyTables *digest = g_new(WbStudyTables, 1);
    *digest = (WbStudyTables){
        .results = gpss_study_results_ref(results),
        .table = gpss_study_write_results(results, GPSS_REMARKS_IN_SIGNS),
        .key = results->plan->study->wants_key ? gpss_study_write_key(results) : NULL,
        .failures = gpss_study_write_failures(results),
        .theory = gpss_study_write_theory(results, GPSS_REMARKS_IN_SIGNS),
    };
    return digest;
}

void wb_study_tables_free(WbStudyTables *digest)
{
    gpss_study_results_unref(digest->results);
    gpss_study_section_free(digest->table);
    g_clear_pointer(&digest->key, gpss_study_section_free);
    g_clear_pointer(&digest->failures, gpss_study_section_free);
    g_clear_pointer(&digest->theory, gpss_study_section_free);
    g_free(digest);
}
