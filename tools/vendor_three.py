"""The older path of maintain/vendor_three.py."""

from common.moved import run_at_new_path

if __name__ == "__main__":
    run_at_new_path("maintain/vendor_three.py")
