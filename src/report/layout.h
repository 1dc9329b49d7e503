/* The one description of the standard report. The classic text, its reader, JSON, CSV, the panel
 * and the exports all follow it. */
#pragma once

#include "base/sheet.h"
#include "lang/settings.h"
#include "lang/words.h"

/* A GpssSection, or one of the lists below that hang from a section's rows. The first cell of a
 * row in such a list repeats that of the row it hangs from, and the order is the same. */
typedef int GpssPart;

enum {
    GPSS_PART_NONE = -1,
    GPSS_PART_CLASSES = GPSS_N_SECTIONS,
    GPSS_PART_ELEMENTS,
    GPSS_PART_CEC_PARAMETERS,
    GPSS_PART_FEC_PARAMETERS,
    GPSS_N_PARTS
};

typedef enum {
    GPSS_FIELD_NAME,
    GPSS_FIELD_COUNT,
    GPSS_FIELD_REAL,
    GPSS_FIELD_SHARE, /* a real from 0 to 1 */
    GPSS_FIELD_LIMIT, /* a real, or empty for an open end */
    GPSS_FIELD_VALUE, /* a number, a string, or empty for UNSPECIFIED */
} GpssFieldKind;

typedef struct {
    const char *key, *heading;
    GpssFieldKind kind;
    /* In the classic text: the blanks before it, and its width, negative if it is left-aligned. */
    int gap, width;
    /* The expression that gives it, with @ for the entity; or NULL. */
    const char *expression;
    /* To be translated. {key} in an explanation stands for that cell of the row. */
    const char *caption, *explanation;
} GpssField;

typedef struct {
    const char *key;
    const char *title;           /* to be translated */
    const char *classic_heading; /* NULL for a list that hangs from a section */
    GpssEntityKind entity;       /* what the first cell names */
    const GpssField *fields;
    guint n_fields;
    int name_field; /* the one that tells a row from its neighbours, or -1 for the general row */
    GpssPart list;  /* what hangs from its rows, or NONE */
} GpssPartLayout;

const GpssPartLayout *gpss_part_get_layout(GpssPart part);

/* The section that a list hangs from; a section is its own. */
GpssSection gpss_part_get_section(GpssPart part);

/* The column with that key, or -1. */
int gpss_part_find_field(GpssPart part, const char *key);

/* A sheet with the part's title and columns, and no rows yet. */
GpssSheet *gpss_part_new_sheet(GpssPart part);
