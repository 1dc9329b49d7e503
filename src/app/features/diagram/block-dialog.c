#include "app/features/diagram/block-dialog.h"

#include "app/features/diagram/form.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "lang/building/blocks.h"
#include "lang/editing/help.h"

static const int32_t signs[] = {0, 1, -1};

typedef struct {
    WbForm form;
    int32_t number; /* of the block, or of the one before a new one */
    bool is_new;
    GArray *verbs, *operators; /* of the two lists */
    GpssVerb shown;
    GtkDropDown *verb, *op, *sign;
    GtkLabel *summary;
    GtkWidget *label, *operands[GPSS_MAX_OPERANDS], *comment;
} BlockForm;

static GpssVerb get_verb(const BlockForm *self)
{
    return g_array_index(self->verbs, GpssVerb, gtk_drop_down_get_selected(self->verb));
}

static void offer_operators(BlockForm *self, const GpssVerbInfo *info, GpssKeyword wanted)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    guint chosen = 0;
    g_array_set_size(self->operators, 0);
    for (GpssKeyword op = 0; op < GPSS_N_KEYWORDS; op++) {
        if (op ? !(info->operators & GPSS_KEYWORD_BIT(op)) : info->needs_operator)
            continue;
        chosen = op == wanted ? names->len : chosen;
        g_array_append_val(self->operators, op);
        g_ptr_array_add(names, (gpointer)(op ? gpss_keyword_name(op) : "—"));
    }
    g_ptr_array_add(names, NULL);
    wb_drop_down_set(self->op, (const char *const *)names->pdata, chosen);
    wb_form_show_row(GTK_WIDGET(self->op), info->operators != 0);
}

static void show_verb(BlockForm *self, GpssKeyword op)
{
    GpssVerb verb = self->shown = get_verb(self);
    const GpssVerbInfo *info = gpss_verb_info(verb);
    gtk_label_set_text(self->summary, _(gpss_help_verb(verb)->summary));
    offer_operators(self, info, op);
    wb_form_show_row(GTK_WIDGET(self->sign), info->takes_sign);
    for (int i = 0; i < GPSS_MAX_OPERANDS; i++) {
        GtkWidget *entry = self->operands[i];
        wb_form_show_row(entry, i < gpss_verb_count_operands(verb));
        if (!gtk_widget_get_visible(entry))
            continue;
        g_autofree char *title =
            g_strdup_printf("%c: %s", 'A' + i, gpss_help_operand_name(verb, i));
        gtk_label_set_text(g_object_get_data(G_OBJECT(entry), "title"), title);
        gtk_widget_set_tooltip_text(entry, _(gpss_help_verb(verb)->operands[i].text));
        gtk_entry_set_placeholder_text(GTK_ENTRY(entry),
                                       info->operands[i].required ? NULL : C_("field", "optional"));
    }
}

static void make(WbForm *form, GpssRewrite *rewrite)
{
    BlockForm *self = (BlockForm *)form;
    if (get_verb(self) != self->shown)
        show_verb(self, GPSS_KEYWORD_NONE);
    g_autoptr(GpssStatementText) text = g_new0(GpssStatementText, 1);
    text->verb = self->shown;
    text->op = g_array_index(self->operators, GpssKeyword, gtk_drop_down_get_selected(self->op));
    text->sign =
        gpss_verb_info(text->verb)->takes_sign ? signs[gtk_drop_down_get_selected(self->sign)] : 0;
    gpss_field_set(&text->label, gtk_editable_get_text(GTK_EDITABLE(self->label)));
    gpss_field_set(&text->comment, gtk_editable_get_text(GTK_EDITABLE(self->comment)));
    for (int i = 0; i < gpss_verb_count_operands(text->verb); i++)
        gpss_field_set(&text->operands[i], gtk_editable_get_text(GTK_EDITABLE(self->operands[i])));
    if (self->is_new)
        gpss_insert_block(rewrite, self->number, text);
    else
        gpss_change_block(rewrite, self->number, text);
    gpss_check_fields(rewrite, text);
}

