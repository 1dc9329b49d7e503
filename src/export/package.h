/* What the writers of documents put in a package. */
#pragma once

#include "data/package.h"
#include "export/paper.h"

#define GPSS_XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"

/* printf() that escapes every string argument, which must be clean: see gpss_text_clean(). */
void gpss_xml_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Replaces any file of that name. */
bool gpss_package_add_figure(GpssPackage *package, const char *name, const GpssFigure *figure,
                             GpssStyle style, GpssFigureFormat format, GError **error);
