/* What the editor does after each change: translate the text and lint it. */
#include "lang/lint.h"

#include <stdio.h>
#include <time.h>

enum {
    SEGMENT_LINES = 20,
    REPEATS = 5
};

/* Each @ becomes the number of the segment. */
static const char segment[] = "* Дільниця @\n"
                              "Pace@  FUNCTION  RN1,C4\n"
                              "0,0/.5,.69/.9,2.3/.999,7\n"
                              "Bays@  STORAGE   3\n"
                              "Cost@  VARIABLE  Q$Line@#2+X$Done@/(1+N$Away@)\n"
                              "       GENERATE  10,FN$Pace@ ; надходження\n"
                              "       TEST L    Q$Line@,5,Away@\n"
                              "       ASSIGN    Size,(DUniform(1,1,3))\n"
                              "       QUEUE     Line@\n"
                              "       ENTER     Bays@,P$Size\n"
                              "       DEPART    Line@\n"
                              "Redo@  SEIZE     Desk@\n"
                              "       ADVANCE   (Exponential(1,0,4))\n"
                              "       RELEASE   Desk@\n"
                              "       TRANSFER  .1,,Redo@\n"
                              "       LEAVE     Bays@,P$Size\n"
                              "       SAVEVALUE Done@+,V$Cost@\n"
                              "       ADVANCE   5,2\n"
                              "       TERMINATE 1\n"
                              "Away@  TERMINATE\n";

static char *make_model(int lines)
{
    g_auto(GStrv) pieces = g_strsplit(segment, "@", -1);
    GString *text = g_string_new(NULL);

    for (int i = 0; i < lines / SEGMENT_LINES; i++) {
        g_autofree char *number = g_strdup_printf("%d", i);
        g_autofree char *one = g_strjoinv(number, pieces);
        g_string_append(text, one);
    }
    return g_string_free(text, FALSE);
}

static bool measure(int lines, const char *target)
{
    g_autofree char *text = make_model(lines);
    double best = G_MAXDOUBLE;

    for (int i = 0; i < REPEATS; i++) {
        clock_t start = clock();
        g_autoptr(GpssModel) model = gpss_model_new(text, "bench", NULL, NULL);
        g_autoptr(GpssLint) lint = gpss_lint_new(model);
        double milliseconds = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;

        if (lint->n_diagnostics > 0)
            return false;
        best = MIN(best, milliseconds);
    }
    printf("%7d lines: %7.1f ms of CPU (target: %s)\n", lines, best, target);
    return true;
}

int main(void)
{
    return !(measure(1000, "16 ms") && measure(10000, "150 ms") &&
             measure(100000, "ten times the one before"));
}
