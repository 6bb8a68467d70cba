"""Parquet recordings that DuckDB, polars and pyarrow have written again."""

import json
import shutil
import subprocess

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from common.binaries import ROOT

SCENE = ["subsurface", "--size=24x16", "--spp=2", "--inject=f32-distance"]
CODECS = ["snappy", "zstd", "gzip", "lz4", "uncompressed"]


def run(binary, *words):
    return subprocess.run([binary, *words], capture_output=True, text=True)


def as_lines(binary, file):
    """All that Pathscope reads of a file: the header, every field and any warning."""
    done = run(binary, "record", "--events", file, "-o", "-")
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr


@pytest.fixture(scope="session")
def originals(binary, tmp_path_factory):
    """A render's recording, and one with every event and field, NaN and infinity among them."""
    folder = tmp_path_factory.mktemp("parquet")
    assert run(binary, "record", *SCENE, "-o", folder / "render.parquet").returncode == 0
    shutil.copy(ROOT / "crates/record/tests/fixtures/version-2.parquet", folder / "all.parquet")
    files = [folder / "render.parquet", folder / "all.parquet"]
    return {file: as_lines(binary, file) for file in files}


@pytest.fixture
def original(originals):
    return next(iter(originals))


def by_duckdb(options="", query="SELECT * FROM source"):
    def rewrite(source, copy):
        with duckdb.connect() as database:
            database.read_parquet(str(source)).create_view("source")
            database.sql(f"COPY ({query}) TO '{copy}' (FORMAT parquet{options})")

    return rewrite


def by_polars(change=lambda frame: frame, **options):
    return lambda source, copy: change(pl.read_parquet(source)).write_parquet(copy, **options)


def by_pyarrow(change=lambda table: table, **options):
    return lambda source, copy: pq.write_table(change(pq.read_table(source)), copy, **options)


def retyped(types):
    def change(table):
        fields = [field.with_type(types.get(field.type, field.type)) for field in table.schema]
        return table.cast(pa.schema(fields, table.schema.metadata))

    return change


def without_nullable_columns(table):
    fields = [field.with_nullable(table[field.name].null_count > 0) for field in table.schema]
    return table.cast(pa.schema(fields, table.schema.metadata))


DOUBLES = pa.list_(pa.field("element", pa.float64(), nullable=False))
REWRITES = {
    "duckdb": by_duckdb(),
    "polars": by_polars(),
    "pyarrow": by_pyarrow(),
    **{f"duckdb {codec}": by_duckdb(f", COMPRESSION {codec}") for codec in CODECS},
    **{f"polars {codec}": by_polars(compression=codec) for codec in CODECS},
    **{
        f"pyarrow {codec}, pages {version}": by_pyarrow(
            compression=codec.replace("uncompressed", "none"), data_page_version=version
        )
        for codec in CODECS
        for version in ["1.0", "2.0"]
    },
    "duckdb, newer encodings": by_duckdb(", PARQUET_VERSION v2, ROW_GROUP_SIZE 2048"),
    "duckdb, small integers": by_duckdb(
        query="SELECT * REPLACE (x::USMALLINT AS x, y::TINYINT AS y, sample::UINTEGER AS sample) FROM source"
    ),
    "polars, small groups": by_polars(row_group_size=200),
    "polars, categories": by_polars(lambda it: it.cast({pl.String: pl.Categorical})),
    "polars, integers as floats": by_polars(lambda it: it.cast({pl.Int64: pl.Float64})),
    "pyarrow, no metadata": by_pyarrow(lambda it: it.replace_schema_metadata(), store_schema=False),
    "pyarrow, small pages": by_pyarrow(data_page_size=64, write_batch_size=5, row_group_size=999),
    "pyarrow, no dictionary": by_pyarrow(use_dictionary=False, use_byte_stream_split=["t", "pdf"]),
    "pyarrow, index and checksums": by_pyarrow(write_page_index=True, write_page_checksum=True),
    "pyarrow, older lists": by_pyarrow(use_compliant_nested_type=False, version="1.0"),
    "pyarrow, columns reversed": by_pyarrow(lambda it: it.select(it.column_names[::-1])),
    "pyarrow, required columns": by_pyarrow(without_nullable_columns),
    "pyarrow, other types": by_pyarrow(
        retyped(
            {
                pa.int64(): pa.uint32(),
                pa.string(): pa.large_string(),
                DOUBLES: pa.large_list(pa.float64()),
            }
        )
    ),
}


