"""The older path of validate/false_alarms.py."""

from common.moved import run_at_new_path

if __name__ == "__main__":
    run_at_new_path("validate/false_alarms.py")
