/* A grid of shifts, which says how many of a server are on duty when, as two segments of the model.
 * The first keeps the timetable in a savevalue. In the second, one transaction for each unit holds
 * that unit while it is off duty, so nobody's service is cut short. */
#pragma once

#include "lang/building/rewrite.h"

enum {
    GPSS_ROTA_DAY = 1440, /* minutes */
    GPSS_ROTA_WEEK = 7,   /* days */
    GPSS_ROTA_MAX_ROWS = 96,
};

typedef struct {
    int from; /* the minute of the day */
    /* From Monday: values as in times.h, or NULL where nothing changes. */
    char *counts[GPSS_ROTA_WEEK];
} GpssRotaRow;

typedef struct {
    int unit;     /* of the model's time, in seconds */
    int start;    /* the minute of the day, on Monday, that is the model's time 0 */
    int n_days;   /* after which it repeats: 1 or GPSS_ROTA_WEEK */
    GArray *rows; /* GpssRotaRow */
} GpssRota;

/* Daily, in minutes, and with no rows. */
GpssRota *gpss_rota_new(void);
GpssRotaRow *gpss_rota_add_row(GpssRota *rota, int from);
void gpss_rota_free(GpssRota *rota);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRota, gpss_rota_free)

/* Such as "Mon", for 0. */
const char *gpss_rota_name_day(int day);

/* The first SEIZE, PREEMPT or ENTER of each server that has a name or a number. */
GPtrArray *gpss_rota_list_servers(const GpssRewrite *rewrite);

/* `server` is one of those. NULL if the text has no grid for it. */
GpssRota *gpss_rota_read(const GpssRewrite *rewrite, const GpssStatement *server);
/* Replaces any grid that it has. One with no counts removes it. */
void gpss_rota_write(GpssRewrite *rewrite, const GpssStatement *server, const GpssRota *rota);
/* A block of some other shift that holds that server; or NULL. */
const GpssStatement *gpss_rota_find_rival(const GpssRewrite *rewrite, const GpssStatement *server);
