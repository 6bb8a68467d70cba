"""The older path of bench/scaling.py."""

from common.moved import run_at_new_path

if __name__ == "__main__":
    run_at_new_path("bench/scaling.py")
