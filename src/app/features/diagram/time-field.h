/* A row of a form that gives a time in a problem statement's words, with its curve below. */
#pragma once

#include "app/features/diagram/form.h"
#include "lang/building/times.h"

typedef struct {
    GtkWidget *box;
    GtkDropDown *kind;
    GtkWidget *a, *between, *b;
    GtkWidget *curve; /* or NULL */
    GpssTimeKind shown;
    double first, second;
} WbTimeField;

void wb_time_field_add(WbTimeField *self, WbForm *form, const char *name, const GpssTime *time,
                       bool with_curve);
/* Also brings the row and its curve up to date. */
void wb_time_field_read(WbTimeField *self, const GpssNames *names, GpssTime *time);
