#include "report/explain.h"

#include "base/i18n.h"
#include "base/number.h"

#include <string.h>

static void append_named_cell(GString *out, const GpssReport *report, GpssPart part, guint row,
                              guint column)
{
    const GpssField *field = &gpss_part_get_layout(part)->fields[column];
    g_autofree char *text =
        gpss_cell_to_classic(gpss_sheet_get_cell(report->parts[part], row, column), field->kind);
    g_string_append_printf(out, "%s %s", field->heading, text);
}

char *gpss_report_name_row(const GpssReport *report, GpssPart part, guint row)
{
    int name_field = gpss_part_get_layout(part)->name_field;
    GpssSection section = gpss_part_get_section(part);
    GString *name = g_string_new(section == GPSS_SECTION_CEC   ? "CEC "
                                 : section == GPSS_SECTION_FEC ? "FEC "
                                                               : "");
    if (part >= GPSS_N_SECTIONS) {
        append_named_cell(name, report, part, row, 0);
        g_string_append(name, ", ");
    }
    if (name_field >= 0)
        append_named_cell(name, report, part, row, (guint)name_field);
    if (part == GPSS_SECTION_BLOCKS)
        g_string_append_printf(name, " (%s)",
                               gpss_report_get_cell(report, part, row, "type")->text);
    return g_string_free(name, FALSE);
}

char *gpss_report_name_cell(const GpssReport *report, GpssPart part, guint row, guint column)
{
    g_autofree char *name = gpss_report_name_row(report, part, row);
    return g_strconcat(name, *name ? ", " : "", gpss_part_get_layout(part)->fields[column].heading,
                       NULL);
}

/* `key` may end in %, for a percentage. */
static void append_figure(GString *out, const GpssReport *report, GpssPart part, guint row,
                          char *key)
{
    bool percent = g_str_has_suffix(key, "%");
    int column = gpss_part_find_field(part, g_strchomp(g_strdelimit(key, "%", ' ')));
    if (column < 0)
        return;
    GpssFieldKind kind = gpss_part_get_layout(part)->fields[column].kind;
    const GpssCell *cell = gpss_sheet_get_cell(report->parts[part], row, (guint)column);
    if (percent) {
        double value = kind == GPSS_FIELD_SHARE ? 100 * cell->number : cell->number;
        g_string_append_printf(out, "%s%%", gpss_number_brief(value, 1).text);
    } else if (cell->kind == GPSS_CELL_NUMBER) {
        g_string_append(out, gpss_number_brief(cell->number, cell->decimals).text);
    } else if (kind == GPSS_FIELD_LIMIT) {
        g_string_append(out, strcmp(key, "lower") == 0 ? "−∞" : "+∞");
    } else {
        g_autofree char *text = gpss_cell_to_classic(cell, kind);
        g_string_append(out, text);
    }
}

char *gpss_report_explain(const GpssReport *report, GpssPart part, guint row, guint column,
                          const char *unit)
{
    const char *pattern = gpss_part_get_layout(part)->fields[column].explanation;
    if (!pattern)
        return NULL;
    GString *out = g_string_new(NULL);
    g_auto(GStrv) pieces = g_strsplit_set(_(pattern), "{}", -1);
    for (guint i = 0; pieces[i]; i++) {
        if (i % 2 == 0)
            g_string_append(out, pieces[i]);
        else if (strcmp(pieces[i], "unit") == 0)
            g_string_append(out, unit && *unit ? unit : C_("after a number", "time units"));
        else if (strcmp(pieces[i], "period") == 0)
            g_string_append(out, gpss_number_brief(gpss_report_get_period(report), 3).text);
        else
            append_figure(out, report, part, row, pieces[i]);
    }
    if (g_str_has_suffix(out->str, ".."))
        g_string_truncate(out, out->len - 1); /* after a unit such as "min." */
    return g_string_free(out, FALSE);
}

/* The name of the row's entity or else its number; "" for the general row. */
static char *dup_entity(const GpssReport *report, GpssPart part, guint row)
{
    if (part == GPSS_SECTION_GENERAL)
        return g_strdup("");
    const GpssCell *first = gpss_sheet_get_cell(report->parts[part], row, 0);
    if (part == GPSS_SECTION_BLOCKS && !first->text)
        first = gpss_report_get_cell(report, part, row, "number");
    return gpss_cell_to_classic(first, GPSS_FIELD_NAME);
}

/* MX reaches only the first two dimensions. */
static char *dup_element_pattern(const GpssReport *report, guint row)
{
    const char *indices = gpss_report_get_cell(report, GPSS_PART_ELEMENTS, row, "indices")->text;
    const char *comma = strchr(indices, ',');
    return comma && comma == strrchr(indices, ',') ? g_strconcat("MX@", indices, NULL) : NULL;
}

char *gpss_report_dup_expression(const GpssReport *report, GpssPart part, guint row, guint column)
{
    const GpssField *field = &gpss_part_get_layout(part)->fields[column];
    g_autofree char *pattern = part == GPSS_PART_ELEMENTS && field->kind == GPSS_FIELD_VALUE
                                   ? dup_element_pattern(report, row)
                                   : g_strdup(field->expression);
    if (!pattern)
        return NULL;
    g_autofree char *entity = dup_entity(report, part, row);
    g_autofree char *address = g_strconcat(g_ascii_isdigit(*entity) ? "" : "$", entity, NULL);
    GString *expression = g_string_new(pattern);
    g_string_replace(expression, "@", address, 0);
    return g_string_free(expression, FALSE);
}

