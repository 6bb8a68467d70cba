"""What the scripts of tools/ and the reference suite share."""

import sys
from pathlib import Path

# The package's modules that need no native code also work from the checkout.
sys.path.append(str(Path(__file__).resolve().parents[2] / "python"))
