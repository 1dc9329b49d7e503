/* A GIO module that the tests load into the real program. It finds and reads widgets there, and
 * answers over D-Bus: one call does what takes thousands through AT-SPI. See ../widget.py. */
#include "holds.h"
#include "widgets.h"

static const char interface[] =
    "<node><interface name='org.gpssworkbench.Inspector'>"
    /* Widget 0 is the whole program, and an empty role or name fits any. */
    "<method name='Find'><arg name='within' type='u'/><arg name='role' type='s'/>"
    " <arg name='name' type='s'/><arg name='containing' type='s'/>"
    " <arg type='au' direction='out'/></method>"
    "<method name='Names'><arg name='within' type='u'/><arg name='role' type='s'/>"
    " <arg type='as' direction='out'/></method>"
    "<method name='Children'><arg type='u'/><arg type='au' direction='out'/></method>"
    "<method name='Parent'><arg type='u'/><arg type='u' direction='out'/></method>"
    "<method name='Get'><arg type='u'/><arg type='s'/><arg type='v' direction='out'/></method>"
    "<method name='Set'><arg type='u'/><arg type='s'/><arg type='v'/></method>"
    "<method name='Press'><arg type='u'/></method>"
    "<method name='Targets'><arg type='u'/><arg type='a(sii)' direction='out'/></method>"
    "<method name='Hold'><arg type='u'/><arg type='d' direction='out'/></method>"
    "</interface></node>";

enum {
    /* A program that is never idle, as in a fast run, answers after so long. */
    LONGEST_WAIT_MS = 100,
};

static GHashTable *widgets; /* by number, for as long as they live */

static void forget(gpointer number)
{
    g_hash_table_remove(widgets, number);
}

static guint number_of(GtkWidget *widget)
{
    static guint last;
    gpointer number = g_object_get_data(G_OBJECT(widget), "inspector-number");

    if (!number) {
        number = GUINT_TO_POINTER(++last);
        g_object_set_data_full(G_OBJECT(widget), "inspector-number", number, forget);
        g_hash_table_insert(widgets, number, widget);
    }
    return GPOINTER_TO_UINT(number);
}

/* The newest window comes first, so that a dialog is searched before its parent. */
static GPtrArray *list_children(GtkWidget *parent)
{
    GPtrArray *children = g_ptr_array_new();
    g_autoptr(GList) windows = parent ? NULL : gtk_window_list_toplevels();

    for (const GList *link = windows; link; link = link->next)
        if (gtk_widget_get_visible(link->data))
            g_ptr_array_add(children, link->data);
    for (GtkWidget *child = parent ? gtk_widget_get_first_child(parent) : NULL; child;
         child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_visible(child))
            g_ptr_array_add(children, child);
    return children;
}

static void gather(GtkWidget *widget, const char *role, GPtrArray *found)
{
    if (!*role || g_str_equal(role, widget_get_role(widget)))
        g_ptr_array_add(found, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_visible(child))
            gather(child, role, found);
}

static GPtrArray *list_with_role(GtkWidget *within, const char *role)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GPtrArray) windows = within ? NULL : list_children(NULL);

    if (within)
        gather(within, role, found);
    for (guint i = 0; windows && i < windows->len; i++)
        gather(windows->pdata[i], role, found);
    return found;
}

static GVariant *new_numbers(const GPtrArray *some)
{
    GVariantBuilder numbers = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("au"));

    for (guint i = 0; i < some->len; i++)
        g_variant_builder_add(&numbers, "u", number_of(some->pdata[i]));
    return g_variant_new("(au)", &numbers);
}

static GVariant *find(GtkWidget *within, GVariant *arguments)
{
    const char *role, *wanted, *part;
    g_variant_get(arguments, "(u&s&s&s)", NULL, &role, &wanted, &part);
    g_autoptr(GPtrArray) candidates = list_with_role(within, role);
    g_autoptr(GPtrArray) found = g_ptr_array_new();

    for (guint i = 0; i < candidates->len; i++) {
        g_autofree char *name = widget_dup_name(candidates->pdata[i]);
        if ((!*wanted || g_str_equal(name, wanted)) && strstr(name, part))
            g_ptr_array_add(found, candidates->pdata[i]);
    }
    return new_numbers(found);
}

