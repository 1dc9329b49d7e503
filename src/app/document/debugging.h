/* What the debugger needs of a run, beyond run.h.
 *
 * Further signal: "breakpoint-hit", after the "updated" in which a breakpoint paused the run.
 * Further property: "busy". */
#pragma once

#include "app/document/run.h"
#include "debug/worker.h"

/* A step along a transaction takes the followed one. */
void wb_run_step(WbRun *self, GpssStepKind kind, bool backwards);
void wb_run_seek(WbRun *self, int64_t position);

/* Whether a statement, a seek or a step back is taking long. wb_run_stop() cuts it short. */
bool wb_run_is_busy(WbRun *self);

/* The transaction that the user chose to follow, or 0 for whichever moved last. Changing it emits
 * "followed". */
int64_t wb_run_get_followed(WbRun *self);
void wb_run_set_followed(WbRun *self, int64_t xact);

/* Why it paused, or why a step went nowhere; or NULL. */
const char *wb_run_get_remark(WbRun *self);
/* The line that has that block of the run in the text as it is now, if any. */
WbLine wb_run_find_block_line(WbRun *self, int32_t block);

/* Runs on the worker's thread, and gives NULL if it is cancelled. */
typedef gpointer (*WbQuestionFunc)(const GpssTimeline *timeline, int64_t argument,
                                   GCancellable *cancellable);

/* The run must not be idle. Finish with g_task_propagate_pointer(), which gives NULL if the run
 * was paused or abandoned meanwhile. */
void wb_run_ask(WbRun *self, WbQuestionFunc question, int64_t argument, GDestroyNotify free_answer,
                GAsyncReadyCallback callback, gpointer user_data);

/* Sets a breakpoint on the line, or changes its condition, which may be NULL. */
void wb_run_set_breakpoint(WbRun *self, WbLine line, const char *condition);
/* The first line, from that one on, that has a block in that file; or none. */
WbLine wb_run_find_breakpoint_line(WbRun *self, WbLine line);
/* The lines that have breakpoints, as WbLines, by file and then in order. */
GArray *wb_run_list_breakpoint_lines(WbRun *self);

/* GpssBreakpoint: those on no line, but on a time, a transaction or an expression. */
GArray *wb_run_get_other_breakpoints(WbRun *self);
void wb_run_add_other_breakpoint(WbRun *self, const GpssBreakpoint *breakpoint);
void wb_run_remove_other_breakpoint(WbRun *self, guint index);
void wb_run_clear_breakpoints(WbRun *self);

/* The debugger's watch list, as strings. It lasts as long as the document is open. */
GPtrArray *wb_run_get_watches(WbRun *self);
void wb_run_add_watch(WbRun *self, const char *expression);
void wb_run_remove_watch(WbRun *self, guint index);

/* Changes that name in the watches, and in the conditions of breakpoints. */
void wb_run_rename(WbRun *self, const char *old, const char *name);

/* False, with the first mistake and its remedy, unless it is one whole expression. */
bool wb_run_check_expression(WbRun *self, const char *expression, GError **error);
