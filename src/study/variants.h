/* A teacher's table of variants. Immutable once shared. */
#pragma once

#include "lang/model.h"

typedef struct {
    GPtrArray *names;   /* of the constants that the columns set */
    char *label_name;   /* the heading of the column that names the variants, or NULL */
    GPtrArray *labels;  /* one for each row: that column's text, or else the row's number */
    GArray *values;     /* doubles, row after row */
    GPtrArray *ignored; /* the headings of other columns, which name no constant */
} GpssVariants;

GpssVariants *gpss_variants_new(void);
GpssVariants *gpss_variants_ref(GpssVariants *variants);
void gpss_variants_unref(GpssVariants *variants);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssVariants, gpss_variants_unref)
