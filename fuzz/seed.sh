#!/usr/bin/env bash
# Fills fuzz/corpus from fuzz/seeds and the project's own scenes. Run it once before `cargo fuzz run`.
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p corpus/{mitsuba,parquet,reader,sums,toml}
cp -R seeds/* corpus
cp ../tests/scenes/*.xml corpus/mitsuba
cp ../scenes/*.toml ../scenes/zoo/*.toml ../tests/scenes/*.toml corpus/toml
cp ../tests/scenes/parts/*.ply corpus/ply
cp ../tests/scenes/parts/*.{vol,serialized} corpus/assets
cp ../crates/events/tests/fixtures/*.jsonl corpus/reader
cp ../crates/record/tests/fixtures/*.parquet corpus/parquet
cp ../tests/fixtures/sums-v*/*.{shard,checkpoint} corpus/sums
