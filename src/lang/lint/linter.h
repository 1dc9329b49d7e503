/* What the passes of lint share. A warning must be true: a pass that cannot tell stays silent. */
#pragma once

#include "lang/flow.h"
#include "lang/notes.h"

enum {
    GPSS_LINTER_PARAMETERS = 1000 /* those numbered from here up go unchecked */
};

typedef struct {
    const GpssModel *model;
    const GpssFlow *flow;
    const GpssNames *names;
    GpssNotes *notes;
    /* Words of statements with errors and of PLUS strings, where names may be defined unseen. */
    GHashTable *unseen;
    int32_t guesses_left;   /* bounds the search for nearest names */
    const GPtrArray *nodes; /* of all the expressions */
    bool has_undefined_label, includes_command_file;
    bool reads_indirectly;                     /* a variable or function, through a parameter */
    bool numbers_unknown[GPSS_N_ENTITY_KINDS]; /* one is defined under a computed number */
    bool sets_parameter[GPSS_LINTER_PARAMETERS];
} GpssLinter;

/* As the user wrote it; it lives as long as the notes. */
const char *gpss_linter_quote(GpssLinter *linter, GpssSpan span);

typedef void GpssExprCheck(GpssLinter *linter, const GpssExpr *expr);
/* Calls `check` on every node of every expression of the model. */
void gpss_linter_visit_expressions(GpssLinter *linter, GpssExprCheck *check);

/* Offers the nearest name that `fits`, if there is one, as the remedy of the last warning. */
typedef bool GpssNameFilter(const GpssName *name, GpssEntityKind kind);
bool gpss_linter_suggest(GpssLinter *linter, const char *name, GpssSpan span, GpssEntityKind kind,
                         GpssNameFilter *fits);

void gpss_lint_names(GpssLinter *linter);
void gpss_lint_operands(GpssLinter *linter);
void gpss_lint_commands(GpssLinter *linter);
void gpss_lint_seeds(GpssLinter *linter);
void gpss_lint_thousandths(GpssLinter *linter);
/* These need the whole model, so it must have no errors. */
void gpss_lint_parameters(GpssLinter *linter);
void gpss_lint_paths(GpssLinter *linter);
void gpss_lint_holding(GpssLinter *linter);
