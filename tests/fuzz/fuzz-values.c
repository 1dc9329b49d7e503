#include "base/number.h"
#include "fuzz/targets.h"
#include "study/study.h"

#include <math.h>

static void check_number(const char *typed)
{
    double value, again;

    if (!gpss_number_parse(typed, &value)) {
        g_free(gpss_number_explain_refusal(typed, "refused"));
        return;
    }
    g_assert_true(isfinite(value));
    g_assert_true(gpss_number_parse(gpss_number_editable(value).text, &again));
    g_assert_cmpfloat(fabs(again - value), <=, value == trunc(value) ? 0 : fabs(value) * 1e-14);
}

/* A list is refused with a reason, or gives finite numbers, no more than a study can take. */
void fuzz_values(const char *data, gsize size)
{
    g_autofree char *typed = g_utf8_make_valid(data, -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) values = gpss_study_parse_values(typed, &error);

    check_number(typed);
    g_assert_true(!values != !error);
    if (!values)
        return;
    g_assert_cmpuint(values->len, >, 0);
    g_assert_cmpuint(values->len, <=, GPSS_STUDY_MAX_POINTS);
    for (guint i = 0; i < values->len; i++)
        g_assert_true(isfinite(g_array_index(values, double, i)));
}
