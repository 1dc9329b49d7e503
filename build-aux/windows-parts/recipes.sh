# shellcheck shell=bash disable=SC2154 # common.sh sets the variables
# How each library is cross-built. recipe_NAME runs in the unpacked Debian source package NAME, and
# libraries.mk has the order. A library is built again when its recipe or a with_ function changes.

libraries() {
    compgen -A function recipe_ | cut -d_ -f2-
}

# Debian's patches to these three cannot be had from every mirror.
is_upstream_only() {
    [[ $1 =~ ^(graphene|libepoxy|pixman)$ ]]
}

# replace FILE OLD NEW: a change of one line, which fails if the source no longer has that line.
replace() {
    grep -q "$2" "$1" || fail "$1 no longer has the line that the recipe changes: $2"
    sed -i "s/$2/$3/" "$1"
}

with_meson() {
    meson setup _build --cross-file "$work/cross.ini" --prefix "$prefix" --libdir lib \
        --buildtype plain --wrap-mode nofallback -Doptimization=2 -Dwarning_level=0 "$@"
    ninja -C _build -j"$(nproc)"
    meson install -C _build --no-rebuild --quiet
}

with_cmake() {
    cmake -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
        -DCMAKE_C_COMPILER="$host-gcc-win32" -DCMAKE_CXX_COMPILER="$host-g++-win32" \
        -DCMAKE_RC_COMPILER="$host-windres" -DCMAKE_C_FLAGS=-O2 \
        -DCMAKE_FIND_ROOT_PATH="$prefix;/usr/$host" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib -DBUILD_SHARED_LIBS=ON "$@"
    ninja -C _build -j"$(nproc)" install
}

# Without --build, configure would run its test programs under Wine where the kernel knows them.
with_configure() {
    ./configure --build="$(gcc -dumpmachine)" --host="$host" --prefix="$prefix" \
        --disable-dependency-tracking --enable-shared --disable-static CC="$host-gcc-win32" \
        CFLAGS=-O2 CPPFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib -static-libgcc" "$@"
}

# Debian's patches leave Makefile.am newer than Makefile.in, which must not be made again.
with_make() {
    make -j"$(nproc)" ACLOCAL=: AUTOCONF=: AUTOMAKE=: AUTOHEADER=: MAKEINFO=: "$@"
}

# cairo asks for fortified functions, and so for libssp. libtool does not find that library, and
# would quietly make no DLL.
recipe_cairo() {
    with_configure --enable-{win32,win32-font,gobject,pdf,svg,ps,script,ft,fc} \
        --disable-{interpreter,xlib,xcb,trace,symbol-lookup,pthread} \
        LIBS=-l:libssp.a lt_cv_deplibs_check_method=pass_all ax_cv_c_float_words_bigendian=no
    with_make -C src install
    with_make -C util/cairo-gobject install
}

# For the unit tests only.
recipe_cmocka() {
    with_cmake -D{WITH_EXAMPLES,UNIT_TESTING}=OFF
}

# Debian's security patches test XML_DTD == 1, which the cmake build defines as nothing.
recipe_expat() {
    cd expat || return
    replace expat_config.h.cmake '^#cmakedefine XML_DTD$' '& 1'
    with_cmake -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF
}

recipe_fontconfig() {
    with_meson -D{doc,nls,tests,tools,cache-build}=disabled
}

recipe_freetype() {
    with_meson --auto-features disabled -Dzlib=system
}

recipe_fribidi() {
    with_meson -Ddocs=false
}

recipe_gdk-pixbuf() {
    with_meson -D{introspection,jpeg,tiff}=disabled -Drelocatable=true -Dbuiltin_loaders=all \
        -D{man,docs,tests,installed_tests,gio_sniffing}=false
}

# Only libintl. Without iconv it hands out a catalogue's bytes as they are, which is UTF-8.
recipe_gettext() {
    cd gettext-runtime || return
    with_configure --disable-{java,csharp,libasprintf} --enable-threads=windows \
        --enable-relocatable --no-recursion
    with_make -C intl install
}

# With no console and no LANG, this warning asks for the console's code page again, and the
# recursion is fatal. The fall-back to UTF-8 that follows it is right.
recipe_glib2.0() {
    replace glib/gcharset.c 'else if (GetLastError () != ERROR_INVALID_HANDLE)' 'else if (0)'
    with_meson -Dtests=false -D{glib_debug,libelf}=disabled -Dnls=enabled
}

recipe_graphene() {
    with_meson -D{tests,installed_tests}=false -Dintrospection=disabled
}

# Static, so that a program carries only what it calls, and calls it with musl's functions.
recipe_gsl() {
    with_configure --disable-shared --enable-static
    replace Makefile '^\(SUBDIRS = .*\) doc\b' '\1'
    with_make
    with_make install
}

