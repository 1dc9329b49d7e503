#include "app/document/study-tables.h"

WbStudyTables *wb_study_tables_new(GpssStudyResults *results)
{
    WbStudyTables *tables = g_new(WbStudyTables, 1);
    *tables = (WbStudyTables){
        .results = gpss_study_results_ref(results),
        .answer = gpss_study_write_answer(results),
        .table = gpss_study_write_results(results, GPSS_REMARKS_IN_SIGNS),
        .key = results->plan->study->wants_key ? gpss_study_write_key(results) : NULL,
        .failures = gpss_study_write_failures(results),
        .theory = gpss_study_write_theory(results, GPSS_REMARKS_IN_SIGNS),
    };
    return tables;
}

void wb_study_tables_free(WbStudyTables *tables)
{
    gpss_study_results_unref(tables->results);
    gpss_study_section_free(tables->answer);
    gpss_study_section_free(tables->table);
    g_clear_pointer(&tables->key, gpss_study_section_free);
    g_clear_pointer(&tables->failures, gpss_study_section_free);
    g_clear_pointer(&tables->theory, gpss_study_section_free);
    g_free(tables);
}
