#include "study/variants.h"

GpssVariants *gpss_variants_new(void)
{
    GpssVariants *variants = g_atomic_rc_box_new0(GpssVariants);
    variants->names = g_ptr_array_new_with_free_func(g_free);
    variants->labels = g_ptr_array_new_with_free_func(g_free);
    variants->values = g_array_new(FALSE, FALSE, sizeof(double));
    variants->ignored = g_ptr_array_new_with_free_func(g_free);
    return variants;
}

GpssVariants *gpss_variants_ref(GpssVariants *variants)
{
    return g_atomic_rc_box_acquire(variants);
}

static void clear_variants(gpointer data)
{
    GpssVariants *variants = data;
    g_ptr_array_unref(variants->names);
    g_free(variants->label_name);
    g_ptr_array_unref(variants->labels);
    g_array_unref(variants->values);
    g_ptr_array_unref(variants->ignored);
}

void gpss_variants_unref(GpssVariants *variants)
{
    g_atomic_rc_box_release_full(variants, clear_variants);
}
