/* SPDX-License-Identifier: GPL-3.0-or-later */

/* libgpss: load a GPSS model, run it, and read its results.
 *
 * One thread uses a simulation at a time; different simulations share nothing. Text is UTF-8, and
 * a returned string lasts until the next call on the same simulation. */
#ifndef GPSS_H
#define GPSS_H

#include <stdint.h>

#ifndef GPSS_API
#define GPSS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GpssSimulation GpssSimulation;

/* The same numbers as the exit statuses of `gpss`. */
typedef enum {
    GPSS_STATUS_DONE = 0,
    GPSS_STATUS_MODEL_ERRORS = 1,
    GPSS_STATUS_USAGE = 2, /* a wrong argument, or a file that cannot be read */
    GPSS_STATUS_ERROR_STOP = 3,
    GPSS_STATUS_LIMIT = 4,
} GpssStatus;

typedef enum {
    GPSS_REPORT_AS_TEXT = 0,
    GPSS_REPORT_AS_JSON = 1,
    GPSS_REPORT_AS_CSV = 2,
} GpssReportFormat;

GPSS_API const char *gpss_version(void);

/* It has no model yet. */
GPSS_API GpssSimulation *gpss_simulation_new(void);
GPSS_API void gpss_simulation_free(GpssSimulation *simulation);

/* Each of these three holds for the models that are loaded after it. They are the options
 * --setting, --set, and --max-blocks with --timeout, where 0 means no limit. */
GPSS_API GpssStatus gpss_simulation_set_setting(GpssSimulation *simulation, const char *name,
                                                const char *value);
GPSS_API void gpss_simulation_set_constant(GpssSimulation *simulation, const char *name,
                                           double value);
GPSS_API void gpss_simulation_set_limits(GpssSimulation *simulation, int64_t blocks,
                                         double seconds);

/* Reads and translates any kind of file that `gpss` reads, in place of the model before. The
 * model may use the files of its folder, and takes the settings of its .workbench file. */
GPSS_API GpssStatus gpss_simulation_load_file(GpssSimulation *simulation, const char *path);
/* The same for text. Such a model reaches no files. */
GPSS_API GpssStatus gpss_simulation_load_text(GpssSimulation *simulation, const char *text);

/* Carries out the model's commands that have not run yet, and then `statements` unless NULL. */
GPSS_API GpssStatus gpss_simulation_run(GpssSimulation *simulation, const char *statements);

/* The value of an expression such as "QT$Line" at this moment. It does not change the run. */
GPSS_API GpssStatus gpss_simulation_evaluate(GpssSimulation *simulation, const char *expression,
                                             double *value);

/* The standard report of this moment, or NULL if no model is loaded. */
GPSS_API const char *gpss_simulation_get_report(GpssSimulation *simulation,
                                                GpssReportFormat format);

/* The errors, warnings and journal of the latest call that returned a status; never NULL. */
GPSS_API const char *gpss_simulation_get_messages(GpssSimulation *simulation);

#ifdef __cplusplus
}
#endif

#endif
