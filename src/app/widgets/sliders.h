/* A slider for each number that an EQU or a STORAGE command gives a name.
 *
 * Signal: "moved", when the user moves one. */
#pragma once

#include "engine/options.h"
#include "lang/edit.h"
#include "lang/model.h"

#include <gtk/gtk.h>

#define WB_TYPE_SLIDERS (wb_sliders_get_type())
G_DECLARE_FINAL_TYPE(WbSliders, wb_sliders, WB, SLIDERS, GtkGrid)

/* A slider stays where it is as long as the text gives its constant the same value. */
void wb_sliders_set_model(WbSliders *self, GpssModel *model);
guint wb_sliders_count(WbSliders *self);

/* Moves each to its override, or else back to the text's value. `options` may be NULL. */
void wb_sliders_set_values(WbSliders *self, const GpssRunOptions *options);
/* Options that override the constants whose sliders have moved. */
GpssRunOptions *wb_sliders_dup_options(WbSliders *self);

/* Edits that put the sliders' values in their model. */
GpssEdits *wb_sliders_dup_edits(WbSliders *self);
