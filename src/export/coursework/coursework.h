/* The coursework document. Every number and figure in it is made afresh from the model's text.
 *
 *     GpssCoursework wanted = {recipe, project, .topics = GPSS_ALL_TOPICS};
 *     g_autoptr(GpssPaper) paper = gpss_coursework_export(&wanted, "lab.docx", NULL, &error);
 */
#pragma once

#include "export/coursework/catalogue.h"
#include "export/formats.h"

/* The parts of the document, in their order. */
typedef enum {
    GPSS_TOPIC_SCHEME,
    GPSS_TOPIC_DEFINITIONS,
    GPSS_TOPIC_DIAGRAM,
    GPSS_TOPIC_LISTING,
    GPSS_TOPIC_TABLES,
    GPSS_TOPIC_REPORT,
    GPSS_TOPIC_CHARTS,
    GPSS_TOPIC_COMPARISONS,
    GPSS_TOPIC_STUDIES,
    GPSS_N_TOPICS
} GpssTopic;

typedef guint GpssTopics;
#define GPSS_TOPIC_BIT(topic) (1U << (topic))
#define GPSS_ALL_TOPICS (GPSS_TOPIC_BIT(GPSS_N_TOPICS) - 1)

enum {
    GPSS_MAX_CHAPTER = 99
};

/* Stable, such as "q-scheme". */
const char *gpss_topic_get_key(GpssTopic topic);
/* In the user's language. */
const char *gpss_topic_get_title(GpssTopic topic);
/* From keys parted by commas. Fails with GPSS_ERROR_USAGE. */
bool gpss_topics_parse(const char *text, GpssTopics *topics, GError **error);
/* Those that have something to give in that format. */
GpssTopics gpss_topics_for_format(GpssPaperFormat format);
/* Whether any of them shows the results of the model's own run. */
bool gpss_topics_need_run(GpssTopics topics);

typedef struct {
    GpssRecipe *recipe; /* its model must have no errors */
    const GpssProject *project;
    GpssTopics topics;
    GpssTopics expected; /* if one of these has nothing to show, the user is warned */
    guint chapter;       /* or 0 */
    GpssStyle figure_style;
    GpssRunListener listener;
} GpssCoursework;

/* Any thread may call it, while no other changes the project. The runs write no files. An error
 * stop or a limit in the model's own run fails it; a chart, a kept run or a study that cannot be
 * made is left out with a warning. */
GpssPaper *gpss_coursework_export(const GpssCoursework *wanted, const char *path,
                                  GCancellable *cancellable, GError **error);
