#include "engine/options.h"

static void clear_override(gpointer override)
{
    g_free(((GpssOverride *) override)->name);
}

GpssRunOptions *gpss_run_options_new(void)
{
    GpssRunOptions *options = g_new0(GpssRunOptions, 1);
    options->overrides = g_array_new(FALSE, FALSE, sizeof(GpssOverride));
    g_array_set_clear_func(options->overrides, clear_override);
    options->seeds = g_array_new(FALSE, FALSE, sizeof(GpssSeed));
    options->commands = g_ptr_array_new_with_free_func(g_free);
    return options;
}

GpssRunOptions *gpss_run_options_copy(const GpssRunOptions *options)
{
    GpssRunOptions *copy = gpss_run_options_new();
    copy->start_count = options->start_count;
    copy->warmup = options->warmup;
    copy->max_blocks = options->max_blocks;
    copy->timeout = options->timeout;
    copy->skips_own_runs = options->skips_own_runs;
    copy->old_rules = options->old_rules;
    for (guint i = 0; i < options->overrides->len; i++) {
        const GpssOverride *override = &g_array_index(options->overrides, GpssOverride, i);
        gpss_run_options_override(copy, override->name, override->value);
    }
    g_array_append_vals(copy->seeds, options->seeds->data, options->seeds->len);
    for (guint i = 0; i < options->commands->len; i++)
        g_ptr_array_add(copy->commands, g_strdup(options->commands->pdata[i]));
    return copy;
}

void gpss_run_options_free(GpssRunOptions *options)
{
    g_array_unref(options->overrides);
    g_array_unref(options->seeds);
    g_ptr_array_unref(options->commands);
    g_free(options);
}

void gpss_run_options_override(GpssRunOptions *options, const char *name, double value)
{
    for (guint i = 0; i < options->overrides->len; i++) {
        GpssOverride *override = &g_array_index(options->overrides, GpssOverride, i);
        if (g_ascii_strcasecmp(override->name, name) == 0) {
            override->value = value;
            return;
        }
    }
    GpssOverride override = {g_ascii_strup(name, -1), value};
    g_array_append_val(options->overrides, override);
}
