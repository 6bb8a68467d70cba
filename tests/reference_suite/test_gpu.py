"""The GPU includes, run on Mesa's software Vulkan where they can be."""

import ctypes
import json
import re
import subprocess
from pathlib import Path

import nvidia.cuda_nvrtc
import pytest
import wgpu

EMITTERS = Path(__file__).parents[2] / "emitters"
NAMES = ["ground", "ball", "lamp"]
HEADER = {
    "format": "pathscope-events",
    "version": 1,
    "spp": 8,
    "diffuse": "lambert",
    "objects": NAMES,
    "lights": NAMES,
}

# One path with every kind of record, for the languages that have no tracer here.
ONE_PATH = """
    ps_vec2(PATH PS_RANDOM, VEC2(0.25, 0.5));
    ps_event(PATH PS_SURFACE_HIT); ps_uint(PATH PS_OBJECT, 1u); ps_float(PATH PS_T, 2.0);
    ps_flag(PATH PS_FRONT_FACE, true); ps_vec3(PATH PS_POSITION, VEC3(1, 2, 3));
    ps_terminal(PATH PS_END_ROULETTE, VEC3(0, 0, 0), 0.5);
"""
ITS_EVENTS = [
    {"event": "new", "pixel": [3, 5], "sample": 7, "random": [0.25, 0.5]},
    {"event": "bounce", "depth": 0},
    {"event": "surface_hit", "object": "1", "t": 2, "front_face": True, "position": [1, 2, 3]},
    {"event": "terminal", "reason": "roulette", "radiance": [0, 0, 0], "survival": 0.5},
]


@pytest.fixture(scope="module")
def device():
    adapters = wgpu.gpu.enumerate_adapters_sync()
    return next(it for it in adapters if it.info["backend_type"] == "Vulkan").request_device_sync()


def dispatch(device, code, groups=4, size=24 << 20):
    shader = device.create_shader_module(code=code)
    pipeline = device.create_compute_pipeline(
        layout="auto", compute={"module": shader, "entry_point": "main"}
    )
    buffer = device.create_buffer(size=size, usage="STORAGE|COPY_SRC")
    entries = [{"binding": 0, "resource": {"buffer": buffer, "offset": 0, "size": size}}]
    encoder = device.create_command_encoder()
    compute = encoder.begin_compute_pass()
    compute.set_pipeline(pipeline)
    compute.set_bind_group(
        0, device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries)
    )
    compute.dispatch_workgroups(groups, groups)
    compute.end()
    device.queue.submit([encoder.finish()])
    return bytes(device.queue.read_buffer(buffer))


def spirv(source, folder, *flags):
    output = folder / "shader.spv"
    command = ["glslangValidator", "-V", f"-I{EMITTERS / 'gpu'}", *flags, source, "-o", output]
    subprocess.run(command, check=True)
    return output.read_bytes()


def tracer(language, bug, folder):
    if language == "glsl":
        return spirv(EMITTERS / "examples/spheres.comp", folder, f"-DBUG={bug}")
    parts = [EMITTERS / "gpu/pathscope_events.wgsl", EMITTERS / "examples/spheres.wgsl"]
    return f"const BUG = {bug};\n" + "".join(part.read_text() for part in parts)


def pathscope(binary, dump, *words):
    run = subprocess.run(
        [binary, *words, "--events", "-", "--json"], input=dump, capture_output=True
    )
    return run.returncode, json.loads(run.stdout)


@pytest.mark.parametrize("language", ["glsl", "wgsl"])
@pytest.mark.parametrize(
    ("bug", "cause"), [(0, None), (1, "light/wrong-factor"), (2, "mis/counted-twice")]
)
def test_a_compute_tracer_is_checked_from_its_buffer(
    binary, device, tmp_path, language, bug, cause
):
    dump = json.dumps(HEADER).encode() + b"\n" + dispatch(device, tracer(language, bug, tmp_path))
    status, result = pathscope(binary, dump, "check")
    defects = [it for it in result["findings"] if it["severity"] == "defect"]
    assert (status, result["samples"], result["missing_samples"]) == (int(bug > 0), 32 * 32 * 8, 0)
    assert [(it["object"], it["cause"]["code"]) for it in defects[:1]] == (
        [("lamp", cause)] if bug else []
    )


@pytest.mark.parametrize("language", ["glsl", "wgsl"])
def test_an_overflow_gets_no_verdict(binary, device, tmp_path, language):
    status, result = pathscope(
        binary, dispatch(device, tracer(language, 0, tmp_path), size=240_024), "check"
    )
    assert status == 2 and "overflowed: it holds 10000 of" in result["incomplete"]


def test_hlsl_writes_every_kind_of_record(binary, device, tmp_path):
    source = tmp_path / "one.hlsl"
    source.write_text(
        '#include "pathscope_events.hlsl"\n[numthreads(1, 1, 1)] void main() {\n'
        f"ps_new(uint2(3, 5), 7u, uint2(8, 8)); {ONE_PATH} }}"
    )
    flags = ["-D", "-S", "comp", "-e", "main", "-DPATH=", "-DVEC2=float2", "-DVEC3=float3"]
    dump = dispatch(device, spirv(source, tmp_path, *flags), groups=1, size=1200)
    _, result = pathscope(binary, dump, "trace", "--pixel", "3,5")
    assert result["samples"][0]["events"] == ITS_EVENTS


def test_cuda_compiles():
    folder = Path(next(iter(nvidia.cuda_nvrtc.__path__))) / "lib"
    ctypes.CDLL(str(next(folder.glob("libnvrtc-builtins.so*"))))
    nvrtc, program = ctypes.CDLL(str(folder / "libnvrtc.so.12")), ctypes.c_void_p()
    source = (
        '#define PATH path,\n#define VEC2 make_float2\n#define VEC3 make_float3\n#include "pathscope_events.cuh"\n'
        f"__global__ void one(unsigned *words) {{ ps_path path = ps_new(words, 300, 3, 5, 7, 8, 8); {ONE_PATH} }}"
    )
    assert (
        nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), b"one.cu", 0, None, None)
        == 0
    )
    options = (ctypes.c_char_p * 1)(f"-I{EMITTERS / 'gpu'}".encode())
    assert nvrtc.nvrtcCompileProgram(program, 1, options) == 0


def test_the_includes_and_the_reader_have_the_same_codes():
    reader = (EMITTERS.parent / "crates/record/src/gpu_dump.rs").read_text()
    prefixes = {"EVENTS": "", "FIELDS": "", "REASONS": "END_", "VIAS": "VIA_", "LOBES": "LOBE_"}
    due = {
        f"PS_{prefixes[table]}{name.upper()}": code
        for table, names in re.findall(
            r"const (\w+): \[&str; \d+\] =\s*\[(.*?)\];", reader, re.DOTALL
        )
        for code, name in enumerate(re.findall(r'"(\w+)"', names))
    }
    includes = sorted((EMITTERS / "gpu").iterdir())
    assert len(includes) == 4
    for include in includes:
        assert {
            name: int(code) for name, code in re.findall(r"(PS_\w+) = (\d+)u", include.read_text())
        } == due
