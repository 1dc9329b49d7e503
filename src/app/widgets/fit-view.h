/* The distributions ranked for some values, as a scrolled page: the answer in a sentence, the
 * histogram or the Q-Q plot, then the ranking and the tests. Selecting a row of the ranking chooses
 * that candidate.
 * Signal: "changed", when the user has changed the look. */
#pragma once

#include "data/fit-charts.h"

#include <adwaita.h>

#define WB_TYPE_FIT_VIEW (wb_fit_view_get_type())
G_DECLARE_FINAL_TYPE(WbFitView, wb_fit_view, WB, FIT_VIEW, AdwBin)

/* Takes a reference; NULL empties the view. Its parts are a document's items `key`:histogram, :qq,
 * :ranking, :tests and :classes, unless `key` is NULL. */
void wb_fit_view_set_fits(WbFitView *self, GpssFits *fits, GpssFitLook look, const char *key);
GpssFitLook wb_fit_view_get_look(WbFitView *self);
/* Puts a button, such as Put in the Model, beside the answer. */
void wb_fit_view_add_control(WbFitView *self, GtkWidget *control);
