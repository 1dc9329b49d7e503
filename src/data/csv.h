/* The cells of a CSV text, or of a workbook's sheet as if it had been saved as CSV. */
#pragma once

#include "base/number.h"

#include <glib.h>

enum {
    /* Progress is told after so many. A cancelled job gets only the rows that were parsed by then.
     */
    GPSS_CSV_ROWS_IN_STEP = 4096
};

typedef struct {
    const char *text;
    int line;
} GpssCsvCell;

/* Built by one thread, then only read. Blank rows are left out. */
typedef struct {
    char *file, *sheet; /* as messages name them; a text has the sheet "" */
    char separator;     /* 0 in a workbook */
    guint n_rows, width;
    gsize n_bytes;      /* about what it would take as a file */
    int unclosed_quote; /* the line where it opens, or 0 */

    GStringChunk *texts;
    GArray *cells;  /* GpssCsvCell, row after row */
    GArray *starts; /* guint: where each row begins among them, and the last ends */
} GpssCsv;

GpssCsv *gpss_csv_new(const char *file, const char *sheet, char separator);
void gpss_csv_add_cell(GpssCsv *csv, const char *text, int line);
void gpss_csv_end_row(GpssCsv *csv);
/* `text` is UTF-8 with LF line ends. */
GpssCsv *gpss_csv_parse(const char *text, const char *file, char separator);
/* Its columns as rows. */
GpssCsv *gpss_csv_transpose(const GpssCsv *csv);
GpssCsv *gpss_csv_ref(GpssCsv *csv);
void gpss_csv_unref(GpssCsv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssCsv, gpss_csv_unref)

guint gpss_csv_count_cells(const GpssCsv *csv, guint row);
/* On one line, without quotes or blanks round it. Outside the table, a cell is empty. */
const char *gpss_csv_get_text(const GpssCsv *csv, guint row, guint column);
/* In the text, or the row's number in a workbook; from 1. */
int gpss_csv_get_line(const GpssCsv *csv, guint row, guint column);

/* Sets an error at that line of the file, or at none for 0. Returns NULL. */
G_GNUC_PRINTF(4, 5)
void *gpss_csv_refuse(const GpssCsv *csv, int line, GError **error, const char *format, ...);
/* Refuses a row that goes on beyond the heading, as when decimal commas have split its numbers. */
bool gpss_csv_check_width(const GpssCsv *csv, guint row, guint heading, GError **error);

/* The decimal marks that a table's numbers use beyond doubt. They tell what 1,234 means in it. */
typedef struct {
    bool point, comma;
} GpssDecimalMarks;

void gpss_decimal_marks_note(GpssDecimalMarks *marks, GpssNumberReading number);
/* `name` is what a message calls the cell. */
bool gpss_csv_read_number(const GpssCsv *csv, guint row, guint column, const char *name,
                          GpssDecimalMarks marks, double *value, GError **error);

/* Whether it is a number, a date or a time. */
bool gpss_csv_is_value(const char *text);
/* Whether it is a word such as "Total" or "Mean". */
bool gpss_csv_names_summary(const char *text);
