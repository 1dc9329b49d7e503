/* The language reference: a searchable list of topics beside the page of one. */
#pragma once

#include "lang/editing/place.h"

#include <adwaita.h>

#define WB_TYPE_REFERENCE_WINDOW (wb_reference_window_get_type())
G_DECLARE_FINAL_TYPE(WbReferenceWindow, wb_reference_window, WB, REFERENCE_WINDOW, AdwWindow)

/* Shows the parent's reference at the page for a place, or at its first page if that is NULL. */
void wb_reference_window_show(GtkWindow *parent, const GpssPlace *place);