static GVariant *list_names(GtkWidget *within, const char *role)
{
    g_autoptr(GPtrArray) found = list_with_role(within, role);
    GVariantBuilder names = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("as"));

    for (guint i = 0; i < found->len; i++)
        g_variant_builder_add_value(&names, widget_get_trait(found->pdata[i], "name"));
    return g_variant_new("(as)", &names);
}

/* The role and the middle of each widget that a click there would reach. */
static GVariant *list_targets(GtkWidget *window)
{
    g_autoptr(GPtrArray) all = list_with_role(window, "");
    GVariantBuilder targets = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(sii)"));
    double left, top;

    gtk_native_get_surface_transform(GTK_NATIVE(window), &left, &top);
    for (guint i = 0; i < all->len; i++) {
        GtkWidget *widget = all->pdata[i];
        graphene_rect_t box;
        graphene_point_t middle;

        if (!gtk_widget_get_mapped(widget) || g_str_equal(widget_get_role(widget), "filler") ||
            !gtk_widget_compute_bounds(widget, window, &box))
            continue;
        graphene_rect_get_center(&box, &middle);
        GtkWidget *hit = gtk_widget_pick(window, middle.x, middle.y, GTK_PICK_DEFAULT);
        if (hit && (hit == widget || gtk_widget_is_ancestor(hit, widget)))
            g_variant_builder_add(&targets, "(sii)", widget_get_role(widget),
                                  (int)(left + middle.x), (int)(top + middle.y));
    }
    return g_variant_new("(a(sii))", &targets);
}

/* NULL if it cannot be done. */
static GVariant *carry_out(const char *method, GtkWidget *widget, GVariant *arguments)
{
    const char *word = NULL;

    if (g_variant_n_children(arguments) > 1)
        g_variant_get_child(arguments, 1, "&s", &word);
    if (g_str_equal(method, "Find"))
        return find(widget, arguments);
    if (g_str_equal(method, "Names"))
        return list_names(widget, word);
    if (g_str_equal(method, "Children")) {
        g_autoptr(GPtrArray) children = list_children(widget);
        return new_numbers(children);
    }
    if (g_str_equal(method, "Hold"))
        return g_variant_new("(d)", take_longest_hold());
    if (!widget)
        return NULL;
    if (g_str_equal(method, "Parent")) {
        GtkWidget *parent = gtk_widget_get_parent(widget);
        return parent ? g_variant_new("(u)", number_of(parent)) : NULL;
    }
    if (g_str_equal(method, "Get")) {
        GVariant *value = widget_get_trait(widget, word);
        return value ? g_variant_new("(v)", value) : NULL;
    }
    if (g_str_equal(method, "Set")) {
        g_autoptr(GVariant) value = NULL;
        g_variant_get_child(arguments, 2, "v", &value);
        return widget_set_trait(widget, word, value) ? g_variant_new("()") : NULL;
    }
    if (g_str_equal(method, "Targets"))
        return GTK_IS_NATIVE(widget) && gtk_widget_get_mapped(widget) ? list_targets(widget) : NULL;
    return widget_press(widget) ? g_variant_new("()") : NULL;
}

typedef struct {
    GDBusMethodInvocation *invocation;
    guint idle, timeout;
} Call;

static gboolean answer(gpointer data)
{
    g_autofree Call *call = data;
    GVariant *arguments = g_dbus_method_invocation_get_parameters(call->invocation);
    const char *method = g_dbus_method_invocation_get_method_name(call->invocation);
    guint number;

    g_source_remove(call->idle);
    g_source_remove(call->timeout);
    g_variant_get_child(arguments, 0, "u", &number);
    GtkWidget *widget = g_hash_table_lookup(widgets, GUINT_TO_POINTER(number));
    gboolean is_there = number == 0 || (widget && gtk_widget_get_root(widget));
    GVariant *result = is_there ? carry_out(method, widget, arguments) : NULL;

    if (result)
        g_dbus_method_invocation_return_value(call->invocation, result);
    else
        g_dbus_method_invocation_return_error(call->invocation, G_IO_ERROR, G_IO_ERROR_FAILED,
                                              is_there ? "%s is refused" : "%s: it has gone",
                                              method);
    return G_SOURCE_REMOVE;
}

