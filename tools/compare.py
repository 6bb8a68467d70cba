"""The older path of validate/against_mitsuba.py."""

from common.moved import run_at_new_path

if __name__ == "__main__":
    run_at_new_path("validate/against_mitsuba.py")
