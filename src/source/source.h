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

#define GPSS_DEFAULT_CODE_PAGE "CP1251"

/* Plain text is UTF-16 if a byte order mark says so, UTF-8 if it is valid as that, and otherwise
 * in this code page. Like the language, it is one preference for the whole program. An unknown
 * name gives GPSS_ERROR_USAGE. */
bool gpss_source_set_code_page(const char *name, GError **error);
const char *gpss_source_get_code_page(void);

bool gpss_encoding_is_unicode(const char *encoding);

/* Turns every kind of line break in UTF-8 text into LF. False if there was none to turn. */
bool gpss_unify_line_ends(char *text);

/* An empty UTF-8 text. */
GpssSource *gpss_source_new(void);

/* `encoding` is the user's override for plain text, or NULL. Messages name the file.
 * A missing file gives G_IO_ERROR_NOT_FOUND, an unknown `encoding` GPSS_ERROR_USAGE, and
 * everything else GPSS_ERROR_FILE. */
GpssSource *gpss_source_load(const char *path, const char *encoding, GError **error);
/* The same for bytes in memory; `name` is for messages. */
GpssSource *gpss_source_decode(GBytes *bytes, const char *name, const char *encoding,
                               GError **error);

void gpss_source_free(GpssSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSource, gpss_source_free)

/* Fails with G_CONVERT_ERROR_ILLEGAL_SEQUENCE, naming the character and its line, if the encoding
 * lacks one; and with that code too if the bytes would read back as other letters. */
GBytes *gpss_source_encode(const GpssSourceFormat *format, const char *text, GError **error);

/* Encodes and writes, unless the file would be too large to open again. A container or RTF file
 * that holds more than its text, such as fonts or footnotes, is first copied to PATH.bak, or to
 * PATH.2.bak and so on if that is taken. */
bool gpss_source_save(const GpssSourceFormat *format, const char *text, const char *path,
                      GError **error);

/* Whether it is a .txt that begins with a report. One that follows a listing does not count. */
bool gpss_file_is_text_report(const char *path);
