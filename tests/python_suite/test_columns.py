"""Batches hold what a Parquet recording holds, for NumPy, polars and DuckDB."""

import duckdb
import numpy as np
import pathscope
import polars
import pyarrow.parquet
import pytest

RUN = {"size": (24, 18), "spp": 2}


@pytest.mark.parametrize("name", ["gallery", "shafts"])
def test_each_column_is_that_of_the_recording(name, tmp_path):
    scene = pathscope.load(name)
    scene.record(tmp_path / "run.parquet", **RUN)
    theirs = pyarrow.parquet.read_table(tmp_path / "run.parquet").drop_columns("header").to_pydict()
    ours = scene.batches(**RUN).to_arrow().read_all().to_pydict()
    assert ours.pop("path")[-1] == 24 * 18 * 2 - 1
    ours["random"] = [row and [it for it in row if it == it] for row in ours["random"]]
    assert ours == theirs


def test_the_types_list_every_field(cornell):
    assert set(pathscope.Batch.__annotations__) == {*pathscope.Batch.columns, "columns"}
    added = {"x", "y", "vacuum", "arrived"}
    assert set(pathscope.Batch.columns) - added <= set(pathscope.Event.__annotations__)
    batch = next(cornell.batches(**RUN))
    assert np.isnan(batch.t[~batch.known("t")]).all() and batch.position.shape == (len(batch), 3)
    assert np.array_equal(batch.object == None, ~batch.known("object"))  # noqa: E711
    assert np.array_equal(batch.event.isin(["new"]), np.asarray(batch.event) == "new")
    assert batch.event[0] == "new" and batch.object[0] is None


def test_polars_and_duckdb_read_the_stream(cornell):
    wanted = cornell.find(size=(96, 72), spp=2, where="terminal == roulette").matches
    events = cornell.batches(size=(96, 72), spp=2).to_arrow(["reason"])  # noqa: F841
    counted = duckdb.sql("SELECT count(*) FROM events WHERE reason = 'roulette'").fetchall()
    assert counted == [(wanted,)]
    frames = map(polars.DataFrame, cornell.batches(size=(96, 72), spp=2))
    assert sum(it.filter(polars.col("reason") == "roulette").height for it in frames) == wanted > 0


def test_an_empty_stream_has_its_columns_and_a_bad_one_raises(cornell):
    table = cornell.batches(**RUN, where="depth > 999").to_arrow().read_all()
    assert table.num_rows == 0 and table.column_names == pathscope.Batch.columns
    with pytest.raises(pathscope.Error, match="cannot read"):
        list(pathscope.Recording("nowhere.jsonl").batches())


def test_names_can_be_sorted(cornell):
    names = np.unique(next(cornell.batches(**RUN)).object)
    assert names[0] == "" and "floor" in names


def test_a_second_read_is_whole_or_an_error(cornell):
    events = cornell.batches(**RUN)
    rows = sum(map(len, events))
    with pytest.raises(RuntimeError, match="have been read"):
        list(events)
    for _ in range(2):
        assert duckdb.sql("SELECT count(*) FROM events").fetchall() == [(rows,)]