static void clear(WbForm *form)
{
    g_array_unref(((BlockForm *)form)->verbs);
    g_array_unref(((BlockForm *)form)->operators);
}

static GtkDropDown *new_verb_choice(BlockForm *self, GpssVerb wanted)
{
    const char *names[GPSS_N_VERBS + 1] = {NULL};
    guint chosen = 0;
    for (int i = 0; i < GPSS_N_VERBS; i++) {
        GpssVerb verb = gpss_help_verb_order[i];
        if (!gpss_verb_is_block(verb))
            continue;
        chosen = verb == wanted ? self->verbs->len : chosen;
        names[self->verbs->len] = gpss_verb_name(verb);
        g_array_append_val(self->verbs, verb);
    }
    GtkDropDown *choice = wb_form_new_choice(&self->form, _("Block"), names, chosen);
    gtk_drop_down_set_enable_search(choice, TRUE);
    return choice;
}

static BlockForm *new_form(WbDocument *document, GpssModel *model, int32_t number,
                           const GpssStatementText *text)
{
    static const WbFormClass class = {make, NULL, clear};
    BlockForm *self = wb_form_new(&class, sizeof *self, document, model);
    WbForm *form = &self->form;
    self->number = number;
    self->verbs = g_array_new(FALSE, FALSE, sizeof(GpssVerb));
    self->operators = g_array_new(FALSE, FALSE, sizeof(GpssKeyword));
    wb_form_add_row(form, _("Block"), GTK_WIDGET(self->verb = new_verb_choice(self, text->verb)));
    self->summary = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 30,
                                 "css-classes", (const char *[]){"dim-label", NULL}, NULL);
    wb_form_add_row(form, NULL, GTK_WIDGET(self->summary));
    self->op =
        wb_form_new_choice(form, C_("of a block", "Operator"), (const char *[]){"", NULL}, 0);
    wb_form_add_row(form, C_("of a block", "Operator"), GTK_WIDGET(self->op));
    for (int i = 0; i < GPSS_MAX_OPERANDS; i++) {
        g_autofree char *name = g_strdup_printf(_("Operand %c"), 'A' + i);
        self->operands[i] = wb_form_add_entry(&self->form, name, text->operands[i], NULL, 26);
    }
    self->sign = wb_form_new_choice(
        form, C_("of a block", "Action"),
        (const char *[]){_("set the value"), _("add it (+)"), _("subtract it (−)"), NULL},
        text->sign < 0 ? 2 : (guint)text->sign);
    wb_form_add_row(form, C_("of a block", "Action"), GTK_WIDGET(self->sign));
    self->label = wb_form_add_entry(&self->form, C_("of a block", "Label"), text->label,
                                    C_("field", "optional"), 26);
    self->comment = wb_form_add_entry(&self->form, C_("of a block", "Comment"), text->comment,
                                      C_("field", "optional"), 26);
    show_verb(self, text->op);
    return self;
}

void wb_ask_new_block(GtkWidget *parent, WbDocument *document, GpssModel *model, int32_t after)
{
    GpssStatementText text = {.verb = model->n_blocks > 0 ? GPSS_VERB_ADVANCE : GPSS_VERB_GENERATE};
    BlockForm *self = new_form(document, model, after, &text);
    self->is_new = true;
    wb_form_present(&self->form, parent, _("Insert a Block"), _("_Insert"), GTK_WIDGET(self->verb));
}

void wb_ask_block_change(GtkWidget *parent, WbDocument *document, GpssModel *model, int32_t number)
{
    g_autoptr(GpssStatementText) text = gpss_statement_text_read(model, model->blocks[number - 1]);
    BlockForm *self = new_form(document, model, number, text);
    wb_form_present(&self->form, parent, _("Change the Block"), _("_Apply"), self->operands[0]);
}
