"""The older path of bench/against_mitsuba.py."""

from common.moved import run_at_new_path

if __name__ == "__main__":
    run_at_new_path("bench/against_mitsuba.py")
