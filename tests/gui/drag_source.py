"""A small window in the corner of the screen, from which the given file can be dragged."""
import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = GLib.Bytes.new(f"{Gio.File.new_for_path(sys.argv[1]).get_uri()}\r\n".encode())
window = Gtk.Window(title="Drag Source", decorated=False, default_width=90, default_height=90)
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", uris)
window.add_controller(Gtk.DragSource(content=content))
window.present()
GLib.MainLoop().run()
