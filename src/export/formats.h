/* Writes a paper to a file. A failure, or cancelling, leaves the old file as it was. */
#pragma once

#include "export/package.h"

#include <gio/gio.h>

typedef enum {
    GPSS_FORMAT_DOCX,
    GPSS_FORMAT_ODT,
    GPSS_FORMAT_PDF,
    GPSS_FORMAT_MARKDOWN, /* with its figures in a folder beside it */
    GPSS_FORMAT_XLSX,     /* only the tables */
    GPSS_N_PAPER_FORMATS
} GpssPaperFormat;

/* Such as "docx". */
const char *gpss_paper_format_get_suffix(GpssPaperFormat format);
/* By the suffix, in any case. Fails with GPSS_ERROR_USAGE. */
bool gpss_paper_format_for_path(const char *path, GpssPaperFormat *format, GError **error);

typedef bool GpssPaperWriter(const GpssPaper *paper, const char *path, GCancellable *cancellable,
                             GError **error);

/* In the format that the suffix names. */
GpssPaperWriter gpss_paper_save;

GpssPaperWriter gpss_paper_save_pdf, gpss_paper_save_xlsx;

/* Whether its items carry the marks that Refresh goes by. */
bool gpss_paper_format_has_marks(GpssPaperFormat format);

/* For those formats: the files, with their marks, that would be saved as `path`. */
typedef GpssPackage *GpssPaperPacker(const GpssPaper *paper, const char *path,
                                     GCancellable *cancellable, GError **error);
GpssPaperPacker gpss_paper_pack;

GpssPaperPacker gpss_paper_pack_docx, gpss_paper_pack_odt, gpss_paper_pack_markdown;
