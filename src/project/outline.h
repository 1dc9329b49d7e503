/* The project's "outline": what its document holds, and in what order. docs/project-file.md has the
 * format. */
#pragma once

#include "project/project.h"

typedef enum {
    GPSS_LINE_ITEM, /* its text is a key of export/coursework/catalogue.h */
    GPSS_LINE_CHAPTER,
    GPSS_LINE_HEADING, /* like a chapter, but with no number */
    GPSS_LINE_APPENDIX,
    GPSS_LINE_FRONT, /* a heading that the contents do not list */
    GPSS_LINE_SECTION,
    GPSS_LINE_PROMPT, /* what the author is to write there */
    GPSS_LINE_TEXT,
    GPSS_LINE_TITLE_PAGE, /* its head, title, names and foot, parted by empty lines */
    GPSS_LINE_CONTENTS,   /* its text is their heading */
} GpssLineKind;

typedef enum {
    GPSS_OUTLINE_LAB,
    GPSS_OUTLINE_PAPER,
    GPSS_OUTLINE_SUMMARY,
    GPSS_N_OUTLINES
} GpssOutlineStart;

/* Untranslated; NULL after the last. */
extern const char *const gpss_line_kind_names[], *const gpss_outline_start_names[];

typedef struct {
    GpssLineKind kind;
    char *text;
} GpssOutlineLine;

/* Until the user arranges it, an outline has no lines, and follows its start as the model grows. */
typedef struct {
    GpssOutlineStart start;
    char *title;      /* NULL for the usual one */
    char *title_page; /* for the lines that the start will give; or NULL */
    bool is_arranged;
    GArray *lines;    /* GpssOutlineLine */
    GPtrArray *added; /* keys that have yet to be given a line */
} GpssOutline;

GpssOutline *gpss_outline_new_for_start(GpssOutlineStart start);
GpssOutline *gpss_outline_copy(const GpssOutline *outline);
void gpss_outline_free(GpssOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssOutline, gpss_outline_free)

static inline GpssOutlineLine *gpss_outline_get_line(const GpssOutline *outline, guint index)
{
    return &g_array_index(outline->lines, GpssOutlineLine, index);
}

void gpss_outline_insert(GpssOutline *outline, guint index, GpssLineKind kind, const char *text);
void gpss_outline_append(GpssOutline *outline, GpssLineKind kind, const char *text);
/* The first line of that kind, with that text unless it is NULL; or -1. */
int gpss_outline_find(const GpssOutline *outline, GpssLineKind kind, const char *text);

/* 1 for what begins a chapter or a page like one, 2 for a section, and 3 for the rest. */
int gpss_line_kind_get_level(GpssLineKind kind);
/* One past the last line that comes under that one. */
guint gpss_outline_find_end(const GpssOutline *outline, guint index);
/* Moves a line one step: a heading past its neighbour, each with what is under it, and any other
 * line past one line. Gives where it is now. */
guint gpss_outline_move(GpssOutline *outline, guint index, bool down);

/* What to keep of `given`, whose lines were `before` and which the user has made `after`. Filling
 * in the title page does not arrange an outline. */
GpssOutline *gpss_outline_revise(const GpssOutline *given, const GpssOutline *before,
                                 const GpssOutline *after);

/* NULL if the project has none. */
GpssOutline *gpss_project_dup_outline(const GpssProject *project);
void gpss_project_set_outline(GpssProject *project, const GpssOutline *outline);
