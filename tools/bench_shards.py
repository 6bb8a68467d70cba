"""The older path of bench/shards.py."""

from common.moved import run_at_new_path

if __name__ == "__main__":
    run_at_new_path("bench/shards.py")
