/* The paired comparison, the analysis of variance and the regression. Opening one makes it part of
 * the study, and so of an exported document. */
#pragma once

#include "app/document/studies.h"

#define WB_TYPE_ANALYSES (wb_analyses_get_type())
G_DECLARE_FINAL_TYPE(WbAnalyses, wb_analyses, WB, ANALYSES, GtkBox)

/* `studies` is NULL, or has results; it is borrowed until the next call. */
void wb_analyses_show(WbAnalyses *self, WbStudies *studies);
