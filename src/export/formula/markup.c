#include "export/formula/markup.h"

#include <math.h>

/* What stands before the first part of a group, between its parts, and after the last. */
typedef struct {
    const char *before, *between, *after;
} Wrapping;

typedef struct Notation Notation;
struct Notation {
    const Wrapping *wrappings; /* by kind */
    void (*append_token)(GString *out, const GpssFormula *token, const Notation *notation);
    double size;
};

static void append_formula(GString *out, const GpssFormula *formula, const Notation *notation)
{
    if (formula->text) {
        notation->append_token(out, formula, notation);
        return;
    }
    const Wrapping *wrapping = &notation->wrappings[formula->kind];
    g_string_append(out, wrapping->before);
    for (guint i = 0; i < formula->parts->len; i++)
        append_formula(g_string_append(out, i ? wrapping->between : ""),
                       gpss_formula_get_part(formula, i), notation);
    g_string_append(out, wrapping->after);
}

/* A word is normal text, lest a reader take its letters for operators or keywords. */
static void append_omml_token(GString *out, const GpssFormula *token, const Notation *notation)
{
    g_autofree char *run = g_markup_printf_escaped(
        "<w:rPr><w:rFonts w:ascii=\"Cambria Math\" w:hAnsi=\"Cambria Math\"/>"
        "<w:sz w:val=\"%d\"/></w:rPr><m:t xml:space=\"preserve\">%s</m:t></m:r>",
        (int)lround(notation->size * 2), token->text);
    g_string_append(out,
                    token->kind == GPSS_FORMULA_WORD ? "<m:r><m:rPr><m:nor/></m:rPr>" : "<m:r>");
    g_string_append(out, run);
}

void gpss_formula_append_omml(GString *out, const GpssFormula *formula, double size)
{
    static const Wrapping wrappings[] = {
        [GPSS_FORMULA_ROW] = {"", "", ""},
        [GPSS_FORMULA_BRACKETS] = {"<m:d><m:e>", "", "</m:e></m:d>"},
        [GPSS_FORMULA_ROOT] = {"<m:rad><m:radPr><m:degHide m:val=\"1\"/></m:radPr><m:deg/><m:e>",
                               "", "</m:e></m:rad>"},
        [GPSS_FORMULA_FRACTION] = {"<m:f><m:num>", "</m:num><m:den>", "</m:den></m:f>"},
        [GPSS_FORMULA_POWER] = {"<m:sSup><m:e>", "</m:e><m:sup>", "</m:sup></m:sSup>"},
    };
    g_string_append(out, "<m:oMathPara xmlns:m=\"http://schemas.openxmlformats.org/"
                         "officeDocument/2006/math\"><m:oMath>");
    append_formula(out, formula, &(Notation){wrappings, append_omml_token, size});
    g_string_append(out, "</m:oMath></m:oMathPara>");
}

static void append_mathml_token(GString *out, const GpssFormula *token, const Notation *notation)
{
    static const char *const tags[] = {[GPSS_FORMULA_NUMBER] = "mn",
                                       [GPSS_FORMULA_LETTER] = "mi",
                                       [GPSS_FORMULA_WORD] = "mtext",
                                       [GPSS_FORMULA_SIGN] = "mo"};
    const char *tag = tags[token->kind];
    g_autofree char *element = g_markup_printf_escaped("<%s>%s</%s>", tag, token->text, tag);
    g_string_append(out, element);
}

void gpss_formula_append_mathml(GString *out, const GpssFormula *formula, double size)
{
    static const Wrapping wrappings[] = {
        [GPSS_FORMULA_ROW] = {"<mrow>", "", "</mrow>"},
        [GPSS_FORMULA_BRACKETS] =
            {"<mrow><mo fence=\"true\" form=\"prefix\" stretchy=\"true\">(</mo>", "",
             "<mo fence=\"true\" form=\"postfix\" stretchy=\"true\">)</mo></mrow>"},
        [GPSS_FORMULA_ROOT] = {"<msqrt>", "", "</msqrt>"},
        [GPSS_FORMULA_FRACTION] = {"<mfrac>", "", "</mfrac>"},
        [GPSS_FORMULA_POWER] = {"<msup>", "", "</msup>"},
    };
    g_string_append_printf(out,
                           "<math xmlns=\"http://www.w3.org/1998/Math/MathML\" display=\"block\">"
                           "<mstyle mathsize=\"%dpt\">",
                           (int)size);
    append_formula(out, formula, &(Notation){wrappings, append_mathml_token});
    g_string_append(out, "</mstyle></math>");
}

static void append_tex_word(GString *out, const char *word)
{
    g_string_append(out, "\\text{");
    for (const char *at = word; *at; at++) {
        if (strchr("\\^~<>`", *at))
            g_string_append_printf(out, "}\\char\"%02X{}\\text{", (guint)*at);
        else
            g_string_append_printf(out, "%s%c", strchr("$%&#_{}", *at) ? "\\" : "", *at);
    }
    g_string_append_c(out, '}');
}

static void append_tex_token(GString *out, const GpssFormula *token, const Notation *notation)
{
    static const char *const spellings[][2] = {
        {"−", "-"},         {"·", "\\cdot "},       {"±", "\\pm "},
        {"≈", "\\approx "}, {"≤", "\\le "},         {"≥", "\\ge "},
        {"…", "\\ldots "},  {"Σ", "\\sum "},        {"δ", "\\delta "},
        {"χ", "\\chi "},    {"ε", "\\varepsilon "}, {"λ", "\\lambda "},
        {"μ", "\\mu "},     {"ρ", "\\rho "},        {"=", "="},
        {"+", "+"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_str_equal(token->text, spellings[i][0])) {
            g_string_append(out, spellings[i][1]);
            return;
        }
    }
    /* A decimal comma would get the space that follows a comma in a list. */
    if (token->kind == GPSS_FORMULA_WORD || strchr(token->text, ',') ||
        !g_ascii_isalnum(*token->text))
        append_tex_word(out, token->text);
    else
        g_string_append(out, token->text);
}

void gpss_formula_append_tex(GString *out, const GpssFormula *formula)
{
    static const Wrapping wrappings[] = {
        [GPSS_FORMULA_ROW] = {"", " ", ""},
        [GPSS_FORMULA_BRACKETS] = {"\\left(", "", "\\right)"},
        [GPSS_FORMULA_ROOT] = {"\\sqrt{", "", "}"},
        [GPSS_FORMULA_FRACTION] = {"\\frac{", "}{", "}"},
        [GPSS_FORMULA_POWER] = {"", "^{", "}"},
    };
    append_formula(out, formula, &(Notation){wrappings, append_tex_token});
}
