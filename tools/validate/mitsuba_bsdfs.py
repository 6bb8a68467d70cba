"""Runs `pathscope.validate` on Mitsuba's BSDFs. It needs the installed package.

python tools/validate/mitsuba_bsdfs.py
"""

import time
from typing import Any

from pathscope import validate
from pathscope.mitsuba.bsdf import routines
from pathscope.mitsuba.loading import mitsuba

GGX = {"distribution": "ggx", "alpha": 0.3}
DIFFUSE, METAL = {"type": "diffuse"}, {"type": "roughconductor", **GGX}
BSDFS: dict[str, dict[str, Any]] = {
    "diffuse": DIFFUSE,
    "twosided": {"type": "twosided", "front": DIFFUSE},
    "conductor": {"type": "conductor", "material": "Au"},
    "dielectric": {"type": "dielectric"},
    "thindielectric": {"type": "thindielectric"},
    "plastic": {"type": "plastic"},
    "mask": {"type": "mask", "inner": DIFFUSE},
    "roughconductor, GGX": METAL,
    "roughconductor, GGX 0.01": METAL | {"alpha": 0.01},
    "roughconductor, anisotropic": {
        "type": "roughconductor",
        "distribution": "ggx",
        "alpha_u": 0.1,
        "alpha_v": 0.4,
    },
    "roughconductor, Beckmann": METAL | {"distribution": "beckmann"},
    "roughdielectric, GGX": {"type": "roughdielectric", **GGX},
    "roughdielectric, Beckmann": {"type": "roughdielectric", "alpha": 0.3},
    "roughplastic": {"type": "roughplastic", **GGX},
    "principled": {"type": "principled", "metallic": 0.3, "clearcoat": 0.5},
    "principled, clear": {"type": "principled", "spec_trans": 0.8},
    "principledthin": {"type": "principledthin", "spec_trans": 0.5, "diff_trans": 0.5},
    "blendbsdf": {"type": "blendbsdf", "weight": 0.5, "first": DIFFUSE, "second": METAL},
}


def main() -> None:
    mi = mitsuba("llvm_ad_rgb")
    for name, fields in BSDFS.items():
        start = time.perf_counter()
        report = validate.material(*routines(mi.load_dict(fields)), two_sided=True)
        print(f"{name}: {'passed' if report else 'failed'} in {time.perf_counter() - start:.1f} s")
        for test in report.failures:
            print(f"  {test}")


if __name__ == "__main__":
    main()