@pytest.mark.parametrize("name", REWRITES)
def test_a_copy_reads_as_its_original(binary, originals, tmp_path, name):
    for source, expected in originals.items():
        REWRITES[name](source, tmp_path / "copy.parquet")
        is_same = as_lines(binary, tmp_path / "copy.parquet") == expected
        assert is_same, source.name


def test_a_copy_in_single_precision_blames_nothing_on_the_renderer(binary, tmp_path):
    source, copy = tmp_path / "source.parquet", tmp_path / "copy.parquet"
    run(binary, "record", "cornell", *SCENE[1:3], "-o", source)
    by_pyarrow(retyped({pa.float64(): pa.float32(), DOUBLES: pa.list_(pa.float32())}))(source, copy)
    done = run(binary, "check", copy, "--json")
    assert (done.returncode, json.loads(done.stdout)["samples"]) == (0, 24 * 16 * 2)


def test_a_copy_of_version_1_that_lost_its_header_is_read_with_a_warning(binary, tmp_path):
    source = ROOT / "crates/record/tests/fixtures/version-1.parquet"
    by_duckdb()(source, tmp_path / "copy.parquet")
    lines, warnings = as_lines(binary, tmp_path / "copy.parquet")
    header, *events = lines.splitlines()
    assert events == as_lines(binary, source)[0].splitlines()[1:]
    assert json.loads(header)["filtered"] and "lost the recording's header" in warnings


def test_sorted_paths_keep_their_header_and_findings(binary, original, tmp_path):
    query = "SELECT * FROM source ORDER BY x DESC, y, sample, step"
    by_duckdb(query=query)(original, tmp_path / "copy.parquet")
    before, after = (
        json.loads(run(binary, "check", file, "--json").stdout)["buggy_samples"]
        for file in (original, tmp_path / "copy.parquet")
    )
    assert before == after > 0


@pytest.mark.parametrize(
    ("rewrite", "cause"),
    [
        (by_duckdb(query="SELECT * EXCLUDE (weight) FROM source"), 'no column "weight"'),
        (by_duckdb(query="SELECT * REPLACE (t::DECIMAL(18, 3) AS t) FROM source"), 'column "t"'),
        (by_duckdb(query="SELECT * FROM source ORDER BY x, y, sample, step > 0, event"), "order"),
        (by_pyarrow(compression="brotli"), "Brotli"),
    ],
)
def test_a_copy_that_cannot_be_read_gets_its_true_cause(binary, original, tmp_path, rewrite, cause):
    rewrite(original, tmp_path / "copy.parquet")
    done = run(binary, "check", tmp_path / "copy.parquet")
    assert done.returncode == 2 and cause in done.stderr and "damaged" not in done.stderr


def test_the_page_checksums_of_a_copy_are_verified(binary, original, tmp_path):
    copy = tmp_path / "copy.parquet"
    by_pyarrow(compression="none", use_dictionary=False, write_page_checksum=True)(original, copy)
    chunks = pq.read_metadata(copy).row_group(0)
    [chunk] = (
        it for it in map(chunks.column, range(chunks.num_columns)) if it.path_in_schema == "t"
    )
    content = bytearray(copy.read_bytes())
    content[chunk.data_page_offset + chunk.total_compressed_size - 1] ^= 1
    copy.write_bytes(content)
    done = run(binary, "check", copy)
    assert done.returncode == 2 and "checksum" in done.stderr
