#include "app/shell/ukrainian-keys.h"

#include <string.h>

static const char latin_keys[] = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
static const char ukrainian_keys[] = "йцукенгшщзхїфівапролджєячсмитьбю.";

/* What the same key gives in the Ukrainian layout, or 0 if that is no letter. */
static guint find_twin(guint key)
{
    const char *place = key > 0 && key < 128 ? strchr(latin_keys, (int)key) : NULL;
    if (!place)
        return 0;
    gunichar twin = g_utf8_get_char(g_utf8_offset_to_pointer(ukrainian_keys, place - latin_keys));
    return g_unichar_isalpha(twin) ? gdk_unicode_to_keyval(twin) : 0;
}

GStrv wb_add_ukrainian_accelerators(const char *keys)
{
    g_auto(GStrv) accelerators = g_strsplit(keys, " ", -1);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)accelerators);
    for (char **accelerator = accelerators; *accelerator; accelerator++) {
        guint key;
        GdkModifierType modifiers;
        if (gtk_accelerator_parse(*accelerator, &key, &modifiers) && find_twin(key)) {
            g_autofree char *twin = gtk_accelerator_name(find_twin(key), modifiers);
            g_strv_builder_add(all, twin);
        }
    }
    return g_strv_builder_end(all);
}

static gboolean pass_to_focus(GtkWidget *window, GVariant *arguments, gpointer action)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    return focus && gtk_widget_activate_action(focus, action, NULL);
}

static GtkEventController *editing_keys_new(void)
{
    static const struct {
        guint key;
        GdkModifierType shift;
        const char *action;
    } keys[] = {
        {'c', 0, "clipboard.copy"},  {'x', 0, "clipboard.cut"},
        {'v', 0, "clipboard.paste"}, {'a', 0, "selection.select-all"},
        {'z', 0, "text.undo"},       {'z', GDK_SHIFT_MASK, "text.redo"},
        {'y', 0, "text.redo"},
    };
    GtkEventController *controller = gtk_shortcut_controller_new();
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(controller),
            gtk_shortcut_new(
                gtk_keyval_trigger_new(find_twin(keys[i].key), GDK_CONTROL_MASK | keys[i].shift),
                gtk_callback_action_new(pass_to_focus, (gpointer)keys[i].action, NULL)));
    return controller;
}

/* The Latin slash key is the only one to give a period, and a comma with Shift. */
static bool is_slash_key(GdkDisplay *display, guint code, int layout)
{
    guint plain = 0, shifted = 0;
    gdk_display_translate_key(display, code, 0, layout, &plain, NULL, NULL, NULL);
    gdk_display_translate_key(display, code, GDK_SHIFT_MASK, layout, &shifted, NULL, NULL, NULL);
    return plain == GDK_KEY_period && shifted == GDK_KEY_comma;
}

/* Ctrl+period and Ctrl+comma are shortcuts too, so a second accelerator cannot serve this key. */
static gboolean key_pressed_cb(GtkEventController *controller, guint key, guint code,
                               GdkModifierType state, GtkWindow *window)
{
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    if (!(state & GDK_CONTROL_MASK) ||
        !is_slash_key(gdk_event_get_display(event), code, (int)gdk_key_event_get_layout(event)))
        return GDK_EVENT_PROPAGATE;
    g_auto(GStrv) actions = gtk_application_get_actions_for_accel(
        gtk_window_get_application(window),
        state & GDK_SHIFT_MASK ? "<Control>question" : "<Control>slash");
    return *actions && gtk_widget_activate_action(GTK_WIDGET(window), *actions, NULL);
}

void wb_ukrainian_keys_attach(GtkWindow *window)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(key_pressed_cb), window);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
    gtk_widget_add_controller(GTK_WIDGET(window), editing_keys_new());
}
