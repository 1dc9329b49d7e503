/* The page with a study's tables, chart and analyses. */
#pragma once

#include "app/document/studies.h"

#define WB_TYPE_STUDY_RESULTS_PAGE (wb_study_results_page_get_type())
G_DECLARE_FINAL_TYPE(WbStudyResultsPage, wb_study_results_page, WB, STUDY_RESULTS_PAGE, GtkBox)

/* `studies` is NULL, or has results; it is borrowed until the next call. */
void wb_study_results_page_show(WbStudyResultsPage *self, WbStudies *studies);
