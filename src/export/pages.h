/* A paper's pages as its PDF has them. A word processor breaks them in much the same places. */
#pragma once

#include "export/paper.h"

#include <gio/gio.h>

/* A guint for each item: the page on which it begins, from 1. `pictures` may be NULL; it gets a
 * cairo recording surface for each page, measured in points, which does not need the paper. */
GArray *gpss_paper_paginate(const GpssPaper *paper, GPtrArray *pictures, GCancellable *cancellable);
