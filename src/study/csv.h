/* The cells of a CSV text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *text; /* without quotes, and without blanks round it */
    int line;   /* from 1 */
} GpssCsvCell;

typedef struct {
    GPtrArray *rows;    /* arrays of GpssCsvCell */
    int unclosed_quote; /* the line where it opens, or 0 */
} GpssCsv;

GpssCsv *gpss_csv_new(void);
/* The table frees the texts of the cells that are appended to the row. */
GArray *gpss_csv_add_row(GpssCsv *csv);
/* `text` is UTF-8 with LF line ends. Blank rows are left out, but for the last. */
GpssCsv *gpss_csv_parse(const char *text, char separator);
/* Its columns as rows. */
GpssCsv *gpss_csv_transpose(const GpssCsv *csv);
void gpss_csv_free(GpssCsv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssCsv, gpss_csv_free)

guint gpss_csv_count_cells(const GpssCsv *csv, guint row);
/* Past the end of its row, a cell is empty and has no place in the text. */
const GpssCsvCell *gpss_csv_get_cell(const GpssCsv *csv, guint row, guint column);

/* Whether it is a word such as "Total" or "Mean". */
bool gpss_csv_names_summary(const char *text);
/* Sets an error at that line of the file, or at none for 0. Returns false. */
G_GNUC_PRINTF(4, 5)
bool gpss_csv_refuse(const char *name, int line, GError **error, const char *format, ...);
