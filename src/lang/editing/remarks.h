/* What an author says about a model on lines that hold nothing but a comment. */
#pragma once

#include "lang/model.h"

typedef struct {
    char *text;    /* without the comment's mark and any rule around it; never empty */
    GpssSpan span; /* of that text */
    /* If it is a legend, as in "X$Lost - customers who left", the name and the words after it. */
    char *name;
    const char *meaning;
    bool is_ruled; /* set off by a rule of dashes, stars or the like, on its line or next to it */
} GpssRemark;

typedef struct GpssRemarks GpssRemarks;

/* Statements that were commented out are no remarks. */
GpssRemarks *gpss_remarks_new(const GpssModel *model);
void gpss_remarks_free(GpssRemarks *remarks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRemarks, gpss_remarks_free)

/* GpssRemark, by file and line. */
const GPtrArray *gpss_remarks_list(const GpssRemarks *remarks);
/* NULL if that line, counted from 1, has none. */
const GpssRemark *gpss_remarks_get(const GpssRemarks *remarks, int32_t file, int32_t line);
/* The text of a line that the file has. */
const char *gpss_remarks_get_line(const GpssRemarks *remarks, int32_t file, int32_t line);
