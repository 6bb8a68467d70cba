#!/usr/bin/env bash
# Installs Pathscope as users do, and tries each binary outside the checkout.
#
#   tools/validate/install.sh          both routes, as release builds
#   tools/validate/install.sh git      cargo install --locked --git, from the last commit
#   tools/validate/install.sh crates   the crates that cargo package makes, and nothing else of ours
#
# With --debug first, it builds into this checkout's target folder and reuses its dependencies.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$scratch"' EXIT

build=(--target-dir "$scratch/target")
if [[ ${1:-} == --debug ]]; then
    shift
    # Our own crates are built anew, and quickly. Any other change of profile would rebuild all.
    build=(--debug --target-dir "${CARGO_TARGET_DIR:-$root/target}")
    for name in $(sed -n 's/^name = "\(pathscope.*\)"/\1/p' "$root/Cargo.lock"); do
        build+=(--config "profile.dev.package.$name.opt-level=0")
        build+=(--config "profile.dev.package.$name.debug=false")
    done
fi

install() {
    cargo install --quiet --locked --root "$scratch/$1" "${build[@]}" "${@:2}"
}

install_git() {
    install git --git "file://$root" --rev "$(git -C "$root" rev-parse HEAD)" pathscope
}

install_crates() {
    local sources=$scratch/sources crate name patches=()
    mkdir "$sources"
    (cd "$root" && cargo package --quiet --workspace --exclude pathscope-python --locked --no-verify --allow-dirty --target-dir "$scratch/packed")
    for crate in "$scratch"/packed/package/*.crate; do
        tar -xzf "$crate" -C "$sources"
    done
    # The crates are in no registry yet, so each stands in for its own entry there.
    for crate in "$sources"/pathscope-[a-z]*; do
        name=${crate##*/}
        name=${name%-[0-9]*}
        patches+=(--config "patch.crates-io.$name.path='$crate'")
    done
    (cd "$sources"/pathscope-[0-9]* && cargo metadata --quiet --format-version 1 "${patches[@]}" >/dev/null)
    install crates --path "$sources"/pathscope-[0-9]* "${patches[@]}"
    rm -rf "$sources"
}

try() {
    local pathscope=$scratch/$1/bin/pathscope small=(--size 32x24 --spp 4) status=0 url=
    cd "$(mktemp -d "$scratch/elsewhere.XXXX")"
    "$pathscope" render cornell "${small[@]}" -o out.png out.exr
    [[ -s out.png && -s out.exr ]]
    "$pathscope" check cornell "${small[@]}" >/dev/null
    "$pathscope" check cornell "${small[@]}" --inject nan-cosine >/dev/null || status=$?
    [[ $status == 1 ]]
    "$pathscope" trace cornell "${small[@]}" --pixel 16,12 --sample 0 --jsonl | grep terminal >/dev/null
    "$pathscope" scenes --schema | grep properties >/dev/null

    "$pathscope" view cornell "${small[@]}" --no-open >view.log 2>&1 &
    server=$!
    for _ in {1..300}; do
        url=$(grep -o -m1 'http://127\.0\.0\.1:[^ ]*' view.log) && break
        kill -0 "$server"
        sleep 0.1
    done
    curl --silent --fail --noproxy '*' "$url" | grep -i '<script' >/dev/null
    kill "$server"
    server=
    echo "The binary from $1 runs render, check, trace and view."
}

for route in ${1:-git crates}; do
    if [[ $route != git && $route != crates ]]; then
        echo "error: the route must be git or crates, not $route" >&2
        exit 2
    fi
    "install_$route"
    try "$route"
done