char *gpss_report_suggest_measure_name(const GpssReport *report, GpssPart part, guint row,
                                       guint column)
{
    const GpssField *fields = gpss_part_get_layout(part)->fields;
    g_autofree char *entity = dup_entity(report, part, row);
    const char *kind = !g_ascii_isdigit(*entity)     ? ""
                       : part == GPSS_SECTION_BLOCKS ? "BLOCK"
                                                     : fields[0].heading;
    char *name = g_strconcat(kind, entity, *entity ? "_" : "", fields[column].key, NULL);
    return g_strdelimit(name, " ", '_');
}

/* What a command's label defines, or what a block's operand A names. */
static GpssEntityKind entity_of(const GpssStatement *statement)
{
    const GpssVerbInfo *verb = gpss_verb_info(statement->verb);
    if (statement->verb == GPSS_VERB_JOIN && statement->operands[1])
        return GPSS_ENTITY_NUMERIC_GROUP;
    return verb->is_block ? verb->operands[0].entity : verb->defines;
}

static bool is_label(const GpssExpr *expr, const char *label)
{
    if (expr->kind == GPSS_EXPR_INTEGER)
        return strcmp(gpss_number_fixed(expr->number, 0).text, label) == 0;
    return expr->kind == GPSS_EXPR_NAME && strcmp(expr->text, label) == 0;
}

static bool is_about(const GpssStatement *statement, GpssEntityKind kind, const char *label)
{
    bool has_label = g_strcmp0(statement->label, label) == 0;
    if (kind == GPSS_ENTITY_NONE)
        return has_label;
    if (entity_of(statement) != kind)
        return false;
    return statement->block ? statement->operands[0] && is_label(statement->operands[0], label)
                            : has_label;
}

static bool mentions(const GpssExpr *expr, GpssEntityKind kind, const char *label)
{
    if (!expr)
        return false;
    if (expr->kind == GPSS_EXPR_NAME)
        return is_label(expr, label);
    if (expr->kind == GPSS_EXPR_SNA && expr->n_args > 0 && !expr->indirect &&
        gpss_sna_entity(expr->sna) == kind && is_label(expr->args[0], label))
        return true;
    for (int32_t i = 0; i < expr->n_args; i++)
        if (mentions(expr->args[i], kind, label))
            return true;
    return false;
}

static bool uses(const GpssStatement *statement, GpssEntityKind kind, const char *label)
{
    for (int i = 0; i < GPSS_MAX_OPERANDS; i++)
        if (mentions(statement->operands[i], kind, label))
            return true;
    return false;
}

/* An entity that blocks reach only through a parameter or a function. */
static bool may_reach(const GpssStatement *statement, GpssEntityKind kind, const char *label)
{
    const GpssExpr *operand = statement->operands[0];
    return statement->block && kind != GPSS_ENTITY_NONE && entity_of(statement) == kind &&
           operand && operand->kind != GPSS_EXPR_INTEGER && operand->kind != GPSS_EXPR_NAME;
}

/* Kind NONE takes any use of the name. */
static const GpssStatement *find_entity(const GpssModel *model, GpssEntityKind kind,
                                        const char *label)
{
    static bool (*const tests[])(const GpssStatement *, GpssEntityKind, const char *) = {
        is_about,
        may_reach,
        uses,
    };
    for (gsize test = 0; test < G_N_ELEMENTS(tests); test++) {
        for (int32_t i = 0; i < model->n_commands + model->n_blocks; i++) {
            const GpssStatement *statement =
                i < model->n_commands ? model->commands[i] : model->blocks[i - model->n_commands];
            if (tests[test](statement, kind, label))
                return statement;
        }
    }
    return NULL;
}

static const GpssStatement *get_block(const GpssModel *model, double number)
{
    return number >= 1 && number <= model->n_blocks ? model->blocks[(int32_t)number - 1] : NULL;
}

static const GpssStatement *find_xact_block(const GpssReport *report, GpssPart part, guint row,
                                            const GpssModel *model)
{
    GpssSection chain = gpss_part_get_section(part);
    double xact = gpss_report_get_number(report, part, row, "xact");
    guint owner = (GpssPart)chain == part ? row : 0;
    while (gpss_report_get_number(report, chain, owner, "xact") != xact)
        owner++;
    double current = gpss_report_get_number(report, chain, owner, "current");
    return get_block(model,
                     current > 0 ? current : gpss_report_get_number(report, chain, owner, "next"));
}

const GpssStatement *gpss_report_find_statement(const GpssReport *report, GpssPart part, guint row,
                                                const GpssModel *model)
{
    switch (gpss_part_get_section(part)) {
    case GPSS_SECTION_GENERAL:
        return NULL;
    case GPSS_SECTION_BLOCKS:
        return get_block(model, gpss_report_get_number(report, part, row, "number"));
    case GPSS_SECTION_CEC:
    case GPSS_SECTION_FEC:
        return find_xact_block(report, part, row, model);
    default:
        return find_entity(model, gpss_part_get_layout(part)->entity,
                           gpss_report_get_cell(report, part, row, "name")->text);
    }
}

int gpss_report_find_row(const GpssReport *report, GpssSection section,
                         const GpssStatement *statement)
{
    guint count = gpss_report_count_rows(report, section);
    if (section == GPSS_SECTION_BLOCKS)
        return (guint)statement->block <= count ? statement->block - 1 : -1;
    if (gpss_part_find_field(section, "name") != 0)
        return -1;
    for (guint row = 0; row < count; row++)
        if (is_about(statement, gpss_part_get_layout(section)->entity,
                     gpss_sheet_get_cell(report->parts[section], row, 0)->text))
            return (int)row;
    return -1;
}
