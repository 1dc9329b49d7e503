/* A file's bytes as text, and back: plain text in any encoding, RTF, GPSS World's container. */
#pragma once

#include "source/disk.h"

typedef enum {
    GPSS_SOURCE_PLAIN,
    GPSS_SOURCE_RTF,           /* as WordPad saves it */
    GPSS_SOURCE_NATIVE_MODEL,  /* GPSS World's .gps */
    GPSS_SOURCE_NATIVE_REPORT, /* GPSS World's .gpr */
} GpssSourceKind;

/* How text is kept in a file. Plain data, apart from the reference to `header`. */
typedef struct {
    GpssSourceKind kind;
    const char *encoding; /* of plain text, as g_convert() names it; interned */
    bool has_bom;
    const char *line_end; /* "\n", "\r\n" or "\r"; static */
    GBytes *header;       /* of a container; NULL stands for the default one */
} GpssSourceFormat;

typedef struct {
    char *text; /* UTF-8 with LF line ends */
    GpssSourceFormat format;
} GpssSource;

/* An empty UTF-8 text. */
GpssSource *gpss_source_new(void);

/* `encoding` is the user's override for plain text, or NULL to detect it. Messages name the file.
 * A missing file gives G_IO_ERROR_NOT_FOUND, an unknown `encoding` GPSS_ERROR_USAGE, and
 * everything else GPSS_ERROR_FILE. */
GpssSource *gpss_source_load(const char *path, const char *encoding, GError **error);
/* The same for bytes in memory; `name` is for messages. */
GpssSource *gpss_source_decode(GBytes *bytes, const char *name, const char *encoding,
                               GError **error);

void gpss_source_free(GpssSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSource, gpss_source_free)

/* Fails with G_CONVERT_ERROR_ILLEGAL_SEQUENCE, naming the character and its line, if the encoding
 * lacks one. */
GBytes *gpss_source_encode(const GpssSourceFormat *format, const char *text, GError **error);

/* Encodes and writes. Before a container or RTF file is first overwritten, which drops its fonts
 * and colours, it is copied to PATH.bak. */
bool gpss_source_save(const GpssSourceFormat *format, const char *text, const char *path,
                      GError **error);
