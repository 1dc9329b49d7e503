/* The files of a document, in memory: those in the zip of XLSX, DOCX or ODT, or Markdown and its
 * pictures. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* The limits of a zip that is read. */
enum {
    GPSS_PACKAGE_MAX_MIB = 256,
    GPSS_PACKAGE_MAX_XML_MIB = 64,
    GPSS_PACKAGE_MAX_FILES = 10000,
};

typedef struct GpssPackage GpssPackage;

GpssPackage *gpss_package_new(void);
void gpss_package_free(GpssPackage *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssPackage, gpss_package_free)

/* Each of these replaces any file of that name. */
void gpss_package_put(GpssPackage *package, const char *name, GBytes *bytes, bool compressed);
void gpss_package_add(GpssPackage *package, const char *name, const char *text, bool compressed);
void gpss_package_remove(GpssPackage *package, const char *name);

/* NULL if it has none. */
GBytes *gpss_package_get(const GpssPackage *package, const char *name);
/* The names that begin so. */
GStrv gpss_package_list(const GpssPackage *package, const char *start);

GBytes *gpss_package_pack(const GpssPackage *package, GError **error);
/* The messages of these two give only the cause. */
GpssPackage *gpss_package_unpack(GBytes *bytes, GError **error);
/* Counts one of its files towards the limit of XML, whose tree takes many times its size. */
bool gpss_package_may_parse(GpssPackage *package, GBytes *bytes, GError **error);

/* Readies libxml2 for use by this thread. */
void gpss_xml_prepare(void);
