/* A titled table of typed cells: what every panel, command and export passes around. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GPSS_CELL_EMPTY,
    GPSS_CELL_TEXT,
    GPSS_CELL_NUMBER,
} GpssCellKind;

typedef struct {
    GpssCellKind kind;
    int decimals; /* shown to people; 0 for counts, -1 for as many as the value needs */
    double number;
    char *text;
} GpssCell;

typedef struct {
    char *key;     /* stable and untranslated: the CSV heading and JSON member */
    char *heading; /* what people see */
    char *caption; /* a second line, such as the Ukrainian beside an English heading; or NULL */
} GpssColumn;

/* Built by one thread, then only read. */
typedef struct {
    char *title;
    GArray *columns; /* GpssColumn */
    GArray *cells;   /* GpssCell, row after row */
} GpssSheet;

GpssSheet *gpss_sheet_new(const char *title);
GpssSheet *gpss_sheet_ref(GpssSheet *sheet);
void gpss_sheet_unref(GpssSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSheet, gpss_sheet_unref)

/* Add all the columns first, then the cells from left to right. */
void gpss_sheet_add_column(GpssSheet *sheet, const char *key, const char *heading,
                           const char *caption);
void gpss_sheet_add_empty(GpssSheet *sheet);
/* NULL adds an empty cell. */
void gpss_sheet_add_text(GpssSheet *sheet, const char *text);
/* A value that is not finite adds an empty cell. */
void gpss_sheet_add_number(GpssSheet *sheet, double number, int decimals);

guint gpss_sheet_count_rows(const GpssSheet *sheet);
const GpssColumn *gpss_sheet_get_column(const GpssSheet *sheet, guint column);
const GpssCell *gpss_sheet_get_cell(const GpssSheet *sheet, guint row, guint column);

/* The cell as people read it: rounded, with a decimal comma in Ukrainian. */
char *gpss_cell_to_prose(const GpssCell *cell);

/* RFC 4180 with the keys as headings, and unrounded numbers with a decimal point. */
char *gpss_sheet_to_csv(const GpssSheet *sheet);
/* For the clipboard, as people read it. */
char *gpss_sheet_to_tsv(const GpssSheet *sheet);
char *gpss_sheet_to_html(const GpssSheet *sheet);
/* Aligned columns, for a terminal. */
char *gpss_sheet_to_text(const GpssSheet *sheet);

/* Appends one field, quoted if need be. Text that a spreadsheet would run as a formula gets an
 * apostrophe in front. */
void gpss_csv_append_text(GString *out, const char *text);
