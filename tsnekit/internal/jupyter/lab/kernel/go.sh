#!/bin/sh
# Stands in for "go" on the kernel's PATH. GoNB runs a bare "go get" before each
# build, which needs the network even when nothing is missing. Let that through
# only when the cell imports a package that the workspace cannot supply.

# Asking Go takes a tenth of a cell's time, so a yes is kept, in the kernel's own
# TMPDIR, under a checksum of the imports and of the module's files.
supplied() {
	imports=$(sed -n '/^import/,/^)/p' ./*.go)
	answer=$TMPDIR/supplied-$(echo "$PWD $* $imports" | cat - go.mod go.work | cksum)
	[ -e "$answer" ] || { "$TSNEKIT_GO" list -deps "$@" . && touch "$answer"; }
} >/dev/null 2>&1

case "$*" in
"get") supplied && exit 0 ;;
"get -t") supplied -test && exit 0 ;;
"build "*) export GOGC=400 ;; # Collecting less often takes a tenth off a build.
esac
exec "$TSNEKIT_GO" "$@"
