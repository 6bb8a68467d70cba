"""The older path of bench/image_metrics.py."""

from common.moved import run_at_new_path

if __name__ == "__main__":
    run_at_new_path("bench/image_metrics.py")
