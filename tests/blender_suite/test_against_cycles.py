import features
import pytest
from common.cycles import compare

# Enough for the noise of a block to be a few percent.
SAMPLES = {features.glass: 256, features.fog: 128, features.scaled_relief: 16}
SAMPLES |= dict.fromkeys(
    [features.images, features.color_nodes, features.out_of_range, features.coordinates], 16
)


@pytest.mark.parametrize("build", features.ALL, ids=lambda it: it.__name__)
def test_the_picture_is_that_of_cycles(build, binary, report, tmp_path):
    build(tmp_path)
    agreement = compare(binary, tmp_path, (96, 64), SAMPLES.get(build, 64))
    assert agreement.unsupported == []
    assert abs(agreement.mean_error) < 0.02
    # One wrong tile of six would be a sixth of the blocks.
    assert agreement.blocks_within(0.1) >= 0.95

    for command in ("lint scene.blend", "check scene.blend --size 48x32 --spp 8"):
        assert [it for it in report(command)["findings"] if it["severity"] == "defect"] == []
