/* What is said of a row of a table, in words or in signs. */
#pragma once

#include "study/write-up.h"

typedef enum {
    GPSS_REMARK_BEST,
    GPSS_REMARK_TIED,
    GPSS_REMARK_MEETS,
    GPSS_REMARK_BARELY_MEETS,
    GPSS_REMARK_BREAKS,
    GPSS_REMARK_AGREES,
    GPSS_REMARK_DISAGREES,
    GPSS_REMARK_UNSTABLE,
    GPSS_REMARK_GROWING,
    GPSS_REMARK_ROUGH,
    GPSS_REMARK_FAILED,
    GPSS_N_REMARKS
} GpssRemark;

typedef struct {
    bool applies[GPSS_N_REMARKS];
    guint n_failed;
} GpssRemarks;

GpssRemarks gpss_remarks_on_point(const GpssStudyResults *results, guint index);

typedef struct {
    GpssSheet *sheet; /* NULL if it is to have no remarks */
    GpssRemarkForm form;
    bool has_sign[GPSS_N_REMARKS];
} GpssRemarkColumn;

/* Each form has its own place in a row. Call these at both; they act at the column's. */
void gpss_remarks_add_column(GpssRemarkColumn *column, GpssRemarkForm place);
void gpss_remarks_add_cell(GpssRemarkColumn *column, GpssRemarkForm place,
                           const GpssRemarks *remarks);
/* A paragraph on the signs that its cells have, if any. */
void gpss_remarks_explain_signs(const GpssRemarkColumn *column, GpssStudySection *section);
