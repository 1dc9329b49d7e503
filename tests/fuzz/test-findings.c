/* Replays findings/TARGET-WHAT: each input that once broke the product. */
#include "fuzz/targets.h"
#include "support/support.h"

enum {
    N_TANGLES = 500,
    NOISE_SIZE = 120
};

static void findings_stay_mended(void **state)
{
    g_autofree char *folder = test_source_path("tests/fuzz/findings");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);

    assert_non_null(dir);
    for (const char *name; (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *prefix = g_strndup(name, strcspn(name, "-"));
        g_autofree char *data = NULL;
        gsize size = 0;

        print_message("%s\n", name);
        assert_true(g_file_get_contents(path, &data, &size, NULL));
        assert_non_null(fuzz_find_target(prefix));
        fuzz_find_target(prefix)(data, size);
    }
}

static void tangled_models_run_alike(void **state)
{
    for (guint32 seed = 0; seed < N_TANGLES; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        char noise[NOISE_SIZE + 1] = "";

        for (int i = 0; i < NOISE_SIZE; i++)
            noise[i] = (char)g_rand_int(random);
        fuzz_tangle(noise, NOISE_SIZE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(findings_stay_mended),
                                       cmocka_unit_test(tangled_models_run_alike)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
