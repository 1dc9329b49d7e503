/* Supplies one chart at a time with the data of a document's run. What the run's snapshots lack
 * is collected by replays on other threads.
 *
 * Signal: "changed", when a replay has ended and building again would give more. */
#pragma once

#include "app/document/run.h"
#include "figure/chart/run/run-chart.h"
#include "figure/chart/scale.h"

#define WB_TYPE_CHART_FEED (wb_chart_feed_get_type())
G_DECLARE_FINAL_TYPE(WbChartFeed, wb_chart_feed, WB, CHART_FEED, GObject)

WbChartFeed *wb_chart_feed_new(void);

/* The best chart that there are data for; it sets about getting any that are missing. NULL
 * without an error means that there are none yet. */
GpssRunChart *wb_chart_feed_build(WbChartFeed *self, WbDocument *document,
                                  const GpssChartSpec *spec, GError **error);
/* Sets about getting a plot between those times in finer detail, if it is too coarse for them. */
void wb_chart_feed_look_at(WbChartFeed *self, WbRun *run, GpssRange times);
bool wb_chart_feed_is_busy(WbChartFeed *self);

/* The run has begun anew or gone further. With `keep`, the old data stand in for the new until
 * those come, so that the picture does not blink in live mode. */
void wb_chart_feed_outdate(WbChartFeed *self, bool keep);
/* Stops its replays and forgets its data. */
void wb_chart_feed_clear(WbChartFeed *self);
