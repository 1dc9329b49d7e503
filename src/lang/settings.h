/* The settings of a model, as in GPSS World's dialog. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The sections of the standard report, in their order. */
typedef enum {
    GPSS_SECTION_GENERAL,
    GPSS_SECTION_NAMES,
    GPSS_SECTION_BLOCKS,
    GPSS_SECTION_FACILITIES,
    GPSS_SECTION_QUEUES,
    GPSS_SECTION_STORAGES,
    GPSS_SECTION_TABLES,
    GPSS_SECTION_CHAINS,
    GPSS_SECTION_XACT_GROUPS,
    GPSS_SECTION_NUMERIC_GROUPS,
    GPSS_SECTION_SWITCHES,
    GPSS_SECTION_SAVEVALUES,
    GPSS_SECTION_MATRICES,
    GPSS_SECTION_CEC,
    GPSS_SECTION_FEC,
    GPSS_N_SECTIONS
} GpssSection;

typedef struct {
    int32_t tie_stream; /* 0 leaves simultaneous events in the order they were scheduled */
    int32_t generate_stream, advance_stream, transfer_stream;
    bool gpss_world_faults;
    bool gpss_pc;
    bool swap_star_and_hash;
    bool stream_error_stops;
    bool missing_parameter_is_zero;
    bool plus_trace;
    bool automatic_reports;
    double integration_tolerance;
    int32_t decimals; /* 3 or 6 */
    bool sections[GPSS_N_SECTIONS];
} GpssSettings;

GpssSettings gpss_settings_default(void);

/* Sets one setting from text, as `--setting NAME=VALUE` and the project file give it. */
bool gpss_settings_set(GpssSettings *settings, const char *name, const char *value, GError **error);

/* The table of all settings, for help, preferences and the project file. */

typedef enum {
    GPSS_SETTING_BOOLEAN, /* "on" or "off" */
    GPSS_SETTING_INTEGER,
    GPSS_SETTING_REAL,
} GpssSettingType;

typedef struct {
    const char *name;        /* stable, such as "gpss-pc"; those of sections begin "report-" */
    const char *description; /* untranslated: pass it through _() */
    GpssSettingType type;
    double minimum, maximum, step; /* of a number; a step of 0 allows any value */
    size_t offset;                 /* in GpssSettings */
} GpssSettingInfo;

const GpssSettingInfo *gpss_settings_list(int32_t *count);
/* A boolean is 0 or 1. */
double gpss_settings_get_number(const GpssSettings *settings, const GpssSettingInfo *setting);
/* As gpss_settings_set() reads it. */
char *gpss_settings_dup_text(const GpssSettings *settings, const GpssSettingInfo *setting);
bool gpss_settings_equal(const GpssSettings *a, const GpssSettings *b);
