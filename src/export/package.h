/* XML files in a zip, as DOCX and ODT are. */
#pragma once

#include "export/paper.h"

#include <gio/gio.h>

#define GPSS_XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"

/* printf() that escapes every string argument, which must be clean: see gpss_text_clean(). */
void gpss_xml_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct GpssPackage GpssPackage;

GpssPackage *gpss_package_new(void);
void gpss_package_free(GpssPackage *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssPackage, gpss_package_free)

void gpss_package_add(GpssPackage *package, const char *name, const char *text, bool compressed);
bool gpss_package_add_figure(GpssPackage *package, const char *name, const GpssFigure *figure,
                             GpssStyle style, GpssFigureFormat format, GError **error);
bool gpss_package_save(GpssPackage *package, const char *path, GError **error);
