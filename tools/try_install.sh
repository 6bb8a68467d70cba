#!/usr/bin/env bash
# The older path of validate/install.sh.
exec "$(dirname "$0")/validate/install.sh" "$@"
