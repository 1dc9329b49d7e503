/* Each model under diagnostics/ must draw exactly the errors and warnings that its lines expect. */
#include "language/cases.h"

#include "lang/lint.h"

static const char *severity_name(GpssSeverity severity)
{
    return severity == GPSS_SEVERITY_ERROR ? "error" : "warning";
}

static GpssModel *translate(const Case *model, const char *text)
{
    g_autoptr(GpssFiles) files = gpss_files_new(model->folder, NULL);

    return gpss_model_new(text, model->name, &model->settings, files);
}

static char *list_expected(char **lines)
{
    g_autoptr(GRegex) mark = g_regex_new("expect (error|warning): ([a-z-]+)", 0, 0, NULL);
    GString *list = g_string_new(NULL);

    for (int i = 0; lines[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;

        for (g_regex_match(mark, lines[i], 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *found = g_match_info_expand_references(match, "\\1 \\2", NULL);
            g_string_append_printf(list, "%d %s; ", i + 1, found);
        }
    }
    return g_string_free(list, FALSE);
}

static char *list_found(const GpssLint *lint)
{
    GString *list = g_string_new(NULL);

    for (int32_t i = 0; i < lint->n_diagnostics; i++) {
        const GpssDiagnostic *found = &lint->diagnostics[i];
        assert_true(*found->message && *found->remedy && found->span.column >= 1);
        g_string_append_printf(list, "%d %s %s; ", found->span.line, severity_name(found->severity),
                               found->code);
    }
    return g_string_free(list, FALSE);
}

static char *apply_fix(const char *line, const GpssDiagnostic *diagnostic)
{
    const char *from = g_utf8_offset_to_pointer(line, diagnostic->fix_span.column - 1);

    return g_strdup_printf("%.*s%s%s", (int)(from - line), line, diagnostic->fix,
                           g_utf8_offset_to_pointer(from, diagnostic->fix_span.length));
}

/* A line "* fixed: TEXT" says how the first fix on the line above it must make that line begin. */
static void check_fix(const GpssLint *lint, char **lines, int32_t line, const char *expected)
{
    for (int32_t i = 0; i < lint->n_diagnostics; i++) {
        const GpssDiagnostic *found = &lint->diagnostics[i];
        if (found->fix && found->fix_span.line == line) {
            g_autofree char *fixed = g_strstrip(apply_fix(lines[line - 1], found));
            if (!g_str_has_prefix(fixed, expected))
                fail_msg("line %d was fixed to: %s", line, fixed);
            return;
        }
    }
    fail_msg("line %d has no fix", line);
}

static void test_case(void **state)
{
    const Case *source = *state;
    g_auto(GStrv) lines = g_strsplit(source->text, "\n", -1);
    g_autoptr(GpssModel) model = translate(source, source->text);
    g_autoptr(GpssLint) lint = gpss_lint_new(model);
    g_autofree char *expected = list_expected(lines);
    g_autofree char *found = list_found(lint);

    assert_string_equal(found, expected);
    for (int32_t i = 0; lines[i]; i++) {
        g_autofree char *fixed = line_dup_after(lines[i], "* fixed:");
        if (fixed)
            check_fix(lint, lines, i, fixed);
    }
}

int main(void)
{
    g_autoptr(GPtrArray) cases = cases_load("diagnostics");

    return cases_run("diagnostics", cases, test_case) != 0;
}
