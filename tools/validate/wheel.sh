#!/usr/bin/env bash
# Builds the wheel, installs it in a new environment, and runs the Python suite on it. Further
# arguments go to pytest. It needs tools/requirements.txt in .venv, or in the folder $TOOLS.
#
# The wheel has the profile and the features of `cargo test`, so after that only PyO3 and
# crates/python are left to compile.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=${TOOLS:-$PWD/.venv}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$tools/bin/maturin" build --quiet --profile dev --features as-tested --interpreter "$tools/bin/python" \
    --auditwheel skip --compression-method stored --out "$scratch"
python3 -m venv --without-pip "$scratch/env"
python=$scratch/env/bin/python
"$tools/bin/pip" --python "$python" install --quiet --disable-pip-version-check --no-compile "$scratch"/*.whl

# It must work with nothing but its own dependencies, outside the checkout.
(cd "$scratch" && env/bin/pathscope lint cornell >/dev/null &&
    "$python" -c 'import pathscope; assert pathscope.load("cornell").render(size=(8, 6), spp=1).rgb.any()')

# The suite's own libraries are large, so it borrows them.
site='import site; print(site.getsitepackages()[0])'
"$tools/bin/python" -c "$site" >"$("$python" -c "$site")/tools.pth"
export DRJIT_LIBLLVM_PATH=${DRJIT_LIBLLVM_PATH:-$(compgen -G '/usr/lib/*/libLLVM.so.19*' | head -n 1)}
"$python" -m pytest --quiet tests/python_suite "$@"
