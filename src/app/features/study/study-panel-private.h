#pragma once

#include "app/features/study/form.h"
#include "app/features/study/results-page.h"
#include "app/features/study/study-panel.h"

struct _WbStudyPanel {
    WbPanel panel;
    GtkStack *pages, *results_or_empty;
    WbStudyForm *form;
    WbStudyResultsPage *results;
    GtkBox *list_place;
    GtkDropDown *list;
    GtkWidget *run, *cancel;
    GtkLabel *status;
    GtkProgressBar *progress;

    WbStudies *studies; /* the document's, once the panel has been in sight with it; or NULL */
    GSignalGroup *signals;
    bool owes_results; /* the plan stands in for results that this study lacks */
    bool is_listing;
};

/* Brings the panel into sight on that page, "plan" or "results". There must be a document. */
WbStudies *wb_study_panel_reveal(WbStudyPanel *self, const char *page);
void wb_study_panel_add_commands(WbStudyPanel *self);