# Windows' file dialog finds a folder by its path, but not by a URI with escapes; and it makes the
# name follow the chosen type only if it has a default suffix.
recipe_gtk4() {
    local dialog=gtk/gtkfilechoosernativewin32.c suffix="wcsrchr (name, L'.')"
    replace $dialog 'uri = g_file_get_uri (file);' 'uri = g_file_get_parse_name (file);'
    replace $dialog 'hr = IFileDialog_SetFileName (pfd, name);' \
        "if ($suffix) IFileDialog_SetDefaultExtension (pfd, $suffix + 1); &"
    # With no default printer there is no name to copy, and the print dialog would crash.
    replace gtk/gtkprintoperation-win32.c 'gtk_print_settings_get (settings, "win32-devmode-name")' \
        '& ?: ""'
    replace gtk/gtkprintoperation-win32.c 'memcpy (\(devmode->dmDeviceName, device_name\)' \
        'lstrcpynW (\1'
    # We bring our own font, and GTK mishandles a system font that DirectWrite does not know.
    replace gdk/win32/gdkproperty-win32.c 'strcmp ("gtk-font-name", name) == 0' 0
    # Windows gives a space for Ctrl+Space, which would be typed. With Alt, it is AltGr that is held.
    replace gdk/win32/gdkevents-win32.c 'g_unichar_iscntrl (g_utf8_get_char (composed))' \
        '(& || key_state[VK_CONTROL] \& ~key_state[VK_MENU] \& 0x80)'
    with_meson --auto-features disabled -D{f16c,media-gstreamer,media-ffmpeg,print-cups}=disabled \
        -D{x11-backend,wayland-backend,demos,build-examples,build-tests}=false
}

recipe_gtksourceview5() {
    with_meson -Dintrospection=disabled -Dvapi=false
}

# As one file: its meson build also makes the large subsetting library.
recipe_harfbuzz() {
    # shellcheck disable=SC2046 # one word for each flag
    "$host-g++-win32" -O2 -std=c++11 -fno-{exceptions,rtti,threadsafe-statics} -Wa,-mbig-obj \
        -DHAVE_{GDI,DIRECTWRITE,GLIB,FREETYPE} '-DHB_EXTERN=__declspec(dllexport) extern' \
        $(pkg-config --cflags glib-2.0 freetype2) -c src/harfbuzz.cc
    # shellcheck disable=SC2046
    "$host-g++-win32" -shared -static-libgcc -static-libstdc++ harfbuzz.o \
        -o "$prefix/bin/libharfbuzz-0.dll" -Wl,--out-implib,"$prefix/lib/libharfbuzz.dll.a" \
        $(pkg-config --libs glib-2.0 freetype2) -lgdi32 -ldwrite
    install -D -m644 -t "$prefix/include/harfbuzz" src/hb*.h
    describe harfbuzz "$(sed -n 's/.*HB_VERSION_STRING "\(.*\)"/\1/p' src/hb-version.h)" \
        "-I$prefix/include/harfbuzz" -lharfbuzz
}

# MinGW's own printf and strtod round correctly, and those of Windows do not.
recipe_jansson() {
    with_cmake -DCMAKE_C_FLAGS='-O2 -D__USE_MINGW_ANSI_STDIO=1' -DJANSSON_WITHOUT_TESTS=ON \
        -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF
}

recipe_libadwaita-1() {
    with_meson -Dintrospection=disabled -D{vapi,tests,examples}=false
}

recipe_libepoxy() {
    with_meson -D{tests,x11}=false -D{glx,egl}=no
}

recipe_libffi() {
    with_configure --disable-{docs,multi-os-directory,symvers,builddir}
    with_make install
}

recipe_libjpeg-turbo() {
    with_cmake -D{ENABLE_STATIC,WITH_SIMD,WITH_TURBOJPEG}=OFF
}

recipe_libpng1.6() {
    with_cmake -DPNG_{STATIC,TESTS,EXECUTABLES}=OFF
}

recipe_libxlsxwriter() {
    with_cmake -D{BUILD_SHARED_LIBS,USE_STANDARD_TMPFILE}=OFF
}

recipe_libxml2() {
    with_cmake -DLIBXML2_WITH_{ICONV,ICU,LZMA,ZLIB,PYTHON,HTTP,FTP,MODULES,PROGRAMS,TESTS}=OFF
}

recipe_libzip() {
    with_cmake -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA}=OFF \
        -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
}

# Only log, exp, pow and log1p. MinGW's own are slow enough to triple the time of a run, and differ
# from glibc's in the last bit more often. The -u flags take them ahead of MinGW's for GSL too.
recipe_musl() {
    mkdir _build
    cd _build || return
    touch endian.h features.h
    for name in log{,_data,1p} exp{,_data} pow{,_data} __math_{divzero,invalid,oflow,uflow,xflow}; do
        "$host-gcc-win32" -O2 -ffp-contract=off -Dhidden= -D__{BYTE_ORDER,LITTLE_ENDIAN}=1234 \
            -I. -I../src/internal -I../arch/generic -c "../src/math/$name.c"
    done
    rm -f "$prefix/lib/libmusl-math.a"
    "$host-ar" rcs "$prefix/lib/libmusl-math.a" ./*.o
    describe musl-math "$(cat ../VERSION)" '' '-Wl,-u,log,-u,exp,-u,pow,-u,log1p -lmusl-math'
}

recipe_pango1.0() {
    with_meson --auto-features disabled -D{cairo,fontconfig,freetype}=enabled
}

recipe_pcre2() {
    with_cmake -D{PCRE2_BUILD_PCRE2GREP,PCRE2_BUILD_TESTS,BUILD_STATIC_LIBS}=OFF \
        -DPCRE2_SUPPORT_JIT=ON
}

recipe_pixman() {
    with_meson -D{tests,gtk,libpng,openmp,mmx}=disabled
}

recipe_tiff() {
    with_cmake -D{tiff-tools,tiff-tests,tiff-contrib,tiff-docs,cxx,jpeg,old-jpeg}=OFF
}
