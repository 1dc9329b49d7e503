#include "project/merge.h"

/* A chart is known by what it shows, and any other entry by its name. */
static bool are_namesakes(const json_t *a, const json_t *b)
{
    static const char *const keys[] = {"name", "kind", "expressions"};
    bool named = false;
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!gpss_json_equal(json_object_get(a, keys[i]), json_object_get(b, keys[i])))
            return false;
        named |= json_object_get(a, keys[i]) != NULL;
    }
    return named;
}

/* For each entry of `list`, the index in `old` of the one that it comes from; or -1. */
static gssize *trace_entries(const json_t *list, const json_t *old)
{
    bool (*const tests[])(const json_t *, const json_t *) = {gpss_json_equal, are_namesakes};
    size_t count = json_array_size(list), n_old = json_array_size(old), first_free = 0;
    gssize *origins = g_new(gssize, count + 1);
    g_autofree bool *taken = g_new0(bool, n_old + 1);
    for (size_t i = 0; i < count; i++)
        origins[i] = -1;
    for (gsize test = 0; test < G_N_ELEMENTS(tests); test++) {
        for (size_t i = 0; i < count; i++) {
            while (taken[first_free])
                first_free++;
            for (size_t j = first_free; origins[i] < 0 && j < n_old; j++) {
                if (!taken[j] && tests[test](json_array_get(list, i), json_array_get(old, j))) {
                    origins[i] = (gssize)j;
                    taken[j] = true;
                }
            }
        }
    }
    return origins;
}

/* The index of the entry that comes from `origin`; or -1. */
static gssize find_heir(const gssize *origins, const json_t *list, gssize origin)
{
    for (size_t i = 0; origin >= 0 && i < json_array_size(list); i++)
        if (origins[i] == origin)
            return (gssize)i;
    return -1;
}

static json_t *entry_at(const json_t *list, gssize index)
{
    return index < 0 ? NULL : json_array_get(list, (size_t)index);
}

typedef json_t *(*Join)(json_t *, json_t *, json_t *);

/* In the order of `a`, then of what only `b` or `c` has. */
static json_t *join_members(json_t *a, json_t *b, json_t *c, Join join)
{
    g_autoptr(json_t) names = json_object();
    json_object_update(names, a);
    json_object_update(names, b);
    json_object_update(names, c);
    json_t *joined = json_object(), *unused;
    const char *name;
    json_object_foreach (names, name, unused) {
        json_t *value =
            join(json_object_get(a, name), json_object_get(b, name), json_object_get(c, name));
        if (value)
            json_object_set_new(joined, name, value);
    }
    return joined;
}

static json_t *revise_entries(json_t *stored, json_t *as_read, json_t *now)
{
    g_autofree gssize *origins = trace_entries(now, as_read);
    json_t *revised = json_array();
    for (size_t i = 0; i < json_array_size(now); i++) {
        /* One that stands in the place of one that is gone has been renamed. */
        bool is_renamed = origins[i] < 0 && json_array_size(now) == json_array_size(as_read) &&
                          find_heir(origins, now, (gssize)i) < 0;
        gssize origin = is_renamed ? (gssize)i : origins[i];
        json_array_append_new(revised,
                              gpss_json_revise(entry_at(stored, origin), entry_at(as_read, origin),
                                               json_array_get(now, i)));
    }
    return revised;
}

json_t *gpss_json_revise(json_t *stored, json_t *as_read, json_t *now)
{
    if (gpss_json_equal(as_read, now))
        return json_incref(stored);
    if (json_is_object(stored) && json_is_object(now))
        return join_members(stored, as_read, now, gpss_json_revise);
    if (json_is_object(json_array_get(now, 0)) && json_is_array(stored) &&
        json_array_size(stored) == json_array_size(as_read))
        return revise_entries(stored, as_read, now);
    return json_incref(now);
}

static bool has_name(const json_t *list, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_strcmp0(gpss_json_get_text(json_array_get(list, i), "name"), name) == 0)
            return true;
    return false;
}

