#!/bin/bash
# Installs a .deb into a minimal Debian root, which has no Python, and runs its self-test there.
# It needs root and debootstrap, and takes packages from wherever this machine's apt does.
set -euo pipefail
# shellcheck disable=SC1091
suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $suite" | sed -n 1p)
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

debootstrap --variant=minbase "$suite" "$root" "$mirror" > /dev/null
cp "$1" "$root/tmp/reprodesk.deb"
inside() {
    unshare --mount --pid --fork --root "$root" --mount-proc \
        /usr/bin/env -i HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 "$@"
}
inside DEBIAN_FRONTEND=noninteractive ${http_proxy:+http_proxy="$http_proxy"} \
    apt-get install -y -qq --no-install-recommends /tmp/reprodesk.deb > /dev/null
test ! -e "$root/usr/bin/python3"
# The self-test has no display, so check that the X11 and Wayland plug-ins would load too.
if inside sh -c 'LD_LIBRARY_PATH=/opt/reprodesk/_internal ldd \
    /opt/reprodesk/_internal/PySide6/Qt/plugins/platforms/*.so' | grep 'not found'; then
    exit 1
fi
inside reprodesk self-test --full
