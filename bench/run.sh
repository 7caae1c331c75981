#!/usr/bin/env bash
# Times tsnekit beside its peers and its last release, and prints the tables of
# docs/performance.md.
#   bench/run.sh                     everything, in one to two hours
#   bench/run.sh digits fashion10k   only the parts named; --help lists them
# Needs micromamba, and for the inputs Debian's dataset-fashion-mnist and apt-get.
set -euo pipefail
cd "$(dirname "$0")/.."

work=${XDG_CACHE_HOME:-$HOME/.cache}/tsnekit-bench
peers=$work/peers-$(cksum <bench/environment.yml | cut -d' ' -f1)
if [ ! -e "$peers/complete" ]; then
	rm -rf "$peers"
	micromamba create --yes --quiet --prefix "$peers" --file bench/environment.yml >&2
	touch "$peers/complete"
fi
go build -o "$work/tsnekit" ./tsnekit/cmd/tsnekit
go build -o "$work/tsnekit-purego" -tags purego ./tsnekit/cmd/tsnekit
go test -c -o "$work/embed.test" ./tsnekit/cmd/tsnekit

# The last release is timed in the same run.
released=37203f2
rm -rf "$work/released" && mkdir "$work/released"
git archive "$released" | tar -x -C "$work/released"
go build -C "$work/released" -o "$work/tsnekit-released" ./tsnekit/cmd/tsnekit

# These would hold the peers' linear algebra back.
unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
exec "$peers/bin/python" -B bench/tables.py "$work" "$@"
