//! What can be tested of `.blend` files without Blender. The rest is in `tests/blender_suite`.

use std::process::Command;

use crate::support::folder;

#[test]
fn without_blender_one_line_says_what_to_install() {
    let here = folder(&[("room.blend", "BLENDER")]);
    for program in ["", "no-such-blender"] {
        let output = Command::new(env!("CARGO_BIN_EXE_pathscope"))
            .args(["lint", "room.blend"])
            .envs([("PATH", ""), ("PATHSCOPE_BLENDER", program), ("PATHSCOPE_CACHE", "cache")])
            .current_dir(here.path())
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), said.lines().count()), (Some(2), 1), "{said}");
        assert!(said.contains("room.blend: ") && said.contains("pip install bpy"), "{said}");
    }
}

/// Blender's lamps are such: rays pass through them.
#[test]
fn see_through_lamps_are_not_blamed() {
    let stage = "camera.position = [0, 3, 4]
        objects.floor = { type = 'quad', size = 10, material = 'default' }";
    let veiled = "objects.lamp = { type = 'sphere', center = [0, 1.1, 0], emission = 1, \
        emit_both_sides = true, material = { type = 'diffuse', opacity = 0.5 } }";
    let spot = "lights.lamp = { type = 'spot', position = [0, 1.2, 0], radius = 1 }";
    for (lamp, wrong_cause) in [(veiled, "defect:"), (spot, "light/facing-away")] {
        let here = folder(&[("scene.toml", &format!("{stage}\n{lamp}"))]);
        let output = Command::new(env!("CARGO_BIN_EXE_pathscope"))
            .args(["check", "scene.toml", "--size", "64x48", "--spp", "16"])
            .current_dir(here.path())
            .output()
            .unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(said.contains("Found 0 buggy") && !said.contains(wrong_cause), "{said}");
    }
}
