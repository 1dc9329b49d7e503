# shellcheck shell=sh
# What the scripts of this folder share. They source it from the top of the tree.

is_installed() {
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# install_packages LIST...: installs what is missing of the Debian packages that those files name.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. Install your system's equivalents of these Debian packages:" >&2
        cat "$@" | xargs | fold -s >&2
        return
    fi
    missing=$(cat "$@" | while read -r package; do is_installed "$package" || echo "$package"; done)
    [ -n "$missing" ] || return 0
    echo "Installing: $(echo "$missing" | xargs)" >&2
    as_root='env'
    [ "$(id -u)" = 0 ] || as_root='sudo env'
    $as_root apt-get update -qq
    # shellcheck disable=SC2086 # one word for each package
    $as_root DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing \
        >/dev/null
}

# configure FOLDER [OPTION...]
configure() {
    folder=$1
    shift
    if [ ! -f "$folder/build.ninja" ]; then
        meson setup "$folder" "$@"
    elif [ $# -gt 0 ]; then
        meson configure "$folder" "$@"
    fi
}
