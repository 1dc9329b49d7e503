/* The gestures of the Q-scheme. A part is what a problem statement would call one thing, and goes
 * by the number of its first block: its GENERATE, QUEUE, SEIZE, ENTER, ADVANCE, TRANSFER, TEST,
 * GATE or TERMINATE. */
#pragma once

#include "lang/building/run-length.h"
#include "lang/building/times.h"

typedef enum {
    GPSS_PART_KIND_SOURCE,
    GPSS_PART_KIND_QUEUE,
    GPSS_PART_KIND_SERVER,
    GPSS_PART_KIND_DELAY,
    GPSS_PART_KIND_BRANCH,
    GPSS_PART_KIND_REFUSAL,
    GPSS_PART_KIND_EXIT,
    GPSS_N_PART_KINDS
} GpssPartKind;

/* What its form holds. The values are as in times.h, and NULL where there is none. */
typedef struct {
    GpssPartKind kind;
    char *name;    /* of a queue or a server; only a new one can be given another */
    bool has_time; /* a source, a delay, or a server that has one ADVANCE */
    GpssTime time;
    char *priority;    /* source */
    GpssRunLength run; /* source */
    char *limit;       /* queue, refusal: how many may wait */
    char *channels;    /* server */
    bool breaks;       /* server */
    GpssTime working, repair;
    char *percentage; /* branch: of those who turn aside */
} GpssPartForm;

/* An arrow of the scheme, between two parts. Both are 0 for the empty canvas. */
typedef struct {
    int32_t from, to;
} GpssArrowPlace;

/* Filled in for a new part at that place. */
GpssPartForm *gpss_part_form_new(GpssRewrite *rewrite, GpssPartKind kind, GpssArrowPlace place);
/* NULL, after refusing the gesture, if that block begins no part that a form can show. */
GpssPartForm *gpss_part_form_read(GpssRewrite *rewrite, int32_t number);
void gpss_part_form_free(GpssPartForm *form);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssPartForm, gpss_part_form_free)

void gpss_insert_part(GpssRewrite *rewrite, const GpssPartForm *form, GpssArrowPlace place);
/* Writes only what differs. */
void gpss_change_part(GpssRewrite *rewrite, int32_t number, const GpssPartForm *form);
void gpss_delete_part(GpssRewrite *rewrite, int32_t number);
/* Those who leave the one part, or are turned away or aside by it, then go to the other. */
void gpss_join_parts(GpssRewrite *rewrite, GpssArrowPlace place);

/* The branch that sends customers along the arrow, or 0. */
int32_t gpss_find_branch(const GpssRewrite *rewrite, GpssArrowPlace place);
