/* The symbols of a Q-scheme. */
#pragma once

#include "figure/diagram/scheme.h"

/* A drawing of one node, which requests enter at (-*reach, 0) and leave at (*reach, 0). */
GpssDrawing *gpss_element_draw(const GpssElement *element, int32_t number, bool results,
                               double *reach);
