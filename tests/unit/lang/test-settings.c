#include "support/support.h"

#include "lang/settings.h"

static void each_setting_changes_only_itself_and_reads_back(void **state)
{
    const GpssSettings defaults = gpss_settings_default();
    int32_t count;
    const GpssSettingInfo *all = gpss_settings_list(&count);

    for (int32_t i = 0; i < count; i++) {
        GpssSettings settings = defaults;
        g_autofree char *before = gpss_settings_dup_text(&settings, &all[i]);
        const char *other = all[i].type == GPSS_SETTING_REAL      ? "0.01"
                            : all[i].type == GPSS_SETTING_INTEGER ? "6"
                            : g_str_equal(before, "on")           ? "off"
                                                                  : "on";
        int32_t changed = 0;

        assert_true(gpss_settings_set(&settings, all[i].name, other, NULL));
        for (int32_t j = 0; j < count; j++)
            changed += gpss_settings_get_number(&settings, &all[j]) !=
                       gpss_settings_get_number(&defaults, &all[j]);
        assert_int_equal(changed, 1);
        assert_true(gpss_settings_set(&settings, all[i].name, before, NULL));
        assert_true(gpss_settings_equal(&settings, &defaults));
    }
}

static void a_wrong_setting_is_refused_with_the_choices(void **state)
{
    static const char *const cases[][3] = {
        {"decimals", "4", "3 or 6"},
        {"gpss-pc", "maybe", "on or off"},
        {"advance-stream", "0", "from 1 to"},
        {"advance-stream", "1.5", "whole number"},
        {"integration-tolerance", "nan", "to 0.1"},
        {"colour", "red", "tie-stream"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GpssSettings settings = gpss_settings_default();
        g_autoptr(GError) error = NULL;

        assert_false(gpss_settings_set(&settings, cases[i][0], cases[i][1], &error));
        assert_contains(error->message, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_setting_changes_only_itself_and_reads_back),
        cmocka_unit_test(a_wrong_setting_is_refused_with_the_choices),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
