/* The columns of measurements in a spreadsheet as people save it. */
#pragma once

#include "data/spreadsheet.h"

typedef enum {
    GPSS_DATA_NUMBERS,
    GPSS_DATA_DURATIONS,  /* such as 0:03:25 */
    GPSS_DATA_TIMESTAMPS, /* times of day, with their dates in the same column, another or none */
} GpssDataKind;

typedef struct {
    const char *sheet; /* empty in a text */
    int number;        /* in its sheet, from 1 */
    const char *title; /* empty if it has none */
    GpssDataKind kind;

    const GpssCsv *cells;
    guint title_row, first_row; /* both 0 if the sheet has no headings */
    int dates;                  /* the number of the column that dates its rows, or 0 */
} GpssDataHeading;

/* Immutable, and shared between threads. */
typedef struct {
    GArray *columns;   /* GpssDataHeading, of all sheets: at least one */
    GPtrArray *sheets; /* GpssCsv */
} GpssDataFile;

/* `encoding` and `cancellable` may be NULL. All messages give the line, the cell and the remedy. */
GpssDataFile *gpss_data_file_load(const char *path, const char *encoding, GCancellable *cancellable,
                                  GError **error);
/* From pasted text. `name` is for messages. */
GpssDataFile *gpss_data_file_parse(const char *text, const char *name, GError **error);
/* Takes the sheets over. NULL gives NULL. */
GpssDataFile *gpss_data_file_new(GPtrArray *sheets, GError **error);
GpssDataFile *gpss_data_file_ref(GpssDataFile *file);
void gpss_data_file_unref(GpssDataFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssDataFile, gpss_data_file_unref)

const GpssDataHeading *gpss_data_file_get_heading(const GpssDataFile *file, int index);
/* The index of a column in `sheet` or, for NULL, in the first sheet that has it; or -1. `wanted` is
 * a heading, with or without its unit, or a number from 1; or NULL if there is no choice. */
int gpss_data_file_find(const GpssDataFile *file, const char *sheet, const char *wanted,
                        GError **error);

/* What the user says about cells that can be read in two ways. Zeros leave it to the cells. */
typedef enum {
    GPSS_DATES_GUESSED,
    GPSS_DATES_DAY_FIRST,
    GPSS_DATES_MONTH_FIRST,
} GpssDateOrder;

typedef enum {
    GPSS_TIMES_GUESSED,
    GPSS_TIMES_CLOCK,
    GPSS_TIMES_HOURS,   /* durations, with 3:25 as hours and minutes */
    GPSS_TIMES_MINUTES, /* and as minutes and seconds */
} GpssTimesForm;

typedef struct {
    GpssDateOrder dates;
    GpssTimesForm times;
    int unit; /* of durations, in seconds; 0 for a minute */
} GpssDataReading;

/* The domain of an error that one of those choices would settle. */
#define GPSS_DATA_DOUBT (gpss_data_doubt_quark())
GQuark gpss_data_doubt_quark(void);

typedef enum {
    GPSS_DATA_DOUBT_DATES,
    GPSS_DATA_DOUBT_TIMES,
} GpssDataDoubt;

typedef struct {
    char *heading; /* empty if it has none */
    /* Doubles, in the order of the rows. Timestamps are in seconds from some midnight. */
    GArray *values;
    GPtrArray *notes; /* sentences on what was left out or assumed */
    GpssDataKind kind;
} GpssDataColumn;

/* `reading` may be NULL. */
GpssDataColumn *gpss_data_file_read(const GpssDataFile *file, int index,
                                    const GpssDataReading *reading, GError **error);
/* All three steps in one, for a column of numbers or durations. */
GpssDataColumn *gpss_data_column_load(const char *path, const char *wanted, GError **error);
void gpss_data_column_free(GpssDataColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssDataColumn, gpss_data_column_free)

/* Whether a cell is empty, or has a mark such as "n/a". */
bool gpss_data_is_gap(const char *text);
