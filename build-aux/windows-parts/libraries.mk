# Which libraries each one needs. The script "libraries" runs this in the work folder.
built/cairo: built/glib2.0 built/pixman built/libpng1.6 built/fontconfig
built/fontconfig: built/freetype built/expat
built/gdk-pixbuf: built/glib2.0 built/libpng1.6
built/glib2.0: built/gettext built/libffi built/pcre2
built/graphene: built/glib2.0
built/gtk4: built/pango1.0 built/gdk-pixbuf built/graphene built/libepoxy built/libjpeg-turbo \
	built/tiff
built/gtksourceview5: built/gtk4 built/libxml2
built/harfbuzz: built/glib2.0 built/freetype
built/libadwaita-1: built/gtk4
built/pango1.0: built/cairo built/harfbuzz built/fribidi

built/%: recipes/% cross.ini
	echo "Building $*"
	MAKEFLAGS= "$(parts)/libraries" $* >logs/$* 2>&1 || \
	    { tail -20 logs/$*; echo "$* did not build: see $(CURDIR)/logs/$*"; exit 1; } >&2
	touch $@
