#include "lang/settings.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

#define FIELD(member) offsetof(GpssSettings, member)
#define SWITCH(member) GPSS_SETTING_BOOLEAN, 0, 1, 1, FIELD(member)
#define SECTION(id) SWITCH(sections[GPSS_SECTION_##id])
#define STREAM(lowest, member) GPSS_SETTING_INTEGER, lowest, INT32_MAX, 1, FIELD(member)

static const GpssSettingInfo table[] = {
    {"tie-stream", N_("Random stream for simultaneous events (0 keeps their order)"),
     STREAM(0, tie_stream)},
    {"generate-stream", N_("Random stream for GENERATE"), STREAM(1, generate_stream)},
    {"advance-stream", N_("Random stream for ADVANCE"), STREAM(1, advance_stream)},
    {"transfer-stream", N_("Random stream for TRANSFER"), STREAM(1, transfer_stream)},
    {"gpss-world-faults", N_("Give GPSS World's digits even where they are wrong"),
     SWITCH(gpss_world_faults)},
    {"gpss-pc", N_("Truncate to integers as GPSS/PC does"), SWITCH(gpss_pc)},
    {"swap-star-and-hash", N_("Multiply with * and address indirectly with #"),
     SWITCH(swap_star_and_hash)},
    {"stream-error-stops", N_("Stop the run on a data stream error"), SWITCH(stream_error_stops)},
    {"missing-parameter-is-zero", N_("Read a parameter that was never set as 0"),
     SWITCH(missing_parameter_is_zero)},
    {"plus-trace", N_("Write each PLUS call to the journal"), SWITCH(plus_trace)},
    {"automatic-reports", N_("Write a report after each run"), SWITCH(automatic_reports)},
    {"integration-tolerance", N_("Integration tolerance"), GPSS_SETTING_REAL, 1e-9, 0.1, 0,
     FIELD(integration_tolerance)},
    {"decimals", N_("Decimals in the report (3 or 6)"), GPSS_SETTING_INTEGER, 3, 6, 3,
     FIELD(decimals)},
    {"report-general", N_("Report the times and totals"), SECTION(GENERAL)},
    {"report-names", N_("Report names"), SECTION(NAMES)},
    {"report-blocks", N_("Report blocks"), SECTION(BLOCKS)},
    {"report-facilities", N_("Report facilities"), SECTION(FACILITIES)},
    {"report-queues", N_("Report queues"), SECTION(QUEUES)},
    {"report-storages", N_("Report storages"), SECTION(STORAGES)},
    {"report-tables", N_("Report tables"), SECTION(TABLES)},
    {"report-chains", N_("Report user chains"), SECTION(CHAINS)},
    {"report-transaction-groups", N_("Report transaction groups"), SECTION(XACT_GROUPS)},
    {"report-numeric-groups", N_("Report numeric groups"), SECTION(NUMERIC_GROUPS)},
    {"report-switches", N_("Report logic switches"), SECTION(SWITCHES)},
    {"report-savevalues", N_("Report savevalues"), SECTION(SAVEVALUES)},
    {"report-matrices", N_("Report matrices"), SECTION(MATRICES)},
    {"report-cec", N_("Report the current events chain"), SECTION(CEC)},
    {"report-fec", N_("Report the future events chain"), SECTION(FEC)},
};

GpssSettings gpss_settings_default(void)
{
    GpssSettings settings = {
        .tie_stream = 1,
        .generate_stream = 1,
        .advance_stream = 1,
        .transfer_stream = 1,
        .automatic_reports = true,
        .integration_tolerance = 1e-6,
        .decimals = 3,
    };

    for (int i = 0; i < GPSS_N_SECTIONS; i++)
        settings.sections[i] = i != GPSS_SECTION_MATRICES; /* as in GPSS World */
    return settings;
}

const GpssSettingInfo *gpss_settings_list(int32_t *count)
{
    *count = G_N_ELEMENTS(table);
    return table;
}

static const GpssSettingInfo *find_setting(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (g_ascii_strcasecmp(table[i].name, name) == 0)
            return &table[i];
    }
    return NULL;
}

double gpss_settings_get_number(const GpssSettings *settings, const GpssSettingInfo *setting)
{
    const void *field = (const char *)settings + setting->offset;

    if (setting->type == GPSS_SETTING_BOOLEAN)
        return *(const bool *)field;
    return setting->type == GPSS_SETTING_INTEGER ? *(const int32_t *)field : *(const double *)field;
}

char *gpss_settings_dup_text(const GpssSettings *settings, const GpssSettingInfo *setting)
{
    double value = gpss_settings_get_number(settings, setting);

    if (setting->type == GPSS_SETTING_BOOLEAN)
        return g_strdup(value != 0 ? "on" : "off");
    return g_strdup(gpss_number_exact(value).text);
}

bool gpss_settings_equal(const GpssSettings *a, const GpssSettings *b)
{
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (gpss_settings_get_number(a, &table[i]) != gpss_settings_get_number(b, &table[i]))
            return false;
    }
    return true;
}

static bool set_boolean(bool *field, const char *name, const char *text, GError **error)
{
    static const char *const spellings[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};

    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_ascii_strcasecmp(text, spellings[i]) == 0) {
            *field = i % 2 == 1;
            return true;
        }
    }
    return gpss_refuse(error, _("The setting %s cannot be “%s”. Give on or off."), name, text);
}

static void refuse_number(const GpssSettingInfo *setting, const char *text, GError **error)
{
    GpssNumberText low = gpss_number_exact(setting->minimum);
    GpssNumberText high = gpss_number_exact(setting->maximum);

    gpss_refuse(error,
                setting->step > 1 ? _("The setting %s cannot be “%s”. Give %s or %s.")
                : setting->step > 0
                    ? _("The setting %s cannot be “%s”. Give a whole number from %s to %s.")
                    : _("The setting %s cannot be “%s”. Give a number from %s to %s."),
                setting->name, text, low.text, high.text);
}

static void refuse_name(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(table[0].name);

    for (size_t i = 1; i < G_N_ELEMENTS(table); i++)
        g_string_append_printf(names, ", %s", table[i].name);
    gpss_refuse(error, _("There is no setting “%s”. The settings are: %s."), name, names->str);
}

bool gpss_settings_set(GpssSettings *settings, const char *name, const char *value, GError **error)
{
    const GpssSettingInfo *setting = find_setting(name);

    if (!setting) {
        refuse_name(name, error);
        return false;
    }

    void *field = (char *)settings + setting->offset;
    if (setting->type == GPSS_SETTING_BOOLEAN)
        return set_boolean(field, setting->name, value, error);

    double number;
    if (!gpss_number_parse(value, &number) ||
        !(number >= setting->minimum && number <= setting->maximum) ||
        (setting->step > 0 && fmod(number, setting->step) != 0)) {
        refuse_number(setting, value, error);
        return false;
    }
    if (setting->type == GPSS_SETTING_INTEGER)
        *(int32_t *)field = (int32_t)number;
    else
        *(double *)field = number;
    return true;
}