/* A copy of the entry under a name that none of the lists has. */
static json_t *rename_entry(json_t *entry, const json_t *a, const json_t *b, const json_t *c)
{
    for (int number = 2;; number++) {
        g_autofree char *name =
            g_strdup_printf("%s (%d)", gpss_json_get_text(entry, "name"), number);
        if (!has_name(a, name) && !has_name(b, name) && !has_name(c, name)) {
            json_t *copy = json_copy(entry);
            gpss_json_put_text(copy, "name", name);
            return copy;
        }
    }
}

/* Half of one study and half of another is a study that nobody made. A chart's name is not ours to
 * change, and its options stand alone. */
static bool must_keep_both(const json_t *base, const json_t *ours, const json_t *theirs)
{
    return ours && theirs && !gpss_json_equal(ours, theirs) && !gpss_json_equal(base, ours) &&
           !gpss_json_equal(base, theirs) && gpss_json_get_text(theirs, "name") &&
           !json_object_get(theirs, "kind");
}

static json_t *merge_value(json_t *base, json_t *ours, json_t *theirs)
{
    if (gpss_json_equal(base, ours))
        return json_incref(theirs);
    if (gpss_json_equal(base, theirs) || gpss_json_equal(ours, theirs))
        return json_incref(ours);
    if (json_is_object(ours) && json_is_object(theirs))
        return join_members(base, ours, theirs, merge_value);
    return json_incref(ours ? ours : theirs);
}

static void append_merged(json_t *list, json_t *base, json_t *ours, json_t *theirs)
{
    json_t *entry = merge_value(base, ours, theirs);
    if (entry)
        json_array_append_new(list, entry);
}

/* Their entries in their order, then those that only we have. */
static json_t *merge_entries(json_t *base, json_t *ours, json_t *theirs)
{
    g_autofree gssize *our_origins = trace_entries(ours, base);
    g_autofree gssize *their_origins = trace_entries(theirs, base);
    g_autofree gssize *twins = trace_entries(theirs, ours);
    g_autofree bool *placed = g_new0(bool, json_array_size(ours) + 1);
    json_t *merged = json_array();
    for (size_t i = 0; i < json_array_size(theirs); i++) {
        gssize index = find_heir(our_origins, ours, their_origins[i]);
        if (their_origins[i] < 0 && twins[i] >= 0 && our_origins[twins[i]] < 0)
            index = twins[i];
        json_t *old = entry_at(base, their_origins[i]), *our = entry_at(ours, index);
        json_t *their = json_array_get(theirs, i);
        if (must_keep_both(old, our, their)) {
            json_array_append_new(merged, rename_entry(their, ours, theirs, merged));
            continue;
        }
        append_merged(merged, old, our, their);
        if (index >= 0)
            placed[index] = true;
    }
    for (size_t i = 0; i < json_array_size(ours); i++)
        if (!placed[i])
            append_merged(merged, entry_at(base, our_origins[i]), json_array_get(ours, i), NULL);
    return merged;
}

static bool lists_entries(const json_t *value)
{
    return !value || (json_is_array(value) &&
                      (json_array_size(value) == 0 || json_is_object(json_array_get(value, 0))));
}

/* An empty list or object is left out of the file, so its absence is no deletion of the whole. */
static json_t *merge_member(json_t *base, json_t *ours, json_t *theirs)
{
    bool both_changed =
        !gpss_json_equal(base, ours) && !gpss_json_equal(base, theirs) && (ours || theirs);
    json_t *merged;
    if (both_changed && lists_entries(ours) && lists_entries(theirs))
        merged = merge_entries(base, ours, theirs);
    else if (both_changed && json_is_object(ours ? ours : theirs))
        merged = join_members(base, ours, theirs, merge_value);
    else
        return merge_value(base, ours, theirs);
    if (json_array_size(merged) + json_object_size(merged) == 0)
        g_clear_pointer(&merged, json_decref);
    return merged;
}

json_t *gpss_json_merge(json_t *base, json_t *ours, json_t *theirs)
{
    return join_members(base, ours, theirs, merge_member);
}