/* The answer waits for the keys and clicks that were sent before the question. */
static void method_called_cb(GDBusConnection *bus, const char *sender, const char *path,
                             const char *interface_name, const char *method, GVariant *arguments,
                             GDBusMethodInvocation *invocation, gpointer unused)
{
    Call *call = g_new(Call, 1);

    gdk_display_sync(gdk_display_get_default());
    call->invocation = invocation;
    call->idle = g_idle_add_full(G_PRIORITY_LOW, answer, call, NULL);
    call->timeout = g_timeout_add_full(G_PRIORITY_DEFAULT + 1, LONGEST_WAIT_MS, answer, call, NULL);
}

static void disable(GSimpleAction *action)
{
    g_simple_action_set_enabled(action, FALSE);
}

/* The actions that INSPECTOR_FORBIDS names stay off, whatever is pressed. */
static void window_added_cb(GtkApplication *application, GtkWindow *window)
{
    const char *forbidden = g_getenv("INSPECTOR_FORBIDS");
    g_auto(GStrv) names = g_strsplit(forbidden ? forbidden : "", " ", -1);

    for (char **name = names; *name && GTK_IS_APPLICATION_WINDOW(window); name++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(window), *name);
        if (!action)
            g_error("There is no action %s to forbid", *name);
        g_signal_connect(action, "notify::enabled", G_CALLBACK(disable), NULL);
        disable(G_SIMPLE_ACTION(action));
    }
}

/* What this leads to is not a leak to LeakSanitizer. */
static GSList *excused;

static void excuse_members(gpointer unused, GObject *object)
{
    GTypeQuery type;

    g_type_query(G_OBJECT_TYPE(object), &type);
    excused = g_slist_prepend(excused, g_memdup2(object, type.instance_size));
}

/* The completion of GtkSourceView 5.6 frees neither its font nor its list of providers. */
static void excuse_completions(GtkWidget *widget)
{
    g_autoptr(GObject) completion = NULL;

    if (g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkSourceView"))
        g_object_get(widget, "completion", &completion, NULL);
    if (completion)
        g_object_weak_ref(completion, excuse_members, NULL);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        excuse_completions(child);
}

/* A tab that was never on show is found through its window. */
static gboolean unrealize_cb(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                             gpointer unused)
{
    GtkWidget *widget = g_value_get_object(values);

    if (GTK_IS_WINDOW(widget) || GTK_IS_TEXT_VIEW(widget))
        excuse_completions(widget);
    return TRUE;
}

static void start(gpointer unused)
{
    static const GDBusInterfaceVTable table = {method_called_cb};
    GApplication *application = g_application_get_default();
    g_autoptr(GDBusNodeInfo) node = g_dbus_node_info_new_for_xml(interface, NULL);

    if (!GTK_IS_APPLICATION(application) || !g_application_get_is_registered(application) ||
        g_application_get_is_remote(application))
        return;
    widgets = g_hash_table_new(NULL, NULL);
    g_signal_add_emission_hook(g_signal_lookup("unrealize", GTK_TYPE_WIDGET), 0, unrealize_cb, NULL,
                               NULL);
    for (const GList *link = gtk_application_get_windows(GTK_APPLICATION(application)); link;
         link = link->next)
        window_added_cb(GTK_APPLICATION(application), link->data);
    g_signal_connect_after(application, "window-added", G_CALLBACK(window_added_cb), NULL);
    g_dbus_connection_register_object(g_application_get_dbus_connection(application), "/inspector",
                                      node->interfaces[0], &table, NULL, NULL, NULL);
}

G_MODULE_EXPORT void g_io_module_load(GIOModule *module)
{
    g_type_module_use(G_TYPE_MODULE(module));
    excused = g_slist_prepend(excused, module);
    g_idle_add_once(start, NULL);
}

G_MODULE_EXPORT void g_io_module_unload(GIOModule *module)
{
}
