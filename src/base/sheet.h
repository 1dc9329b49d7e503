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
void gpss_sheet_add_cell(GpssSheet *sheet, const GpssCell *cell);

/* A new sheet of `count` of its rows: those listed or, with NULL, the first. */
GpssSheet *gpss_sheet_pick_rows(const GpssSheet *sheet, const guint *rows, guint count);

guint gpss_sheet_count_rows(const GpssSheet *sheet);
const GpssColumn *gpss_sheet_get_column(const GpssSheet *sheet, guint column);
const GpssCell *gpss_sheet_get_cell(const GpssSheet *sheet, guint row, guint column);

/* The cell as people read it: rounded, with a decimal comma in Ukrainian. */
char *gpss_cell_to_prose(const GpssCell *cell);

typedef enum {
    GPSS_CSV_STANDARD,  /* RFC 4180, with a decimal point */
    GPSS_CSV_SEMICOLON, /* as spreadsheets read it where the decimal mark is a comma */
} GpssCsvDialect;

/* The one that the user's spreadsheet reads. */
GpssCsvDialect gpss_csv_get_local_dialect(void);

/* With the keys as headings, and unrounded numbers. */
char *gpss_sheet_to_csv_in(const GpssSheet *sheet, GpssCsvDialect dialect);
/* For scripts: in the standard dialect. */
char *gpss_sheet_to_csv(const GpssSheet *sheet);
/* For the clipboard: rounded as people read it, with the spreadsheet's decimal mark. */
char *gpss_sheet_to_tsv(const GpssSheet *sheet);
char *gpss_sheet_to_html(const GpssSheet *sheet);
/* Aligned columns, for a terminal. */
char *gpss_sheet_to_text(const GpssSheet *sheet);

/* Appends a line of CSV, in which NULL is an empty cell. Text that a spreadsheet would run as a
 * formula, or in the semicolon dialect take for a date, gets an apostrophe in front. */
void gpss_csv_append_row(GString *out, const GpssCell *const *cells, guint count,
                         GpssCsvDialect dialect);

/* A cell that borrows its text, for that function. */
#define GPSS_TEXT_CELL(string) (&(const GpssCell){.kind = GPSS_CELL_TEXT, .text = (char *)(string)})
